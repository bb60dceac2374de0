// The clauses that select whom and where an effect reaches.
#include "script_fixture.h"

static void test_on_self_reaches_source(void **) {
    TestPlayer *ann = script_fixture_run_device("@.z", BOLT("damage 3 on self"));
    assert_int_equal(player_get_damage_taken(ann), 3);
    assert_int_equal(player_get_monster_damage(ann, 'z'), 0);
}

static void test_within_is_limited_by_radius_and_walls(void **) {
    TestPlayer *ann =
        script_fixture_run_device("S#@.zd", DEVICE("effects = damage 3 on foes within 2"));
    assert_int_equal(player_get_monster_damage(ann, 'z'), 3);
    assert_int_equal(player_get_monster_damage(ann, 'd'), 0);
    assert_int_equal(player_get_monster_damage(ann, 'S'), 0);
    assert_int_equal(player_get_damage_taken(ann), 0);
}

static void test_hero_groups_exclude_strangers(void **) {
    TestPlayer *ann =
        script_fixture_open("@..z", DEVICE("effects = damage 1 on foes within 5, damage 2 on "
                                           "allies within 5, damage 4 on all within 5"));
    TestPlayer *bob = script_fixture_add_companion(ann, "bob", 1),
               *cat = script_fixture_add_stranger(ann, "cat", 2);
    player_add_and_use_item(ann, "device");
    assert_int_equal(player_get_monster_damage(ann, 'z'), 5);
    assert_int_equal(player_get_damage_taken(ann), 6);
    assert_int_equal(player_get_damage_taken(bob), 6);
    assert_int_equal(player_get_damage_taken(cat), 0);
}

static void test_monster_groups_are_relative_to_monster(void **) {
    TestPlayer *ann = script_fixture_open(
        "@.xz", SUBJECT("traits = rooted\neach_turn = damage 1 on foes within 5, damage 2 on "
                        "allies within 5, damage 4 on all within 5"));
    player_press_keys(ann, ".");
    assert_int_equal(player_get_damage_taken(ann), 5);
    assert_int_equal(player_get_monster_damage(ann, 'x'), 6);
    assert_int_equal(player_get_monster_damage(ann, 'z'), 6);
}

static void test_within_zero_aims_at_one_ally(void **) {
    TestPlayer *ann = script_fixture_open("@...", BOLT("apply ward 5 on allies within 0"));
    TestPlayer *bob = script_fixture_add_companion(ann, "bob", 2),
               *cat = script_fixture_add_companion(ann, "cat", 3);
    player_use_device_at(ann, 2, 0);
    assert_true(get_status_turns(&bob->hero->creature, "ward") > 0);
    assert_int_equal(get_status_turns(&cat->hero->creature, "ward") +
                         get_status_turns(&ann->hero->creature, "ward"),
                     0);
}

static void test_at_reaches_every_marker(void **) {
    TestPlayer *ann = script_fixture_run_device(
        "1.@#1z.2", DEVICE("effects = tile grass at one, damage 3 on foes within 1 at one"));
    assert_string_equal(player_get_tile_id(ann, 0, 0), "grass");
    assert_string_equal(player_get_tile_id(ann, 4, 0), "grass");
    assert_string_equal(player_get_tile_id(ann, 7, 0), "floor");
    assert_int_equal(player_get_monster_damage(ann, 'z'), 3);
}

static void test_at_nearest_reaches_one_marker(void **) {
    TestPlayer *ann =
        script_fixture_run_device("1..@.1", DEVICE("effects = tile grass at nearest one"));
    assert_string_equal(player_get_tile_id(ann, 0, 0), "floor");
    assert_string_equal(player_get_tile_id(ann, 5, 0), "grass");
}

static void test_marker_on_another_level_is_ignored(void **) {
    TestPlayer *ann = script_fixture_run_device(
        "@.", DEVICE("effects = tile grass at nearest lair, teleport at lair"));
    assert_string_equal(player_get_tile_id(ann, 0, 0), "floor");
    ASSERT_POSITION(ann->hero, 0, 0);
}

static void test_from_limits_replaced_tiles(void **) {
    TestPlayer *ann =
        script_fixture_run_device("@.=", DEVICE("effects = tile grass from gate within 3"));
    assert_string_equal(player_get_tile_id(ann, 1, 0), "floor");
    assert_string_equal(player_get_tile_id(ann, 2, 0), "grass");
}

static void test_from_does_not_single_out_hidden_trap(void **) {
    TestPlayer *ann =
        script_fixture_run_device("@.}", DEVICE("effects = tile grass from floor within 3"));
    assert_int_equal(player_get_explored_tile(ann, 2, 0), player_get_explored_tile(ann, 1, 0));
}

static void test_chance_is_rolled_for_each_use(void **) {
    TestPlayer *ann = script_fixture_open("@", DEVICE("effects = add count 25%"));
    for (int i = 0; i < 200; i++)
        player_add_and_use_item(ann, "device");
    assert_in_range(player_get_level_flag(ann, "count"), 30, 70);
}

static void test_if_is_tested_for_each_member_of_group(void **) {
    TestPlayer *ann = script_fixture_run_device(
        "@.zd", DEVICE("effects = damage 3 on foes within 5 if monster dummy"));
    assert_int_equal(player_get_monster_damage(ann, 'z'), 0);
    assert_int_equal(player_get_monster_damage(ann, 'd'), 3);
}

static void test_effect_on_self_runs_once_for_many_victims(void **) {
    TestPlayer *ann = script_fixture_run_device(
        "@.zd", DEVICE("reach = beam\nrange = 5\neffects = add count, add mark on self"));
    assert_int_equal(player_get_level_flag(ann, "count"), 2);
    assert_int_equal(player_get_hero_flag(ann, "mark"), 1);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_on_self_reaches_source),
        cmocka_unit_test(test_within_is_limited_by_radius_and_walls),
        cmocka_unit_test(test_hero_groups_exclude_strangers),
        cmocka_unit_test(test_monster_groups_are_relative_to_monster),
        cmocka_unit_test(test_within_zero_aims_at_one_ally),
        cmocka_unit_test(test_at_reaches_every_marker),
        cmocka_unit_test(test_at_nearest_reaches_one_marker),
        cmocka_unit_test(test_marker_on_another_level_is_ignored),
        cmocka_unit_test(test_from_limits_replaced_tiles),
        cmocka_unit_test(test_from_does_not_single_out_hidden_trap),
        cmocka_unit_test(test_chance_is_rolled_for_each_use),
        cmocka_unit_test(test_if_is_tested_for_each_member_of_group),
        cmocka_unit_test(test_effect_on_self_runs_once_for_many_victims),
    };
    return RUN_GAME_TESTS(tests);
}
