// Effects that start further effects, or that defeat or move a creature midway.
#include "script_fixture.h"

#include "game/rules/effect_executor.h"

static void test_plates_that_teleport_to_each_other_are_cut_off(void **) {
    TestPlayer *ann = script_fixture_open(
        "@1#2", TRIGGER("there", "on = enter\nmarker = one\ndo = add count, teleport at two")
                    TRIGGER("back", "on = enter\nmarker = two\ndo = add count, teleport at one"));
    player_press_keys(ann, "d");
    assert_int_equal(player_get_level_flag(ann, "count"), EFFECT_MAX_DEPTH);
    assert_int_equal(player_count_messages(ann, NOTE_EFFECT_LOOP), 1);
}

static void test_branching_chain_is_cut_off_by_list_count(void **) {
    TestPlayer *ann = script_fixture_open(
        "@",
        DEVICE("effects = run a, run a, run a, run a, run a, run a, run a, run a") TRIGGER(
            "a", "do = run b, run b, run b, run b, run b, run b, run b, run b, add count")
            TRIGGER("b", "do = run c, run c, run c, run c, run c, run c, run c, run c, add count")
                TRIGGER("c", "do = add count"));
    // The device's own list is the first, and each use has a new budget.
    for (int i = 1; i <= 2; i++) {
        player_add_and_use_item(ann, "device");
        assert_int_equal(player_get_level_flag(ann, "count"), i * (EFFECT_MAX_CHAINED_LISTS - 1));
        assert_int_equal(player_count_messages(ann, NOTE_EFFECT_LOOP), i);
    }
}

static void test_levels_that_teleport_to_each_other_are_cut_off(void **) {
    TestPlayer *ann = script_fixture_open(
        "@>.1\nend\nlevel|2|Below\n<2",
        TRIGGER("down", "on = arrive\nmarker = one\nif = flag mark\ndo = teleport to below")
            TRIGGER("up", "on = arrive\nmarker = two\ndo = set mark, teleport to above"));
    player_press_keys(ann, "d>");
    assert_int_equal(player_count_messages(ann, NOTE_EFFECT_LOOP), 1);
}

static void test_monster_that_hurts_itself_when_hurt_is_cut_off(void **) {
    TestPlayer *ann = script_fixture_open("@x", SUBJECT("on_hurt = damage 1 on self"));
    player_press_keys(ann, "d");
    assert_int_equal(player_count_messages(ann, NOTE_EFFECT_LOOP), 1);
}

static void test_effects_stop_when_hero_dies(void **) {
    TestPlayer *ann = script_fixture_open(
        "@!", PLATE("damage 200, damage 5, run more") TRIGGER(
                  "more", "do = damage 9, apply poison 5, damage 3 on all within 5, add count"));
    player_press_keys(ann, "d");
    assert_int_equal(ann->death_count, 1);
    assert_int_equal(player_get_damage_taken(ann), 0);
    assert_int_equal(ann->hero->creature.statuses.count, 0);
    assert_int_equal(player_get_level_flag(ann, "count"), 1);
}

static void test_user_that_dies_midway_gets_no_further_effects(void **) {
    TestPlayer *ann = script_fixture_run_device(
        "@.x", SUBJECT("on_hurt = damage 200") BOLT("damage 1, apply poison 5 on self"));
    assert_int_equal(ann->death_count, 1);
    assert_int_equal(ann->hero->creature.statuses.count, 0);
}

static void test_explosions_chain_and_each_monster_dies_once(void **) {
    TestPlayer *ann = script_fixture_run_device(
        "@..xxxx",
        SUBJECT(
            "traits = rooted\nexperience = 2\non_death = add count, damage 200 on allies within 2")
            BOLT("damage 200"));
    assert_int_equal(game_fixture_count_monsters(ann->fixture), 0);
    assert_int_equal(player_get_level_flag(ann, "count"), 4);
    assert_int_equal(ann->hero->record.experience, 2);
}

static void test_fast_monster_that_dies_on_tile_stops_acting(void **) {
    TestPlayer *ann =
        script_fixture_open("@.!x", SUBJECT("speed = 400\nmelee.damage = 1\neach_turn = add count")
                                        PLATE("damage 200"));
    player_press_keys(ann, "..");
    assert_null(player_find_monster(ann, 'x'));
    assert_int_equal(player_get_damage_taken(ann) + player_get_level_flag(ann, "count"), 0);
    assert_int_equal(ann->hero->turn.pursuers.count, 0);
}

static void test_monster_that_kills_itself_with_ability_stops_acting(void **) {
    TestPlayer *ann = script_fixture_open(
        "@x", SUBJECT("speed = 400\nmelee.effects = damage 3, damage 200 on self, heal 5 on self"));
    player_press_keys(ann, ".");
    assert_null(player_find_monster(ann, 'x'));
    assert_int_equal(player_get_damage_taken(ann), 3);
}

static void test_hero_sent_away_in_mid_round_is_spared_by_later_monsters(void **) {
    TestPlayer *ann = script_fixture_open("x@O", SUBJECT("melee.effects = teleport to below"));
    player_press_keys(ann, ".");
    assert_int_equal(ann->hero->record.depth, 99);
    assert_int_equal(player_get_damage_taken(ann), 0);
}

static void test_status_that_kills_bearer_stops_later_statuses(void **) {
    TestPlayer *ann =
        script_fixture_run_device("@", STATUS("each_turn = damage 200\non_end = add count")
                                           DEVICE("effects = apply custom 1, apply poison 9"));
    assert_int_equal(ann->death_count, 1);
    assert_int_equal(player_get_damage_taken(ann) + player_get_level_flag(ann, "count"), 0);
}

static void test_status_that_cures_itself_does_not_run_end_effects(void **) {
    TestPlayer *ann =
        script_fixture_run_device("@", STATUS("each_turn = cure custom\non_end = add count")
                                           DEVICE("effects = apply custom 1"));
    assert_int_equal(ann->hero->creature.statuses.count + player_get_level_flag(ann, "count"), 0);
}

static void test_tile_effects_at_level_edge_stay_inside(void **) {
    TestPlayer *ann =
        script_fixture_run_device("@", DEVICE("effects = tile grass within 3, field fire within 3, "
                                              "reveal within 3, darken within 3"));
    assert_string_equal(player_get_tile_id(ann, 0, 0), "grass");
    assert_string_equal(player_get_tile_id(ann, -1, 0), "wall");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_plates_that_teleport_to_each_other_are_cut_off),
        cmocka_unit_test(test_branching_chain_is_cut_off_by_list_count),
        cmocka_unit_test(test_levels_that_teleport_to_each_other_are_cut_off),
        cmocka_unit_test(test_monster_that_hurts_itself_when_hurt_is_cut_off),
        cmocka_unit_test(test_effects_stop_when_hero_dies),
        cmocka_unit_test(test_user_that_dies_midway_gets_no_further_effects),
        cmocka_unit_test(test_explosions_chain_and_each_monster_dies_once),
        cmocka_unit_test(test_fast_monster_that_dies_on_tile_stops_acting),
        cmocka_unit_test(test_monster_that_kills_itself_with_ability_stops_acting),
        cmocka_unit_test(test_hero_sent_away_in_mid_round_is_spared_by_later_monsters),
        cmocka_unit_test(test_status_that_kills_bearer_stops_later_statuses),
        cmocka_unit_test(test_status_that_cures_itself_does_not_run_end_effects),
        cmocka_unit_test(test_tile_effects_at_level_edge_stay_inside),
    };
    return RUN_GAME_TESTS(tests);
}
