// Decodes truncated and mutated records into a real game. Relies on the sanitizers to detect memory
// errors and undefined behaviour.
#include "base/int_math.h"
#include "cmocka_include.h"
#include "database_fixture.h"
#include "game/rules/hero_stats.h"
#include "game/rules/level_cache.h"
#include "game/rules/level_transfer.h"
#include "mechanics_world.h"
#include "persistence/codec_common.h"

static constexpr int MUTATION_COUNT = 400;

// Decodes `record`, and exercises the result if it is valid. Returns false if `record` is corrupt.
typedef bool RecordDecoder(DatabaseFixture *fixture, TaggedRecord *record);

static bool decode_hero(DatabaseFixture *fixture, TaggedRecord *record) {
    Game *game = fixture->game;
    Hero *hero =
        game_create_hero(game, 2, "Bob", "bob", &game->world->definitions.classes.items[0]);
    QuestReader reader = {};
    codec_serialize_hero(record, game, hero, &reader);
    codec_free_quest_reader(&reader);
    bool is_valid = record_finish(record);
    if (is_valid) {
        restore_end_hero(hero);
        hero->record.depth = min_int(hero->record.depth, 4); // generating levels is slow
        game_enter(game, hero, &db_fixture_null_listener, fixture, fixture->now_ms);
        db_fixture_run_command(fixture, hero, (Command){.type = COMMAND_WAIT});
        View view = {};
        game_build_view(game, hero, &view);
        view_free(&view);
        game_disconnect_player(game, hero, fixture->now_ms);
        game_advance_time(game, fixture->now_ms += 60'000);
    }
    game_discard_hero(game, hero);
    return is_valid;
}

static bool decode_explored_sector(DatabaseFixture *fixture, TaggedRecord *record) {
    ExploredMap *explored_map = explored_map_create(1);
    codec_serialize_explored_sector(record, fixture->game, explored_map, 0);
    explored_map_free(explored_map);
    return record_finish(record);
}

static bool decode_sector(DatabaseFixture *fixture, TaggedRecord *record) {
    Level *level = level_cache_get_or_generate(fixture->game, 1);
    restore_begin_level(fixture->game, level);
    codec_serialize_sector(record, fixture->game, &level->sectors[0], true);
    restore_end_level(fixture->game, level);
    return record_finish(record);
}

// Uses a new game, because the fields and flags of a rejected record stay on the level.
static bool decode_and_play_sector(DatabaseFixture *fixture, TaggedRecord *record) {
    DatabaseFixture copy = *fixture;
    copy.game = game_create(fixture->world, fixture->game->settings);
    restore_tile_numbering(copy.game, &fixture->game->tile_numbering);
    bool is_valid = decode_sector(&copy, record);
    if (is_valid) {
        Hero *hero =
            game_create_hero(copy.game, 2, "Bob", "bob", copy.world->definitions.classes.items);
        game_enter(copy.game, hero, &db_fixture_null_listener, &copy, copy.now_ms);
        wait_turns(&copy, hero, 3);
    }
    game_free(copy.game);
    return is_valid;
}

static bool decode_dropped_items(DatabaseFixture *fixture, TaggedRecord *record) {
    GroundItemList drops = {};
    codec_read_dropped_items(record, fixture->game, &drops);
    restore_migrate_dropped_items(fixture->game, level_cache_get_or_generate(fixture->game, 2),
                                  &drops);
    return record_finish(record);
}

static bool decode_level_template(DatabaseFixture *fixture, TaggedRecord *record) {
    LevelTemplate level_template = {};
    codec_serialize_level_template(record, fixture->game, &level_template);
    bool is_valid = record_finish(record);
    VEC_EACH (spawn, level_template.spawns)
        assert_true(point_is_inside(spawn->position, level_template.width, level_template.height));
    level_template_free(&level_template);
    return is_valid;
}

// Decodes the first `length` bytes of `value`, with 1 to 3 of them randomized unless `mutation_rng`
// is null. The copy is a heap block of exactly `length` bytes, so AddressSanitizer detects any
// overrun.
static bool decode_copy(DatabaseFixture *fixture, RecordDecoder *decode, SqlValue value,
                        size_t length, Rng *mutation_rng) {
    uint8_t *copy = memcpy(NEW_ARRAY(uint8_t, length), value.bytes, length);
    for (int remaining_count = mutation_rng ? rng_roll_range(mutation_rng, 1, 3) : 0;
         remaining_count > 0; remaining_count--) {
        int index = rng_roll_below(mutation_rng, (int)length);
        copy[index] = (uint8_t)rng_next(mutation_rng);
    }
    TaggedRecord record = record_open_reader((ByteSpan){copy, length});
    bool is_valid = decode(fixture, &record);
    free(copy);
    return is_valid;
}

static void check_corrupted_copies(DatabaseFixture *fixture, RecordDecoder *decode,
                                   const char *query) {
    Transaction transaction = {};
    transaction_add_statement(&transaction, query, nullptr, 0);
    assert_true(db_run_transaction(fixture->db, &transaction));
    SqlValue value = transaction_get_result(&transaction, 0, 0, 0);
    assert_true(decode_copy(fixture, decode, value, value.length, nullptr));
    for (size_t length = 0; length < value.length; length += 1 + length / 50)
        assert_false(decode_copy(fixture, decode, value, length, nullptr));

    Rng rng = {3};
    int rejected_count = 0;
    for (int i = 0; i < MUTATION_COUNT; i++)
        rejected_count += !decode_copy(fixture, decode, value, value.length, &rng);
    assert_in_range(rejected_count, 1, MUTATION_COUNT - 1);
    transaction_free(&transaction);
}

static void test_corrupt_records_are_rejected_or_safe_to_use(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_start_game(&fixture, db_fixture_load_world(nullptr));
    Hero *hero = db_fixture_sign_up(&fixture, "ann", "barbarian");
    level_cache_get_or_generate(fixture.game, 4);
    level_transfer_enter(fixture.game, hero, level_cache_get_or_generate(fixture.game, 1),
                         (Point){5, 5});
    db_fixture_run_command(
        &fixture, hero,
        (Command){.type = COMMAND_DROP, .item = hero->record.inventory[0].item, .count = 1});
    game_disconnect_player(fixture.game, hero, fixture.now_ms);
    db_fixture_commit(&fixture);

    check_corrupted_copies(&fixture, decode_hero, "SELECT record FROM heroes");
    check_corrupted_copies(&fixture, decode_explored_sector,
                           "SELECT record FROM memories ORDER BY length(record) DESC");
    check_corrupted_copies(&fixture, decode_sector,
                           "SELECT record FROM sectors WHERE depth = 1 AND number = 0");
    check_corrupted_copies(&fixture, decode_dropped_items,
                           "SELECT record FROM sectors WHERE holds_drops");
    check_corrupted_copies(&fixture, decode_level_template,
                           "SELECT plan FROM levels WHERE depth = 4");
    db_fixture_free(&fixture);
}

static void test_corrupt_mechanism_records_are_rejected_or_safe_to_use(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    Hero *hero = play_all_mechanics(&fixture);
    Monster *monster = hero->creature.level->sectors[0].monsters.items[0];
    VEC_PUSH(monster->loot, (ItemStack){world_find_item(fixture.world, "gem"), 2});
    db_fixture_commit(&fixture);
    db_fixture_start_game(&fixture, nullptr);
    check_corrupted_copies(&fixture, decode_and_play_sector,
                           "SELECT record FROM sectors WHERE number = 0");
    check_corrupted_copies(&fixture, decode_hero, "SELECT record FROM heroes");
    db_fixture_free(&fixture);
}

static void assert_restart_is_refused(DatabaseFixture *fixture) {
    db_fixture_commit(fixture);
    Buffer error = {};
    assert_false(db_fixture_try_start_game(fixture, nullptr, &error));
    assert_non_null(strstr(buffer_get_text(&error), "corrupt row"));
    buffer_free(&error);
    db_fixture_free(fixture);
}

static void test_field_outside_the_level_is_rejected(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    Level *level = play_all_mechanics(&fixture)->creature.level;
    level->sectors[0].fields[SECTOR_CELLS - 1] = *level_get_field(level, (Point){4, 2});
    assert_restart_is_refused(&fixture);
}

static void test_mechanism_time_that_would_overflow_is_rejected(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    play_all_mechanics(&fixture)->creature.level->last_mechanism_time_ms = INT64_MAX - 1;
    assert_restart_is_refused(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_corrupt_records_are_rejected_or_safe_to_use),
        cmocka_unit_test(test_corrupt_mechanism_records_are_rejected_or_safe_to_use),
        cmocka_unit_test(test_field_outside_the_level_is_rejected),
        cmocka_unit_test(test_mechanism_time_that_would_overflow_is_rejected),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
