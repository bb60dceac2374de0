// Eviction of generated levels with no hero nearby, and closing of level instances.
#include <stdio.h>

#include "cmocka_include.h"
#include "database_fixture.h"
#include "game/rules/ground_items.h"
#include "game/rules/hero_stats.h"
#include "game/rules/level_cache.h"
#include "game/rules/level_instances.h"
#include "game/rules/level_transfer.h"
#include "game/state/item_query.h"
#include "state_dump.h"

static void move_hero_to_depth(DatabaseFixture *fixture, Hero *hero, int depth) {
    Level *level = level_cache_get_or_generate(fixture->game, depth);
    level_transfer_enter(fixture->game, hero, level, level->stairs_up);
}

static void advance_minute_and_commit(DatabaseFixture *fixture) {
    fixture->now_ms += 60'000;
    game_advance_time(fixture->game, fixture->now_ms);
    db_fixture_commit(fixture);
    game_on_batch_committed(fixture->game, fixture->game->dirty.batch_sequence);
}

static void test_idle_level_is_evicted_and_reloads_unchanged(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_start_game(&fixture, db_fixture_load_world(nullptr));
    Hero *hero = db_fixture_sign_up(&fixture, "ann", "archer");
    for (int depth = 4; depth <= 8; depth++) {
        move_hero_to_depth(&fixture, hero, depth);
        db_fixture_run_command(
            &fixture, hero,
            (Command){COMMAND_DROP, .item = hero->record.inventory[0].item, .count = 1});
    }
    Buffer before = {}, after = {};
    state_dump_append_levels(fixture.game, &before);

    advance_minute_and_commit(&fixture);
    for (int depth = 4; depth <= 8; depth++)
        assert_int_equal(level_cache_find(fixture.game, depth) != nullptr, depth >= 7);
    for (int depth = 4; depth <= 6; depth++)
        assert_true(db_fixture_load_level(&fixture, depth));
    state_dump_append_levels(fixture.game, &after);
    state_dump_assert_equal(&before, &after);
    db_fixture_free(&fixture);
}

static void test_stairs_command_waits_for_level_load(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_start_game(&fixture, db_fixture_load_world(nullptr));
    Hero *hero = db_fixture_sign_up(&fixture, "ann", "archer");
    move_hero_to_depth(&fixture, hero, 4);
    move_hero_to_depth(&fixture, hero, 5);
    db_fixture_commit(&fixture);

    assert_true(db_fixture_try_start_game(&fixture, nullptr, nullptr));
    assert_null(level_cache_find(fixture.game, 5));
    assert_true(db_fixture_load_level(&fixture, 5));
    hero = db_fixture_enter_hero(&fixture, 1);
    db_fixture_run_command(&fixture, hero, (Command){.type = COMMAND_ASCEND});
    assert_int_equal(hero->record.depth, 5);

    int depth = 0;
    assert_true(game_pop_level_request(fixture.game, &depth));
    assert_true(db_fixture_load_level(&fixture, depth));
    game_advance_time(fixture.game, game_get_next_deadline_ms(fixture.game));
    assert_int_equal(hero->record.depth, 4);
    db_fixture_free(&fixture);
}

static void test_corrupt_level_stays_unloaded(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_start_game(&fixture, db_fixture_load_world(nullptr));
    move_hero_to_depth(&fixture, db_fixture_sign_up(&fixture, "ann", "archer"), 4);
    db_fixture_commit(&fixture);
    db_fixture_run_sql(
        &fixture,
        "UPDATE sectors SET record = substr(record, 1, length(record) - 1) WHERE depth = 4");
    assert_true(db_fixture_try_start_game(&fixture, nullptr, nullptr));
    assert_false(db_fixture_load_level(&fixture, 4));
    assert_true(game_is_level_unloaded(fixture.game, 4));
    assert_false(save_batch_has_pending_changes(fixture.game));
    db_fixture_free(&fixture);
}

// At every crash point, the potions are in exactly one of the instance and the base level.
static void test_item_dropped_in_instance_survives_crash(void **) {
    for (int minute_count = 0; minute_count <= 3; minute_count++) {
        DatabaseFixture fixture = db_fixture_create(nullptr);
        db_fixture_start_game(
            &fixture,
            db_fixture_load_world("#@"
                                  ".................................................."
                                  "..................................................#\n"));
        Hero *hero = nullptr;
        for (int i = 0; i <= INSTANCE_ONLINE_THRESHOLD; i++) {
            char name[16];
            snprintf(name, sizeof name, "h%d", i);
            hero = db_fixture_sign_up(&fixture, name, "archer");
        }
        assert_int_equal(hero->creature.level->instance_number, 1);
        db_fixture_run_command(
            &fixture, hero,
            (Command){COMMAND_DROP, .item = world_find_item(fixture.world, "potion_heal")});
        game_disconnect_player(fixture.game, hero, fixture.now_ms);
        db_fixture_commit(&fixture);
        for (int i = 0; i < minute_count; i++)
            advance_minute_and_commit(&fixture);

        for (int restart = 0; restart < 2; restart++) {
            db_fixture_start_game(&fixture, nullptr);
            const Level *base_level = fixture.game->level_cache.levels.items[0];
            bool is_closed = minute_count >= 2; // closed after one commit, saved by the next
            assert_int_equal(base_level->instances.count, !is_closed);
            const Level *level_with_drop = is_closed ? base_level : base_level->instances.items[0];
            assert_int_equal(item_get_top_on_ground(level_with_drop, (Point){1, 0})->stack.count,
                             2);
            assert_int_equal(item_get_top_on_ground(base_level, (Point){1, 0}) != nullptr,
                             is_closed);
            db_fixture_commit(&fixture);
        }
        db_fixture_free(&fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_idle_level_is_evicted_and_reloads_unchanged),
        cmocka_unit_test(test_stairs_command_waits_for_level_load),
        cmocka_unit_test(test_corrupt_level_stays_unloaded),
        cmocka_unit_test(test_item_dropped_in_instance_survives_crash),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
