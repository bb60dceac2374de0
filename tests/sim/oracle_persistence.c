// Loads the database into a second game, and compares that with the expected item totals and with a
// state dump of the server's game, taken when the save batch was submitted.
#include <inttypes.h>

#include "game/state/party_registry.h"
#include "oracle.h"
#include "persistence/state_dump.h"

static constexpr int HEROES_PER_DUMP = 3;

// The party is found by its roster, since a hero that is not in play has no pointer to it.
static void dump_social_state(const Game *game, const Hero *hero, Buffer *output) {
    const Party *party = party_registry_find_by_member(game, hero->id);
    buffer_format(output, "down for %d rounds\n", hero->record.down_rounds_left);
    if (party) {
        buffer_format(output, "party %" PRIx64 " pace %d", party->id, party->pace);
        VEC_EACH (entry, party->roster)
            buffer_format(output, " %s", entry->name);
        buffer_append_byte(output, '\n');
    }
}

static void dump_owned_gold(const Level *level, Buffer *output) {
    for (int i = 0; i < level->sector_count; i++)
        VEC_EACH (loot, level->sectors[i].ground_items)
            if (loot->owner_id)
                buffer_format(output, "%d gold of %" PRId64 " %s\n", loot->stack.count,
                              loot->owner_id, loot->owner_name);
}

static void dump_state(Game *game, const BatchSnapshot *snapshot, Buffer *output) {
    Game subset = {.world = game->world};
    VEC_EACH (level, game->level_cache.levels)
        VEC_EACH (key, snapshot->level_keys)
            if ((*level)->level_template->key == *key)
                VEC_PUSH(subset.level_cache.levels, *level);
    state_dump_append_levels(&subset, output);
    VEC_EACH (level, subset.level_cache.levels)
        dump_owned_gold(*level, output);
    VEC_EACH (id, snapshot->hero_ids) {
        state_dump_append_hero(&subset, game_find_hero(game, *id), output);
        dump_social_state(game, game_find_hero(game, *id), output);
    }
    VEC_FREE(subset.level_cache.levels);
}

static void count_audited_mechanics(Sim *sim, const Level *level) {
    sim->result.counts[COUNT_FIELDS_AUDITED] += level->field_count;
    for (int i = 0; i < level->sector_count; i++)
        VEC_EACH (monster, level->sectors[i].monsters)
            sim->result.counts[COUNT_STOLEN_STACKS_AUDITED] += (*monster)->loot.count;
}

void oracle_record_batch(Sim *sim) {
    BatchSnapshot *snapshot = &sim->snapshot;
    const HeroList *heroes = &sim->server.game->heroes.all;
    snapshot->item_totals = sim->item_totals;
    snapshot->should_audit = sim_roll_one_in(sim, sim->settings.audit_interval);
    if (!snapshot->should_audit)
        return;
    snapshot->level_keys.count = snapshot->hero_ids.count = 0;
    snapshot->state_dump.length = 0;
    VEC_EACH (level, sim->server.game->level_cache.levels) {
        VEC_PUSH(snapshot->level_keys, (*level)->level_template->key);
        count_audited_mechanics(sim, *level);
    }
    for (int i = 0; i < HEROES_PER_DUMP && heroes->count; i++)
        VEC_PUSH(snapshot->hero_ids, heroes->items[rng_roll_below(&sim->rng, heroes->count)]->id);
    VEC_EACH (id, snapshot->hero_ids)
        sim->result.counts[COUNT_PARTIES_AUDITED] +=
            party_registry_find_by_member(sim->server.game, *id) != nullptr;
    dump_state(sim->server.game, snapshot, &snapshot->state_dump);
}

// Loads every level and hero into `sim->database.game`. Writes nothing to the database.
static bool load_database(Sim *sim) {
    DatabaseFixture *database = &sim->database;
    Buffer error = {};
    database->game = game_create(database->world, sim->server_settings.game);
    bool is_loaded =
        game_loader_load_world(database->db, database->game, &database->open_batch, &error);
    while (is_loaded && database->game->level_cache.unloaded_keys.count)
        is_loaded =
            db_fixture_load_level(database, database->game->level_cache.unloaded_keys.items[0]);
    for (int64_t id = db_fixture_run_sql(database, "SELECT max(id) FROM heroes");
         is_loaded && id > 0; id--)
        is_loaded = db_fixture_load_hero(database, id) != nullptr;
    save_batch_clear(&database->open_batch);
    buffer_free(&error);
    return is_loaded ||
           sim_report_violation(sim, INVARIANT_SAVE_ROUND_TRIP, "cannot load the database");
}

static void check_state_dump(Sim *sim) {
    Buffer loaded = {};
    dump_state(sim->database.game, &sim->snapshot, &loaded);
    const char *expected = buffer_get_text(&sim->snapshot.state_dump),
               *actual = buffer_get_text(&loaded);
    size_t line_start = 0, offset = 0;
    for (; expected[offset] && expected[offset] == actual[offset]; offset++)
        line_start = expected[offset] == '\n' ? offset + 1 : line_start;
    if (expected[offset] != actual[offset])
        sim_report_violation(sim, INVARIANT_SAVE_ROUND_TRIP, "saved \"%.*s\", but loaded \"%.*s\"",
                             (int)strcspn(expected + line_start, "\n"), expected + line_start,
                             (int)strcspn(actual + line_start, "\n"), actual + line_start);
    buffer_free(&loaded);
}

static void audit_database(Sim *sim, bool should_compare_dump) {
    if (sim->result.violated_invariant)
        return;
    if (load_database(sim)) {
        oracle_check_item_totals(sim, sim->database.game);
        if (should_compare_dump)
            check_state_dump(sim);
    }
    game_free(sim->database.game);
    sim->database.game = nullptr;
    sim->result.counts[COUNT_AUDITS]++;
}

void oracle_record_commit(Sim *sim) {
    sim->result.counts[COUNT_COMMITS]++;
    sim->committed_item_totals = sim->snapshot.item_totals;
    if (sim->snapshot.should_audit)
        audit_database(sim, true);
}

void oracle_audit_items(Sim *sim) {
    audit_database(sim, false);
}
