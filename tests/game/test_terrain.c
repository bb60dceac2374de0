// Locks, levers, plates, traps, containers and lights.
#include "script_fixture.h"

static void test_locked_door_needs_and_spends_key(void **) {
    TestPlayer *ann = script_fixture_open("@&.", "");
    player_press_keys(ann, "d");
    assert_int_equal(player_count_messages(ann, NOTE_LOCKED), 1);
    assert_string_equal(player_get_tile_id(ann, 1, 0), "locked_door");
    player_add_item(ann, "key", 2);
    player_press_keys(ann, "dd");
    ASSERT_POSITION(ann->hero, 1, 0);
    assert_int_equal(player_count_items(ann, "key"), 1);
}

static void test_lock_may_keep_key(void **) {
    TestPlayer *ann =
        script_fixture_open("@!.", TILE("opens_to = open_door\nkey = key\nkeeps_key = yes"));
    player_add_item(ann, "key", 1);
    player_press_keys(ann, "d");
    assert_string_equal(player_get_tile_id(ann, 1, 0), "open_door");
    assert_int_equal(player_count_items(ann, "key"), 1);
}

static void test_exploring_spends_no_key(void **) {
    TestPlayer *ann = script_fixture_open("@.&...", "");
    player_add_item(ann, "key", 1);
    player_press_keys(ann, "o");
    assert_string_equal(player_get_tile_id(ann, 2, 0), "locked_door");
}

static void test_monster_cannot_open_locked_door(void **) {
    TestPlayer *ann = script_fixture_run_device("@&g", DEVICE("effects = noise 5"));
    player_press_keys(ann, "....");
    assert_string_equal(player_get_tile_id(ann, 1, 0), "locked_door");
}

static void test_lever_opens_gate_and_costs_turn(void **) {
    TestPlayer *ann = script_fixture_open("!@3.\nlegend|3|tile|gate\nlegend|3|marker|gate",
                                          LEVER("tile floor at gate"));
    player_apply_status(ann, &ann->hero->creature, "ward", 9);
    player_press_keys(ann, "d");
    assert_int_equal(get_status_turns(&ann->hero->creature, "ward"), 9);
    player_press_keys(ann, "a");
    assert_int_equal(get_status_turns(&ann->hero->creature, "ward"), 8);
    player_press_keys(ann, "d");
    ASSERT_POSITION(ann->hero, 2, 0);
}

static void test_plate_acts_on_each_creature_that_enters(void **) {
    TestPlayer *ann = script_fixture_open("@!.!w", PLATE("add count, damage 2"));
    player_press_keys(ann, "d");
    assert_int_equal(player_get_level_flag(ann, "count"), 2);
    assert_int_equal(player_get_monster_damage(ann, 'w'), 2);
    assert_int_equal(player_get_damage_taken(ann), 2);
}

static void test_container_yields_contents_once(void **) {
    TestPlayer *ann = script_fixture_open("@!", TILE("opens_to = gate\non_bump = drop 2 antidote"));
    player_press_keys(ann, "ddg");
    assert_int_equal(player_count_items(ann, "antidote"), 2);
    assert_int_equal(player_count_ground_items(ann, "antidote"), 0);
}

static void test_hidden_trap_is_floor_until_sprung(void **) {
    TestPlayer *ann = script_fixture_open("@}.", "");
    assert_int_equal(player_get_explored_tile(ann, 1, 0), '.');
    player_press_keys(ann, "d");
    assert_int_equal(player_get_damage_taken(ann), 7);
    assert_int_equal(player_get_explored_tile(ann, 1, 0), '{');
}

static void test_hidden_trap_may_have_its_own_effects(void **) {
    TestPlayer *ann = script_fixture_open(
        "@!", TILE("walkable = yes\nseems = floor\nfound_as = grass\non_enter = damage 3"));
    player_press_keys(ann, "dad");
    assert_int_equal(player_get_damage_taken(ann), 3);
}

static void test_waiting_finds_adjacent_trap_but_no_secret_door(void **) {
    TestPlayer *ann = script_fixture_open("?@}}", "");
    player_press_keys(ann, ".");
    assert_string_equal(player_get_tile_id(ann, 0, 0), "secret_door");
    assert_string_equal(player_get_tile_id(ann, 2, 0), "spikes");
    assert_string_equal(player_get_tile_id(ann, 3, 0), "hidden_spikes");
}

static void test_monster_does_not_reveal_hidden_trap(void **) {
    TestPlayer *ann = script_fixture_open(
        "@.!}w", TILE("walkable = yes\nseems = floor\nfound_as = spikes\non_enter = damage 3"));
    player_press_keys(ann, "...");
    ASSERT_POSITION(player_find_monster(ann, 'w'), 1, 0);
    assert_int_equal(player_get_monster_damage(ann, 'w'), 0);
    assert_int_equal(player_count_messages(ann, NOTE_REVEALED), 0);
}

static void test_trap_sprung_out_of_sight_stays_floor_in_memory(void **) {
    TestPlayer *ann = script_fixture_open("@....}.", ""),
               *bob = script_fixture_add_stranger(ann, "bob", 6);
    player_press_keys(ann, "L");
    player_press_keys(bob, "La");
    assert_string_equal(player_get_tile_id(ann, 5, 0), "spikes");
    assert_int_equal(player_get_explored_tile(ann, 5, 0), '.');
    assert_int_equal(player_count_messages(ann, NOTE_REVEALED), 0);
}

static void test_travel_avoids_known_trap_only(void **) {
    Command travel = {COMMAND_TRAVEL, .cell = {4, 0}};
    TestPlayer *ann = script_fixture_open("@.{..\n##.##", "");
    player_run_command(ann, travel);
    ASSERT_POSITION(ann->hero, 4, 0);
    assert_int_equal(player_get_damage_taken(ann), 0);

    ann = script_fixture_open("@.{..", "");
    player_run_command(ann, travel);
    ASSERT_POSITION(ann->hero, 1, 0);
    assert_int_equal(player_count_messages(ann, NOTE_HAZARD_AHEAD), 1);

    ann = script_fixture_open("@.}..\n##.##", "");
    player_run_command(ann, travel);
    ASSERT_POSITION(ann->hero, 2, 0);
    assert_int_equal(player_get_damage_taken(ann), 7);
}

static void test_changed_tile_changes_light(void **) {
    TestPlayer *ann = script_fixture_open(
        "!@.........1",
        LEVER("run toggle") TRIGGER(
            "toggle",
            "if = flag count\ndo = tile floor at one\nelse = tile brazier at one, set count"));
    player_press_keys(ann, "a");
    assert_int_equal(player_get_visibility(ann, 9, 0), VISIBILITY_CLEAR);
    player_press_keys(ann, "a");
    assert_int_equal(player_get_visibility(ann, 9, 0), VISIBILITY_NONE);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_locked_door_needs_and_spends_key),
        cmocka_unit_test(test_lock_may_keep_key),
        cmocka_unit_test(test_exploring_spends_no_key),
        cmocka_unit_test(test_monster_cannot_open_locked_door),
        cmocka_unit_test(test_lever_opens_gate_and_costs_turn),
        cmocka_unit_test(test_plate_acts_on_each_creature_that_enters),
        cmocka_unit_test(test_container_yields_contents_once),
        cmocka_unit_test(test_hidden_trap_is_floor_until_sprung),
        cmocka_unit_test(test_hidden_trap_may_have_its_own_effects),
        cmocka_unit_test(test_waiting_finds_adjacent_trap_but_no_secret_door),
        cmocka_unit_test(test_monster_does_not_reveal_hidden_trap),
        cmocka_unit_test(test_trap_sprung_out_of_sight_stays_floor_in_memory),
        cmocka_unit_test(test_travel_avoids_known_trap_only),
        cmocka_unit_test(test_changed_tile_changes_light),
    };
    return RUN_GAME_TESTS(tests);
}
