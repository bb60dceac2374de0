// Fire, smoke and gas.
#include "script_fixture.h"

#define GAS(keys) "[field.gas]\nname = gas\nglyph = %\n" keys "\n"

static void test_smoke_blocks_sight_both_ways_until_it_ends(void **) {
    TestPlayer *ann = script_fixture_run_device("@.1.a", DEVICE("effects = field smoke at one"));
    assert_int_equal(player_get_visibility(ann, 2, 0), VISIBILITY_CLEAR);
    assert_int_equal(player_get_visibility(ann, 3, 0), VISIBILITY_NONE);
    player_press_keys(ann, "..");
    assert_int_equal(player_get_damage_taken(ann), 0);
    assert_non_null(player_find_creature(ann, 4, 0));
    player_press_keys(ann, "..");
    assert_true(player_get_damage_taken(ann) > 0);
}

static void test_fire_spreads_one_cell_a_turn_through_fuel(void **) {
    TestPlayer *ann = script_fixture_run_device("@.1///./", DEVICE("effects = field fire at one"));
    assert_string_equal(player_get_field_id(ann, 3, 0), "fire");
    assert_string_equal(player_get_field_id(ann, 4, 0), "");
    player_press_keys(ann, "......");
    assert_string_equal(player_get_tile_id(ann, 5, 0), "floor");
    assert_string_equal(player_get_tile_id(ann, 7, 0), "straw");
    assert_int_equal(ann->hero->creature.level->field_count, 0);
}

static void test_gas_drifts_its_steps_and_not_through_doors(void **) {
    TestPlayer *ann = script_fixture_run_device(
        "@....1+.", GAS("turns = 9\nspread = 2") DEVICE("effects = field gas at one"));
    player_press_keys(ann, "....");
    assert_string_equal(player_get_field_id(ann, 3, 0), "gas");
    assert_int_equal(ann->hero->creature.level->field_count, 3);
    player_press_keys(ann, ".....");
    assert_int_equal(ann->hero->creature.level->field_count, 0);
}

static void test_spread_chance_slows_drift(void **) {
    TestPlayer *ann = script_fixture_run_device("@......1......",
                                                GAS("turns = 99\nspread = 6\nspread_chance = 20%")
                                                    DEVICE("effects = field gas at one"));
    player_press_keys(ann, "......");
    assert_in_range(ann->hero->creature.level->field_count, 1, 8);
}

static void test_fire_ignites_flammable_gas(void **) {
    TestPlayer *ann = script_fixture_run_device(
        "@.2.1.", GAS("turns = 99\nflammable = yes")
                      DEVICE("effects = field gas within 1 at one, field fire at two"));
    player_press_keys(ann, "..");
    assert_string_equal(player_get_field_id(ann, 5, 0), "fire");
}

static void test_field_leaves_its_successor(void **) {
    TestPlayer *ann = script_fixture_run_device("@.1", GAS("turns = 1\nleaves = smoke")
                                                           DEVICE("effects = field gas at one"));
    assert_string_equal(player_get_field_id(ann, 2, 0), "smoke");
}

static void test_field_kill_is_credited_to_its_maker(void **) {
    TestPlayer *ann = script_fixture_run_device("@..r", BOLT("field fire"));
    assert_null(player_find_monster(ann, 'r'));
    assert_int_equal(ann->hero->record.experience, 20);
}

static void test_field_harms_and_wakes_sleeping_monster(void **) {
    TestPlayer *ann = script_fixture_open("!@#1s", LEVER("field fire within 1 at one"));
    player_press_keys(ann, "a");
    assert_int_equal(player_get_monster_damage(ann, 's'), 5);
    assert_false(player_find_monster(ann, 's')->is_asleep);
}

static void test_field_ages_only_in_rounds_of_nearest_hero(void **) {
    TestPlayer *ann = script_fixture_open("@.1.....", DEVICE("effects = field smoke at one")),
               *bob = script_fixture_add_stranger(ann, "bob", 7);
    player_add_and_use_item(ann, "device");
    player_press_keys(bob, ".....");
    game_fixture_advance_time(ann->fixture, 5000);
    assert_string_equal(player_get_field_id(ann, 2, 0), "smoke");
    player_press_keys(ann, "..");
    assert_string_equal(player_get_field_id(ann, 2, 0), "");
}

static void test_view_has_only_visible_fields(void **) {
    TestPlayer *ann = script_fixture_run_device("1.@#1", DEVICE("effects = field fire at one"));
    assert_int_equal(player_build_view(ann)->fields.count, 1);
    assert_int_equal(ann->view.fields.items[0].position.x, 0);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_smoke_blocks_sight_both_ways_until_it_ends),
        cmocka_unit_test(test_fire_spreads_one_cell_a_turn_through_fuel),
        cmocka_unit_test(test_gas_drifts_its_steps_and_not_through_doors),
        cmocka_unit_test(test_spread_chance_slows_drift),
        cmocka_unit_test(test_fire_ignites_flammable_gas),
        cmocka_unit_test(test_field_leaves_its_successor),
        cmocka_unit_test(test_field_kill_is_credited_to_its_maker),
        cmocka_unit_test(test_field_harms_and_wakes_sleeping_monster),
        cmocka_unit_test(test_field_ages_only_in_rounds_of_nearest_hero),
        cmocka_unit_test(test_view_has_only_visible_fields),
    };
    return RUN_GAME_TESTS(tests);
}
