// The storage of statuses, flags, fields, cooldowns, phases, strays, changed tiles and resets.
#include "base/count_of.h"
#include "cmocka_include.h"
#include "game/rules/level_reset.h"
#include "game/rules/level_transfer.h"
#include "mechanics_world.h"
#include "state_dump.h"

static constexpr Point LAMP_CELL = {2, 1};
static constexpr Point MOSS_CELL = {2, 2};
static constexpr Point BOSS_CELL = {10, 1};

static Level *get_level(const DatabaseFixture *fixture) {
    return fixture->game->level_cache.levels.items[0];
}

static void dump_grid(const Level *level, const BitGrid *grid, Buffer *out) {
    for (Point cell = {0, 0}; cell.y < level->level_template->height; cell.y++) {
        for (cell.x = 0; cell.x < level->level_template->width; cell.x++)
            buffer_append_byte(out, '0' + bitgrid_get(grid, cell));
        buffer_append_byte(out, '\n');
    }
}

// Includes the lighting and the opacity, which are derived on loading.
static Buffer dump_state(const DatabaseFixture *fixture, const Hero *hero) {
    Buffer dump = {};
    state_dump_append_hero(fixture->game, hero, &dump);
    state_dump_append_levels(fixture->game, &dump);
    dump_grid(get_level(fixture), &get_level(fixture)->lit_cells, &dump);
    dump_grid(get_level(fixture), &get_level(fixture)->opaque_cells, &dump);
    return dump;
}

// Returns the reloaded hero, which is not in play.
static Hero *restart_and_compare(DatabaseFixture *fixture, const Hero *hero) {
    db_fixture_commit(fixture);
    Buffer expected = dump_state(fixture, hero);
    db_fixture_start_game(fixture, nullptr);
    Hero *reloaded = db_fixture_load_hero(fixture, 1);
    Buffer actual = dump_state(fixture, reloaded);
    state_dump_assert_equal(&expected, &actual);
    return reloaded;
}

static void test_every_mechanism_survives_a_restart(void **) {
    static const char *const expected_texts[] = {" blessed:",
                                                 "flag visits 2 persistent 0",
                                                 "flag pulls 3 persistent 0",
                                                 "flag solved 1 persistent 1",
                                                 "field fire 0:",
                                                 "field fire 1:",
                                                 "field smoke",
                                                 "cooldown call",
                                                 "phase angry",
                                                 "is_stray 1 is_summoned 1",
                                                 "mechanism time"};
    DatabaseFixture fixture = db_fixture_create(nullptr);
    Hero *hero = restart_and_compare(&fixture, play_all_mechanics(&fixture));
    Buffer dump = dump_state(&fixture, hero);
    for (int i = 0; i < COUNT_OF(expected_texts); i++)
        if (!strstr(buffer_get_text(&dump), expected_texts[i]))
            fail_msg("the dump lacks \"%s\"", expected_texts[i]);
    buffer_free(&dump);

    const Level *level = get_level(&fixture);
    const Creature *boss = level_find_creature(level, BOSS_CELL);
    assert_int_equal(boss->stats[STAT_ARMOUR], 4 + 3);
    assert_int_equal(boss->status_flags, STATUS_NO_RECOVERY);
    assert_int_equal(hero->creature.stats[STAT_ARMOUR], 3);
    assert_true(bitgrid_get(&level->lit_cells, (Point){5, 1}));  // by the lamp
    assert_true(bitgrid_get(&level->lit_cells, (Point){17, 1})); // by the fire
    assert_true(bitgrid_get(&level->opaque_cells, (Point){4, 2}));
    db_fixture_free(&fixture);
}

// A change that is not marked dirty shows as a difference after the next restart.
static void test_each_turn_is_stored_until_everything_has_expired(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    Hero *hero = play_all_mechanics(&fixture);
    for (int i = 0; i < 25; i++) {
        hero = restart_and_compare(&fixture, hero);
        game_enter(fixture.game, hero, &db_fixture_null_listener, &fixture, fixture.now_ms);
        wait_turns(&fixture, hero, 1);
        db_fixture_commit(&fixture);
        wait_turns(&fixture, hero, 1);
    }
    hero = restart_and_compare(&fixture, hero);
    assert_int_equal(hero->creature.statuses.count, 0);
    assert_int_equal(get_level(&fixture)->field_count, 0);
    db_fixture_free(&fixture);
}

static void test_removed_records_are_dropped_and_flags_are_kept(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    play_all_mechanics(&fixture);
    db_fixture_reload_world(&fixture, MONK_RECORDS BOSS_RECORD PLATE_RECORD("heal 1"),
                            MECHANICS_LEVEL);
    Hero *hero = db_fixture_enter_hero(&fixture, 1);
    const Level *level = get_level(&fixture);
    const Monster *boss = level_find_creature(level, BOSS_CELL)->monster;
    assert_int_equal(hero->creature.statuses.count + boss->creature.statuses.count, 0);
    assert_int_equal(boss->cooldowns.count, 0);
    assert_null(boss->phase);
    assert_int_equal(level->field_count, 0);
    assert_false(bitgrid_get(&level->lit_cells, LAMP_CELL));
    wait_turns(&fixture, hero, 1);

    db_fixture_reload_world(&fixture, ALL_MECHANICS, MECHANICS_LEVEL);
    assert_int_equal(flag_set_get(&db_fixture_load_hero(&fixture, 1)->record.flags, "visits"), 2);
    assert_int_equal(flag_set_get(&get_level(&fixture)->flags, "pulls"), 3);
    db_fixture_free(&fixture);
}

static void test_tiles_without_a_code_are_stored_by_id(void **) {
#define LAVA_RECORD "[tile.lava]\nname = lava\nglyph = ~\nwalkable = yes\n"
#define WITH_TILES(tiles) MONK_RECORDS BOSS_RECORD PLATE_RECORD("heal 1") tiles
    static const struct {
        const char *records, *lamp_cell_id, *moss_cell_id;
    } edits[] = {
        {WITH_TILES(MOSS_RECORD LAMP_RECORD), "lamp", "moss"},
        {WITH_TILES(LAVA_RECORD LAMP_RECORD MOSS_RECORD), "lamp", "moss"},
        {WITH_TILES(MOSS_RECORD), "wall", "moss"},
        {WITH_TILES(LAMP_RECORD LAVA_RECORD), "lamp", "floor"}, // lava gets the code of moss
        {WITH_TILES(MOSS_RECORD "code = %\n" LAMP_RECORD), "lamp", "moss"},
    };
    for (int i = 0; i < COUNT_OF(edits); i++) {
        DatabaseFixture fixture = db_fixture_create(nullptr);
        play_all_mechanics(&fixture);
        for (int restart = 0; restart < 2; restart++) {
            db_fixture_reload_world(&fixture, edits[i].records, MECHANICS_LEVEL);
            const Level *level = get_level(&fixture);
            assert_string_equal(level_get_tile(level, LAMP_CELL)->id, edits[i].lamp_cell_id);
            assert_string_equal(level_get_tile(level, MOSS_CELL)->id, edits[i].moss_cell_id);
        }
        db_fixture_free(&fixture);
    }
}

static void test_edited_light_radius_applies_to_a_changed_tile(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    play_all_mechanics(&fixture);
    db_fixture_reload_world(
        &fixture, WITH_TILES("[tile.lamp]\nname = lamp\nglyph = *\nlight = 1\n"), MECHANICS_LEVEL);
    assert_true(bitgrid_get(&get_level(&fixture)->lit_cells, (Point){3, 1}));
    assert_false(bitgrid_get(&get_level(&fixture)->lit_cells, (Point){5, 1}));
    db_fixture_free(&fixture);
}

static void test_reset_is_due_after_a_restart_and_is_stored(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    Hero *hero = restart_and_compare(&fixture, play_all_mechanics(&fixture));
    game_enter(fixture.game, hero, &db_fixture_null_listener, &fixture, fixture.now_ms);
    Level *level = get_level(&fixture);
    level_transfer_visit(fixture.game, hero, level, level->stairs_down);
    assert_int_equal(level->reset_count, 0);

    game_advance_time(fixture.game, fixture.now_ms += LEVEL_RESET_DELAY_MS);
    level_transfer_visit(fixture.game, hero, level, level->stairs_down);
    hero = restart_and_compare(&fixture, hero);
    level = get_level(&fixture);
    assert_int_equal(level->reset_count, 1);
    assert_int_equal(hero->record.level_reset_count, 1);
    assert_int_equal(level->field_count, 0);
    assert_string_equal(level_get_tile(level, LAMP_CELL)->id, "floor");
    assert_int_equal(flag_set_get(&level->flags, "pulls"), 0);
    assert_int_equal(flag_set_get(&level->flags, "solved"), 1);
    db_fixture_free(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_mechanism_survives_a_restart),
        cmocka_unit_test(test_each_turn_is_stored_until_everything_has_expired),
        cmocka_unit_test(test_removed_records_are_dropped_and_flags_are_kept),
        cmocka_unit_test(test_tiles_without_a_code_are_stored_by_id),
        cmocka_unit_test(test_edited_light_radius_applies_to_a_changed_tile),
        cmocka_unit_test(test_reset_is_due_after_a_restart_and_is_stored),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
