// Fuzzes the decoders of stored records. If a record decodes, a session plays with the result,
// which must then encode to a valid record.
#include "game/rules/hero_stats.h"
#include "game/rules/level_cache.h"
#include "game/rules/level_transfer.h"
#include "persistence/codec_common.h"
#include "persistence/database_fixture.h"
#include "scripted_session.h"
#include "target.h"

enum {
    RECORD_TYPE_HERO,
    RECORD_TYPE_EXPLORED_MAP,
    RECORD_TYPE_SECTOR,
    RECORD_TYPE_DROPPED_ITEMS,
    RECORD_TYPE_LEVEL_TEMPLATE,
    RECORD_TYPE_COUNT
};
static constexpr int AUTHORED_DEPTH = 1;
static constexpr int GENERATED_DEPTH = 4;

static World *world;

static void add_seeds_from_query(SeedList *seeds, DatabaseFixture *fixture, int record_type,
                                 const char *query) {
    Transaction transaction = {};
    transaction_add_statement(&transaction, query, nullptr, 0);
    assert_true(db_run_transaction(fixture->db, &transaction) &&
                transaction_get_row_count(&transaction, 0) > 0);
    for (int row = 0; row < transaction_get_row_count(&transaction, 0); row++) {
        SqlValue encoded = transaction_get_result(&transaction, 0, row, 0);
        target_add_seed(seeds, record_type, encoded.bytes, encoded.length);
    }
    transaction_free(&transaction);
}

static void set_up(SeedList *seeds) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_start_game(&fixture, db_fixture_load_world(nullptr));
    level_cache_get_or_generate(fixture.game, GENERATED_DEPTH);
    VEC_EACH (class, fixture.world->definitions.classes) {
        Hero *hero = db_fixture_sign_up(&fixture, class->id, class->id);
        level_transfer_enter(fixture.game, hero,
                             level_cache_get_or_generate(fixture.game, AUTHORED_DEPTH),
                             (Point){5, 5});
        db_fixture_run_command(
            &fixture, hero,
            (Command){.type = COMMAND_DROP, .item = hero->record.inventory[0].item});
        db_fixture_run_command(&fixture, hero,
                               (Command){.type = COMMAND_IGNORE, .folded_name = "barbarian"});
    }
    db_fixture_commit(&fixture);
    add_seeds_from_query(seeds, &fixture, RECORD_TYPE_HERO, "SELECT record FROM heroes");
    add_seeds_from_query(seeds, &fixture, RECORD_TYPE_EXPLORED_MAP,
                         "SELECT record FROM memories WHERE hero = 1");
    add_seeds_from_query(seeds, &fixture, RECORD_TYPE_SECTOR,
                         "SELECT record FROM sectors WHERE depth = 1 AND number = 0");
    add_seeds_from_query(seeds, &fixture, RECORD_TYPE_DROPPED_ITEMS,
                         "SELECT record FROM sectors WHERE holds_drops");
    add_seeds_from_query(seeds, &fixture, RECORD_TYPE_LEVEL_TEMPLATE,
                         "SELECT plan FROM levels WHERE plan NOT NULL");
    db_fixture_free(&fixture);
    world = db_fixture_load_world(nullptr);
}

static bool read_hero(TaggedRecord *record, Game *game, Hero *hero) {
    QuestReader reader = {};
    codec_serialize_hero(record, game, hero, &reader);
    codec_free_quest_reader(&reader);
    return record_finish(record);
}

static bool read_level_template(TaggedRecord *record, Game *game, Hero *hero) {
    LevelTemplate level_template = {.depth = GENERATED_DEPTH};
    codec_serialize_level_template(record, game, &level_template);
    if (!record_finish(record)) {
        level_template_free(&level_template);
        return false;
    }
    restore_generated_level(game, level_template, 1);
    hero->record.depth = GENERATED_DEPTH;
    return true;
}

static bool read_record(int record_type, TaggedRecord *record, Game *game, Hero *hero) {
    if (record_type == RECORD_TYPE_HERO)
        return read_hero(record, game, hero);
    Level *level = level_cache_get_or_generate(game, AUTHORED_DEPTH);
    hero->record.depth = AUTHORED_DEPTH;
    hero->record.layout_hash = level->layout_hash;
    hero->creature.position = level->stairs_up;
    if (record_type == RECORD_TYPE_LEVEL_TEMPLATE)
        return read_level_template(record, game, hero);
    if (record_type == RECORD_TYPE_EXPLORED_MAP) {
        codec_serialize_explored_sector(record, game,
                                        restore_explored_map(hero, level->layout_hash), 0);
    } else if (record_type == RECORD_TYPE_DROPPED_ITEMS) {
        GroundItemList drops = {};
        codec_read_dropped_items(record, game, &drops);
        restore_migrate_dropped_items(game, level, &drops);
    } else {
        restore_begin_level(game, level);
        codec_serialize_sector(record, game, &level->sectors[0], true);
        restore_end_level(game, level);
    }
    return record_finish(record);
}

static void assert_state_can_be_saved(Game *game, Hero *hero) {
    Buffer encoded = {};
    TaggedRecord record = record_open_writer(&encoded);
    codec_serialize_hero(&record, game, hero, nullptr);
    record_finish(&record);
    record = record_open_reader((ByteSpan){(const uint8_t *)encoded.bytes, encoded.length});
    assert_true(
        read_hero(&record, game, game_create_hero(game, 2, "Bob", "bob", hero->record.class)));
    buffer_free(&encoded);

    SaveBatch save_batch = {};
    save_batch_encode_changes(game, &save_batch);
    save_batch_free(&save_batch);
}

static void run_input(uint8_t selector, const char *bytes, size_t length) {
    SessionFixture *fixture = session_fixture_new_with_world(world);
    const HeroClass *class =
        &world->definitions.classes
             .items[selector / RECORD_TYPE_COUNT % world->definitions.classes.count];
    Hero *hero = game_create_hero(fixture->game, 1, "Ann", "ann", class);
    TaggedRecord record = record_open_reader((ByteSpan){(const uint8_t *)bytes, length});
    if (read_record(selector % RECORD_TYPE_COUNT, &record, fixture->game, hero)) {
        restore_end_hero(hero);
        fixture->accounts[fixture->account_count++] = (RecordedRequest){.folded_name = "ann"};
        MockClient *player = session_fixture_connect_with(fixture, full_screen_terminal,
                                                          (LoginContext){.name = "Ann"});
        assert_non_null(hero->creature.level);
        scripted_session_run(player);
        assert_state_can_be_saved(fixture->game, hero);
    }
    scripted_session_free_fixture(fixture);
}

static void tear_down(void) {
    world_loader_free_world(world);
}

const FuzzTarget target_blobs = {"blobs", set_up, run_input, tear_down};
