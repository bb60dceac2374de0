// The reset of a level's mechanisms for the next hero.
#include "script_fixture.h"

#include "game/rules/level_reset.h"

// Heroes start above a level whose lever opens a gate in front of the stairs down.
static const char gated_level[] =
    "@>\nend\nlevel|2|Puzzle\n!<.3.>\n#}1###\nlegend|3|tile|gate\nlegend|3|marker|gate";

static const char records[] =
    LEVER("tile floor at gate, tile beacon at one, set count, set lit, reveal within 2, field "
          "smoke 99 at one") "[tile.beacon]\nname = beacon\nglyph = *\nlight = 3\npersists = yes\n"
                             "[flag.lit]\nscope = level\npersists = yes\n";

static TestPlayer *open_solved_level(void) {
    TestPlayer *ann = script_fixture_open(gated_level, records);
    player_press_keys(ann, "d>a");
    assert_string_equal(player_get_tile_id(ann, 3, 0), "floor");
    assert_string_equal(player_get_tile_id(ann, 1, 1), "spikes");
    assert_string_equal(player_get_field_id(ann, 2, 1), "smoke");
    return ann;
}

static TestPlayer *add_descending_hero(const TestPlayer *other, const char *name) {
    TestPlayer *player = game_fixture_add_player(other->fixture, name);
    player_press_keys(player, ">>");
    return player;
}

static void test_first_visit_resets_empty_level_except_persistent_state(void **) {
    TestPlayer *ann = open_solved_level();
    player_press_keys(ann, "<a");
    TestPlayer *bob = add_descending_hero(ann, "bob");
    assert_string_equal(player_get_tile_id(bob, 3, 0), "gate");
    assert_string_equal(player_get_tile_id(bob, 1, 1), "hidden_spikes");
    assert_string_equal(player_get_field_id(bob, 2, 1), "");
    assert_int_equal(player_get_level_flag(bob, "count"), 0);
    assert_string_equal(player_get_tile_id(bob, 2, 1), "beacon");
    assert_int_equal(player_get_level_flag(bob, "lit"), 1);
}

static void test_return_resets_level_only_after_delay(void **) {
    TestPlayer *ann = open_solved_level();
    player_press_keys(ann, "<>");
    assert_string_equal(player_get_tile_id(ann, 3, 0), "floor");
    player_press_keys(ann, "<");
    game_fixture_advance_time(ann->fixture, LEVEL_RESET_DELAY_MS);
    player_press_keys(ann, ">");
    assert_string_equal(player_get_tile_id(ann, 3, 0), "gate");
}

static void test_occupied_level_resets_only_after_delay(void **) {
    TestPlayer *ann = open_solved_level();
    assert_string_equal(player_get_tile_id(add_descending_hero(ann, "bob"), 3, 0), "floor");
    game_fixture_advance_time(ann->fixture, LEVEL_RESET_DELAY_MS);
    assert_string_equal(player_get_tile_id(add_descending_hero(ann, "cat"), 3, 0), "gate");
}

static void test_reset_never_shuts_in_hero_on_level(void **) {
    TestPlayer *ann = open_solved_level();
    player_press_keys(ann, "ddd");
    game_fixture_advance_time(ann->fixture, LEVEL_RESET_DELAY_MS);
    assert_string_equal(player_get_tile_id(add_descending_hero(ann, "bob"), 3, 0), "floor");
}

static void test_hero_that_logs_in_behind_reset_gate_moves_to_start(void **) {
    TestPlayer *ann = open_solved_level();
    player_press_keys(ann, "ddd");
    player_disconnect(ann);
    game_fixture_advance_time(ann->fixture, 1000);
    player_press_keys(add_descending_hero(ann, "bob"), "d");
    ASSERT_POSITION(game_fixture_add_player(ann->fixture, "ann")->hero, 1, 0);
}

static void test_hero_that_returns_by_stairs_behind_reset_gate_moves_to_start(void **) {
    TestPlayer *ann = open_solved_level();
    player_press_keys(ann, "dddd><");
    ASSERT_POSITION(ann->hero, 5, 0);
    player_press_keys(ann, ">");
    TestPlayer *bob = add_descending_hero(ann, "bob");
    player_press_keys(bob, "<");
    player_press_keys(ann, "<");
    assert_int_equal(ann->hero->record.depth, 2);
    ASSERT_POSITION(ann->hero, 1, 0);
}

static void test_stairs_into_separate_area_are_unaffected_by_reset(void **) {
    TestPlayer *ann = script_fixture_open("@>\nend\nlevel|2|Puzzle\n!<#>",
                                          LEVER("set count") DEVICE("effects = teleport to below"));
    player_press_keys(ann, "d>a");
    player_add_and_use_item(ann, "device");
    game_fixture_advance_time(ann->fixture, LEVEL_RESET_DELAY_MS);
    player_press_keys(ann, "<");
    assert_int_equal(player_get_level_flag(ann, "count"), 0);
    ASSERT_POSITION(ann->hero, 3, 0);
}

static void test_spell_does_not_postpone_reset(void **) {
    TestPlayer *ann = script_fixture_open("@>\nend\nlevel|2|Puzzle\n!<",
                                          LEVER("set count") DEVICE("effects = light"));
    player_press_keys(ann, "d>a");
    game_fixture_advance_time(ann->fixture, LEVEL_RESET_DELAY_MS);
    player_add_and_use_item(ann, "device");
    player_press_keys(ann, "<>");
    assert_int_equal(player_get_level_flag(ann, "count"), 0);
}

static void test_beacon_burns_down_in_real_time_unless_fed(void **) {
    TestPlayer *ann = script_fixture_open(
        "@>\nend\nlevel|2|Frontier\n3<\nlegend|3|tile|gate\nlegend|3|marker|beacon",
        "[tile.beacon]\nname = beacon\nglyph = *\nlight = 3\npersists = yes\n"
        "[flag.oil]\nscope = level\npersists = yes\ntimer = yes\n" TRIGGER(
            "feed", "on = bump\nmarker = beacon\ndo = add oil 60, tile beacon")
            TRIGGER("expire",
                    "on = arrive\nmarker = beacon\nif = not flag oil\ndo = tile gate at beacon"));
    player_press_keys(ann, "d>aa<");
    game_fixture_advance_time(ann->fixture, 119 * 60'000);
    player_press_keys(ann, ">");
    assert_string_equal(player_get_tile_id(ann, 0, 0), "beacon");
    player_press_keys(ann, "<");
    game_fixture_advance_time(ann->fixture, 60'000);
    player_press_keys(ann, ">");
    assert_string_equal(player_get_tile_id(ann, 0, 0), "gate");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_first_visit_resets_empty_level_except_persistent_state),
        cmocka_unit_test(test_return_resets_level_only_after_delay),
        cmocka_unit_test(test_occupied_level_resets_only_after_delay),
        cmocka_unit_test(test_reset_never_shuts_in_hero_on_level),
        cmocka_unit_test(test_hero_that_logs_in_behind_reset_gate_moves_to_start),
        cmocka_unit_test(test_hero_that_returns_by_stairs_behind_reset_gate_moves_to_start),
        cmocka_unit_test(test_stairs_into_separate_area_are_unaffected_by_reset),
        cmocka_unit_test(test_spell_does_not_postpone_reset),
        cmocka_unit_test(test_beacon_burns_down_in_real_time_unless_fed),
    };
    return RUN_GAME_TESTS(tests);
}
