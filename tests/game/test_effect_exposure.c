// No effect harms a hero that is paused, or on account of a stranger.
#include "script_fixture.h"

static void test_lever_harms_user_and_companions_only(void **) {
    TestPlayer *ann = script_fixture_open(
        "!@....", LEVER("damage 9 on all within 6, run hurt on all within 6, darken within 6, "
                        "message hello on all within 6") TRIGGER("hurt", "do = damage 1"));
    TestPlayer *bob = script_fixture_add_companion(ann, "bob", 2),
               *cat = script_fixture_add_stranger(ann, "cat", 3),
               *dan = script_fixture_add_companion(ann, "dan", 4);
    player_pause(dan);
    player_press_keys(ann, "a");
    assert_int_equal(player_get_damage_taken(ann), 10);
    assert_int_equal(player_get_damage_taken(bob), 10);
    assert_int_equal(player_get_damage_taken(cat) + player_get_damage_taken(dan), 0);
    assert_true(ann->hero->record.is_light_out);
    assert_false(cat->hero->record.is_light_out || dan->hero->record.is_light_out);
    assert_int_equal(player_count_texts(cat, "Hello."), 1);
}

static void test_death_explosion_spares_stranger(void **) {
    TestPlayer *ann = script_fixture_open("@x.", SUBJECT("on_death = damage 9 on foes within 2")
                                                     BOLT("damage 200"));
    TestPlayer *bob = script_fixture_add_stranger(ann, "bob", 2);
    player_add_and_use_item(ann, "device");
    assert_int_equal(player_get_damage_taken(ann), 9);
    assert_int_equal(player_get_damage_taken(bob), 0);
}

static void test_aura_spares_hero_that_has_had_no_turn(void **) {
    TestPlayer *ann = script_fixture_open(
        "@x....", SUBJECT("traits = rooted\nsight = 1\neach_turn = damage 2 on foes within 5"));
    TestPlayer *bob = script_fixture_add_stranger(ann, "bob", 5);
    player_press_keys(ann, "...");
    assert_int_equal(player_get_damage_taken(ann), 6);
    assert_int_equal(player_get_damage_taken(bob), 0);
}

static void test_kill_trigger_rewards_but_does_not_harm_paused_companion(void **) {
    TestPlayer *ann = script_fixture_open(
        ".@r", TRIGGER("bounty", "on = kill\nmonster = rat\ndo = damage 9, give key"));
    TestPlayer *bob = script_fixture_add_companion(ann, "bob", 0);
    player_pause(bob);
    player_press_keys(ann, "d");
    assert_int_equal(player_get_damage_taken(ann), 9);
    assert_int_equal(player_get_damage_taken(bob), 0);
    assert_int_equal(player_count_items(bob, "key"), 1);
}

static void test_kill_trigger_rewards_but_does_not_heal_companion_that_is_down(void **) {
    TestPlayer *ann = script_fixture_open(
        "r@.!",
        PLATE("damage 200") TRIGGER("bounty", "on = kill\nmonster = rat\ndo = heal 9, give key"));
    TestPlayer *bob = script_fixture_add_companion(ann, "bob", 2);
    player_pause(ann);
    player_press_keys(bob, "d");
    assert_true(hero_is_down(bob->hero));
    player_press_keys(ann, "a");
    assert_int_equal(bob->hero->creature.health, 0);
    assert_int_equal(player_count_items(bob, "key"), 1);
}

static void test_field_of_hero_spares_other_heroes(void **) {
    TestPlayer *ann = script_fixture_open("@..", DEVICE("effects = field fire 9 within 2"));
    TestPlayer *bob = script_fixture_add_stranger(ann, "bob", 2);
    player_add_and_use_item(ann, "device");
    player_press_keys(bob, "..");
    assert_int_equal(player_get_damage_taken(ann), 5);
    assert_int_equal(player_get_damage_taken(bob), 0);
}

static void test_field_harms_hero_only_in_its_own_turns(void **) {
    TestPlayer *ann = script_fixture_open("!@.1", LEVER("field fire 9 at one"));
    TestPlayer *bob = script_fixture_add_stranger(ann, "bob", 3);
    player_press_keys(ann, "a...");
    assert_int_equal(player_get_damage_taken(bob), 0);
    player_press_keys(bob, ".");
    assert_int_equal(player_get_damage_taken(bob), 5);
}

static void test_wall_does_not_displace_paused_hero(void **) {
    TestPlayer *ann = script_fixture_open("!@.1.", LEVER("tile wall at one"));
    TestPlayer *bob = script_fixture_add_stranger(ann, "bob", 3);
    Point position = bob->hero->creature.position;
    player_pause(bob);
    player_press_keys(ann, "a");
    assert_true(point_equal(bob->hero->creature.position, position));
    assert_true(level_get_tile(bob->hero->creature.level, position)->is_walkable);
}

static void test_stranger_cannot_be_swapped_into_fire(void **) {
    TestPlayer *ann = script_fixture_open("!@..", LEVER("field fire 9 within 1"));
    TestPlayer *bob = script_fixture_add_stranger(ann, "bob", 2);
    player_press_keys(ann, "ad");
    ASSERT_POSITION(bob->hero, 2, 0);
    ASSERT_POSITION(ann->hero, 3, 0);
}

static void test_passing_hero_does_not_cross_locked_door(void **) {
    TestPlayer *ann = script_fixture_open("!@.&.", LEVER("field fire 9 within 1"));
    script_fixture_add_stranger(ann, "bob", 2);
    player_press_keys(ann, "ad");
    ASSERT_POSITION(ann->hero, 1, 0);
}

static void test_swap_does_not_spring_trap_under_displaced_hero(void **) {
    TestPlayer *ann = script_fixture_open("@{.", "");
    TestPlayer *bob = script_fixture_add_stranger(ann, "bob", 2);
    player_press_keys(ann, "dd");
    ASSERT_POSITION(bob->hero, 1, 0);
    assert_int_equal(player_get_damage_taken(bob), 0);
}

static void test_wall_does_not_displace_stranger(void **) {
    TestPlayer *ann = script_fixture_open("!@.1.", LEVER("tile wall at one")),
               *bob = script_fixture_add_stranger(ann, "bob", 3);
    player_press_keys(ann, "a");
    ASSERT_POSITION(bob->hero, 3, 0);
}

static void test_stumble_does_not_displace_hero(void **) {
    TestPlayer *ann = script_fixture_open(".@", STATUS("flags = confused")),
               *bob = script_fixture_add_stranger(ann, "bob", 0);
    player_apply_status(ann, &ann->hero->creature, "custom", 999);
    for (int i = 0; i < 200; i++)
        player_press_keys(ann, "d");
    assert_int_equal(player_count_messages(bob, NOTE_SWAPPED), 0);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_lever_harms_user_and_companions_only),
        cmocka_unit_test(test_death_explosion_spares_stranger),
        cmocka_unit_test(test_aura_spares_hero_that_has_had_no_turn),
        cmocka_unit_test(test_kill_trigger_rewards_but_does_not_harm_paused_companion),
        cmocka_unit_test(test_kill_trigger_rewards_but_does_not_heal_companion_that_is_down),
        cmocka_unit_test(test_field_of_hero_spares_other_heroes),
        cmocka_unit_test(test_field_harms_hero_only_in_its_own_turns),
        cmocka_unit_test(test_wall_does_not_displace_paused_hero),
        cmocka_unit_test(test_stranger_cannot_be_swapped_into_fire),
        cmocka_unit_test(test_passing_hero_does_not_cross_locked_door),
        cmocka_unit_test(test_swap_does_not_spring_trap_under_displaced_hero),
        cmocka_unit_test(test_wall_does_not_displace_stranger),
        cmocka_unit_test(test_stumble_does_not_displace_hero),
    };
    return RUN_GAME_TESTS(tests);
}
