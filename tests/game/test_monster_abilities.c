// Monsters' choice of ability, cooldowns and wind-ups.
#include "script_fixture.h"

#define SLAM(keys)                                                                                 \
    SUBJECT("traits = rooted\n" keys)                                                              \
    ABILITY(                                                                                       \
        "slam",                                                                                    \
        "reach = touch\ndamage = 10\nwindup = 1\ncooldown = 9\nwarning = Up.\nannounce = Down.")

static int count_threatened_cells(TestPlayer *player) {
    return player_build_view(player)->threatened_cells.count;
}

static void test_first_usable_ability_is_preferred_to_melee(void **) {
    TestPlayer *ann = script_fixture_open(
        "@x", SUBJECT("melee.damage = 1")
                  ABILITY("finish", "reach = touch\ndamage = 30\nif = health_below 89%")
                      ABILITY("open", "reach = touch\ndamage = 10\ncooldown = 2"));
    static const int expected_damage[] = {10, 11, 12, 42};
    for (int i = 0; i < COUNT_OF(expected_damage); i++) {
        player_press_keys(ann, ".");
        assert_int_equal(player_get_damage_taken(ann), expected_damage[i]);
    }
}

static void test_cooldown_counts_rounds_even_for_fast_monster(void **) {
    TestPlayer *ann = script_fixture_open(
        "@x", SUBJECT("speed = 300") ABILITY("jab", "reach = touch\ndamage = 1\ncooldown = 2"));
    player_press_keys(ann, "......");
    assert_int_equal(player_get_damage_taken(ann), 2);
    player_press_keys(ann, ".");
    assert_int_equal(player_get_damage_taken(ann), 3);
}

static void test_use_chance_is_rolled_each_turn(void **) {
    TestPlayer *ann = script_fixture_open(
        "@x", SUBJECT("") ABILITY("jab", "reach = touch\ndamage = 1\nuse_chance = 50%"));
    for (int i = 0; i < 60; i++)
        player_press_keys(ann, ".");
    assert_in_range(player_get_damage_taken(ann), 18, 42);
}

static void test_summoner_stops_when_condition_fails(void **) {
    TestPlayer *ann = script_fixture_open(
        "@.x....", SUBJECT("traits = rooted") ABILITY(
                       "call", "reach = self\neffects = summon slug\nif = not present 2 slug"));
    player_press_keys(ann, ".....");
    assert_int_equal(game_fixture_count_monsters(ann->fixture), 3);
}

static void test_wind_up_marks_cell_one_turn_ahead(void **) {
    TestPlayer *ann = script_fixture_open(".@x", SLAM(""));
    player_press_keys(ann, ".");
    assert_int_equal(player_get_damage_taken(ann), 0);
    assert_int_equal(count_threatened_cells(ann), 1);
    assert_int_equal(ann->view.threatened_cells.items[0].x, 1);
    assert_int_equal(player_find_creature(ann, 2, 0)->alert_state, ALERT_WINDING_UP);
    assert_int_equal(player_count_texts(ann, "Up."), 1);
    player_press_keys(ann, ".");
    assert_int_equal(player_get_damage_taken(ann), 10);
    assert_int_equal(player_count_texts(ann, "Down."), 1);
    assert_int_equal(count_threatened_cells(ann), 0);
}

static void test_wind_up_can_be_dodged_at_any_speed(void **) {
    static const char *const records[] = {SLAM("speed = 50"), SLAM(""), SLAM("speed = 400")};
    for (int i = 0; i < COUNT_OF(records); i++) {
        TestPlayer *ann = script_fixture_open(".@x", records[i]);
        for (int turn = 0; turn < 2 && !count_threatened_cells(ann); turn++)
            player_press_keys(ann, ".");
        player_press_keys(ann, "a");
        assert_int_equal(player_count_texts(ann, "Down."), 1);
        assert_int_equal(player_get_damage_taken(ann), 0);
    }
}

static void test_long_wind_up_of_area_lasts_its_turns(void **) {
    TestPlayer *ann = script_fixture_open(
        "..@x.", SUBJECT("traits = rooted")
                     ABILITY("quake", "reach = around\nradius = 2\ndamage = 10\nwindup = 2"));
    player_press_keys(ann, ".a");
    assert_int_equal(count_threatened_cells(ann), 4);
    assert_int_equal(player_get_damage_taken(ann), 0);
    player_press_keys(ann, ".");
    assert_int_equal(player_get_damage_taken(ann), 10);
}

static void test_announced_bolt_hits_hero_that_steps_along_its_line(void **) {
    TestPlayer *ann = script_fixture_open(
        "@..x", SUBJECT("traits = rooted")
                    ABILITY("spear", "reach = bolt\nrange = 5\ndamage = 10\nwindup = 1"));
    player_press_keys(ann, ".d");
    assert_int_equal(player_get_damage_taken(ann), 10);
}

static void test_wind_up_is_cancelled_by_stun_silence_push_and_death(void **) {
#define INTERRUPTION(effects)                                                                      \
    SUBJECT("")                                                                                    \
    ABILITY("slam", "reach = around\nradius = 3\ndamage = 10\nwindup = 1\nif = not flag count")    \
    STATUS("flags = silenced") BOLT("set count, " effects)
    static const char *const records[] = {INTERRUPTION("apply stun 1"),
                                          INTERRUPTION("apply custom 1"), INTERRUPTION("push"),
                                          INTERRUPTION("damage 200")};
    for (int i = 0; i < COUNT_OF(records); i++) {
        TestPlayer *ann = script_fixture_open("@x.", records[i]);
        player_press_keys(ann, ".");
        assert_true(count_threatened_cells(ann) > 0);
        player_add_and_use_item(ann, "device");
        assert_int_equal(count_threatened_cells(ann), 0);
        player_press_keys(ann, "..");
        assert_int_equal(player_get_damage_taken(ann), 0);
    }
}

static const char quake[] = SUBJECT("traits = rooted")
    ABILITY("quake", "reach = around\nradius = 1\ndamage = 10\nwindup = 1\ncooldown = 9");

// Ann and `bob` are on either side of the monster, which has begun its wind-up.
static void begin_shared_wind_up(TestPlayer *ann, TestPlayer *bob) {
    player_press_keys(ann, ".");
    player_press_keys(bob, ".");
    assert_true(count_threatened_cells(bob) > 0);
}

static void test_wind_up_waits_for_every_member_of_party(void **) {
    TestPlayer *ann = script_fixture_open(".@x..", quake),
               *bob = script_fixture_add_companion(ann, "bob", 3);
    begin_shared_wind_up(ann, bob);
    player_press_keys(ann, "..");
    game_fixture_advance_time(ann->fixture, 5000);
    assert_int_equal(player_get_damage_taken(ann) + player_get_damage_taken(bob), 0);
    player_press_keys(bob, "d");
    assert_int_equal(player_get_damage_taken(ann), 10);
    assert_int_equal(player_get_damage_taken(bob), 0);
}

static void test_wind_up_spares_hero_that_misses_timeout_of_stranger(void **) {
    TestPlayer *ann = script_fixture_open(".@x..", quake),
               *bob = script_fixture_add_stranger(ann, "bob", 3);
    begin_shared_wind_up(ann, bob);
    player_press_keys(ann, ".");
    game_fixture_advance_time(ann->fixture, DEFAULT_TURN_TIMEOUT_MS);
    assert_int_equal(player_get_damage_taken(ann), 10);
    assert_int_equal(player_get_damage_taken(bob), 0);
}

static void test_stranger_cannot_be_swapped_into_marked_cell(void **) {
    TestPlayer *ann = script_fixture_open("..@x", quake),
               *bob = script_fixture_add_stranger(ann, "bob", 1);
    begin_shared_wind_up(ann, bob);
    player_press_keys(bob, ".");
    player_press_keys(ann, "a");
    ASSERT_POSITION(bob->hero, 1, 0);
    assert_int_equal(player_get_damage_taken(bob), 0);
}

static void test_unseen_wind_up_shows_only_visible_cells(void **) {
    TestPlayer *ann = script_fixture_open(
        "@....x", SUBJECT("traits = rooted, darksight") ABILITY(
                      "ray", "reach = beam\nrange = 5\ndamage = 10\nwindup = 1\nwarning = Up."));
    player_press_keys(ann, "L");
    assert_int_equal(count_threatened_cells(ann), 3);
    assert_int_equal(ann->view.creatures.count, 0);
    assert_int_equal(player_count_texts(ann, "Up."), 0);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_first_usable_ability_is_preferred_to_melee),
        cmocka_unit_test(test_cooldown_counts_rounds_even_for_fast_monster),
        cmocka_unit_test(test_use_chance_is_rolled_each_turn),
        cmocka_unit_test(test_summoner_stops_when_condition_fails),
        cmocka_unit_test(test_wind_up_marks_cell_one_turn_ahead),
        cmocka_unit_test(test_wind_up_can_be_dodged_at_any_speed),
        cmocka_unit_test(test_long_wind_up_of_area_lasts_its_turns),
        cmocka_unit_test(test_announced_bolt_hits_hero_that_steps_along_its_line),
        cmocka_unit_test(test_wind_up_is_cancelled_by_stun_silence_push_and_death),
        cmocka_unit_test(test_wind_up_waits_for_every_member_of_party),
        cmocka_unit_test(test_wind_up_spares_hero_that_misses_timeout_of_stranger),
        cmocka_unit_test(test_stranger_cannot_be_swapped_into_marked_cell),
        cmocka_unit_test(test_unseen_wind_up_shows_only_visible_cells),
    };
    return RUN_GAME_TESTS(tests);
}
