// The effects on cells and areas.
#include "script_fixture.h"

static void test_effect_summon(void **) {
    TestPlayer *ann = script_fixture_run_device("..@..", DEVICE("effects = summon 2 rat"));
    assert_int_equal(game_fixture_count_monsters(ann->fixture), 2);
    assert_int_equal(player_count_messages(ann, NOTE_SUMMONED), 2);
    player_press_keys(ann, "da");
    assert_int_equal(game_fixture_count_monsters(ann->fixture), 0);
    assert_int_equal(ann->hero->record.experience, 0);
    assert_int_equal(player_count_ground_items(ann, "gold"), 0);
}

static void test_effect_drop(void **) {
    TestPlayer *ann = script_fixture_run_device("@.1", DEVICE("effects = drop 2 antidote at one"));
    assert_string_equal(player_get_explored_item(ann, 2, 0), "antidote");
    assert_int_equal(player_count_ground_items(ann, "antidote"), 2);
}

static void test_effect_tile(void **) {
    TestPlayer *ann = script_fixture_run_device("@.>.", DEVICE("effects = tile grass within 2"));
    assert_string_equal(player_get_tile_id(ann, 1, 0), "grass");
    assert_string_equal(player_get_tile_id(ann, 2, 0), "stairs_down");
    assert_string_equal(player_get_tile_id(ann, 3, 0), "floor");
    assert_string_equal(player_get_tile_id(ann, 0, -1), "wall");
    assert_int_equal(player_get_explored_tile(ann, 1, 0), '`');
}

static void test_effect_field(void **) {
    TestPlayer *ann = script_fixture_run_device("@.1", DEVICE("effects = field smoke 5 at one"));
    player_press_keys(ann, "...");
    assert_string_equal(player_get_field_id(ann, 2, 0), "smoke");
    player_press_keys(ann, ".");
    assert_string_equal(player_get_field_id(ann, 2, 0), "");
}

static void test_effect_light(void **) {
    TestPlayer *ann =
        script_fixture_run_device("@.........1..", DEVICE("effects = light 2 at one"));
    assert_int_equal(player_get_visibility(ann, 11, 0), VISIBILITY_CLEAR);
    assert_int_equal(player_get_visibility(ann, 12, 0), VISIBILITY_NONE);
    assert_int_equal(player_build_view(ann)->fields.count, 0);
    player_press_keys(ann, ".");
    assert_int_equal(player_get_visibility(ann, 11, 0), VISIBILITY_NONE);
}

static void test_effect_darken(void **) {
    TestPlayer *ann =
        script_fixture_run_device("@.........1", DEVICE("effects = light at one, darken at one"));
    assert_int_equal(player_get_visibility(ann, 10, 0), VISIBILITY_NONE);
    assert_false(ann->hero->record.is_light_out);

    ann = script_fixture_open("@x....", SUBJECT("melee.effects = darken"));
    player_press_keys(ann, ".");
    assert_int_equal(player_count_messages(ann, NOTE_LIGHT_SNUFFED), 1);
    assert_int_equal(player_get_visibility(ann, 4, 0), VISIBILITY_NONE);
}

static void test_effect_noise(void **) {
    TestPlayer *ann = script_fixture_run_device("@#s#x...S", SUBJECT("traits = sleeper, deaf")
                                                                 DEVICE("effects = noise 5"));
    assert_false(player_find_monster(ann, 's')->is_asleep);
    assert_true(player_find_monster(ann, 'x')->is_asleep);
    assert_int_equal(player_find_monster(ann, 'S')->search_turns_left, 0);
}

static void test_effect_reveal(void **) {
    TestPlayer *ann = script_fixture_run_device("}?@.}...}", DEVICE("effects = reveal within 3"));
    assert_string_equal(player_get_tile_id(ann, 1, 0), "door");
    assert_string_equal(player_get_tile_id(ann, 4, 0), "spikes");
    assert_string_equal(player_get_tile_id(ann, 0, 0), "hidden_spikes");
    assert_string_equal(player_get_tile_id(ann, 8, 0), "hidden_spikes");
    assert_int_equal(player_count_messages(ann, NOTE_REVEALED), 2);
}

static void test_summoning_stops_at_limit(void **) {
    TestPlayer *ann =
        script_fixture_run_device(".........\n.........\n....@....\n.........\n.........",
                                  DEVICE("effects = summon 12 slug, summon 12 slug"));
    assert_int_equal(game_fixture_count_monsters(ann->fixture), 16);
}

static void test_summoned_monster_vanishes_when_no_hero_is_near(void **) {
    TestPlayer *ann = script_fixture_run_device(
        "@#1.#................2",
        DEVICE("effects = summon slug at one") "[item.portal]\nname = portal\nglyph = !\neffects = "
                                               "teleport at two\n");
    player_press_keys(ann, "....");
    assert_non_null(player_find_monster(ann, 'z'));
    player_add_and_use_item(ann, "portal");
    player_press_keys(ann, "....");
    assert_null(player_find_monster(ann, 'z'));
}

static void test_solid_tile_displaces_creature_and_spares_items(void **) {
    TestPlayer *ann = script_fixture_run_device(
        ".@.2", DEVICE("effects = drop key at two, tile wall at two, tile wall"));
    assert_string_equal(player_get_tile_id(ann, 3, 0), "floor");
    assert_string_equal(player_get_tile_id(ann, 1, 0), "wall");
    assert_int_not_equal(ann->hero->creature.position.x, 1);
}

static void test_area_ability_applies_cell_effect_to_each_cell(void **) {
    TestPlayer *ann =
        script_fixture_open("@......", DEVICE("reach = beam\nrange = 4\neffects = tile grass"));
    player_use_device_at(ann, 1, 0);
    assert_string_equal(player_get_tile_id(ann, 0, 0), "floor");
    assert_string_equal(player_get_tile_id(ann, 4, 0), "grass");
    assert_string_equal(player_get_tile_id(ann, 5, 0), "floor");
}

static void test_thrown_noise_lures_monster(void **) {
    TestPlayer *ann = script_fixture_open("@.....#\n#####.#\ne.....#", BOLT("noise 8"));
    player_press_keys(ann, "L");
    player_use_device_at(ann, 5, 0);
    player_press_keys(ann, ".....");
    ASSERT_POSITION(player_find_monster(ann, 'e'), 5, 0);
    assert_int_equal(ann->hero->turn.pursuers.count, 0);
}

int main() {
    const struct CMUnitTest type_tests[EFFECT_TYPE_COUNT] = {
        [EFFECT_SUMMON] = cmocka_unit_test(test_effect_summon),
        [EFFECT_DROP] = cmocka_unit_test(test_effect_drop),
        [EFFECT_TILE] = cmocka_unit_test(test_effect_tile),
        [EFFECT_FIELD] = cmocka_unit_test(test_effect_field),
        [EFFECT_LIGHT] = cmocka_unit_test(test_effect_light),
        [EFFECT_DARKEN] = cmocka_unit_test(test_effect_darken),
        [EFFECT_NOISE] = cmocka_unit_test(test_effect_noise),
        [EFFECT_REVEAL] = cmocka_unit_test(test_effect_reveal),
    };
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_summoning_stops_at_limit),
        cmocka_unit_test(test_summoned_monster_vanishes_when_no_hero_is_near),
        cmocka_unit_test(test_solid_tile_displaces_creature_and_spares_items),
        cmocka_unit_test(test_area_ability_applies_cell_effect_to_each_cell),
        cmocka_unit_test(test_thrown_noise_lures_monster),
    };
    return script_fixture_run_type_tests(type_tests, EFFECT_SUMMON, EFFECT_TYPE_COUNT) +
           RUN_GAME_TESTS(tests);
}
