// Monsters' phases and event lists.
#include "script_fixture.h"

#include "game/rules/level_transfer.h"

static const char phased_boss[] = SUBJECT(
    "traits = boss\nmelee.damage = 1") "[phase.subject.angry]\nif = health_below 70%\ndo = add "
                                       "count\nannounce = Angry.\nspeed = 200\nbonus.melee = 2\n"
                                       "[phase.subject.stony]\nif = health_below 40%\ndo = add "
                                       "count 10\ntraits = rooted\nresists = 50% all\n" DEVICE(
                                           "effects = damage 35 on foes within 5");

static void test_phases_begin_once_and_in_order(void **) {
    TestPlayer *ann = script_fixture_run_device("@x", phased_boss);
    assert_int_equal(player_get_level_flag(ann, "count"), 1);
    assert_int_equal(player_count_texts(ann, "Angry."), 1);
    assert_int_equal(player_get_damage_taken(ann), 2 * 3);
    player_add_and_use_item(ann, "device");
    assert_int_equal(player_get_level_flag(ann, "count"), 11);
    assert_true(creature_has_trait(&player_find_monster(ann, 'x')->creature, TRAIT_ROOTED));
    player_press_keys(ann, "d");
    assert_int_equal(player_get_monster_damage(ann, 'x'), 70 + 2);
    assert_int_equal(player_get_level_flag(ann, "count"), 11);
}

static void test_one_blow_can_pass_several_phases(void **) {
    TestPlayer *ann = script_fixture_open("@x", phased_boss);
    player_find_monster(ann, 'x')->creature.health = 70;
    player_add_and_use_item(ann, "device");
    assert_int_equal(player_get_level_flag(ann, "count"), 11);
}

static void test_abandoned_boss_returns_to_first_phase(void **) {
    TestPlayer *ann = script_fixture_run_device("..............@x\n>...............", phased_boss);
    Monster *boss = player_find_monster(ann, 'x');
    assert_non_null(boss->phase);
    level_transfer_enter(ann->fixture->game, ann->hero, boss->creature.level, (Point){0, 1});
    player_press_keys(ann, "..");
    assert_null(boss->phase);
    assert_int_equal(player_get_monster_damage(ann, 'x'), 0);
}

static void test_each_turn_runs_once_a_round_on_monster(void **) {
    TestPlayer *ann = script_fixture_open("@x", SUBJECT("speed = 300\neach_turn = damage 2"));
    player_press_keys(ann, "...");
    assert_int_equal(player_get_monster_damage(ann, 'x'), 6);
    assert_int_equal(player_get_damage_taken(ann), 0);
}

static void test_on_alert_runs_once_on_noticed_hero(void **) {
    TestPlayer *ann =
        script_fixture_open("@.......x", SUBJECT("traits = rooted\non_alert = add mark"));
    player_press_keys(ann, "d");
    assert_int_equal(player_get_hero_flag(ann, "mark"), 0);
    player_press_keys(ann, "d..");
    assert_int_equal(player_get_hero_flag(ann, "mark"), 1);
    player_pause(ann);
    player_press_keys(ann, "..");
    assert_int_equal(player_get_hero_flag(ann, "mark"), 1);
}

static void test_on_alert_runs_for_monster_that_noise_has_woken(void **) {
    TestPlayer *ann =
        script_fixture_run_device("@..x", SUBJECT("traits = rooted, sleeper\non_alert = add mark")
                                              DEVICE("effects = noise 5"));
    player_press_keys(ann, "..");
    assert_int_equal(player_get_hero_flag(ann, "mark"), 1);
}

static void test_on_hurt_targets_attacker(void **) {
    TestPlayer *ann = script_fixture_open("@x", SUBJECT("on_hurt = damage 3, heal 1 on self"));
    player_press_keys(ann, ".d");
    assert_int_equal(player_get_damage_taken(ann), 3);
    assert_int_equal(player_get_monster_damage(ann, 'x'), 3);
}

static void test_on_noise_runs_for_each_noise_in_range(void **) {
    TestPlayer *ann = script_fixture_run_device(
        "@#x", SUBJECT("on_noise = add count") DEVICE("effects = noise 2, noise 1, noise 5"));
    assert_int_equal(player_get_level_flag(ann, "count"), 2);
}

static void test_on_death_runs_in_cell_of_monster(void **) {
    TestPlayer *ann = script_fixture_run_device(
        "@..x", SUBJECT("on_death = set mark, drop key, summon slug") BOLT("damage 200"));
    assert_int_equal(player_get_hero_flag(ann, "mark"), 1);
    assert_string_equal(player_get_explored_item(ann, 3, 0), "key");
    ASSERT_POSITION(player_find_monster(ann, 'z'), 3, 0);
}

static void test_on_death_without_killer_has_no_target(void **) {
    TestPlayer *ann = script_fixture_open(
        "@.!x", SUBJECT("on_death = damage 5, give key, set mark, set count") PLATE("damage 200"));
    player_press_keys(ann, ".");
    assert_int_equal(player_get_level_flag(ann, "count"), 1);
    assert_int_equal(player_get_damage_taken(ann) + player_count_items(ann, "key") +
                         player_get_hero_flag(ann, "mark"),
                     0);
}

static void test_boss_that_respawned_early_cannot_be_farmed(void **) {
    TestPlayer *ann = script_fixture_open(
        "@x", SUBJECT("traits = boss\non_death = drop key, give key, experience 9, set count")
                  BOLT("damage 200"));
    player_find_monster(ann, 'x')->is_early_respawn = true;
    player_add_and_use_item(ann, "device");
    assert_int_equal(player_get_level_flag(ann, "count"), 1);
    assert_int_equal(player_count_ground_items(ann, "key") + player_count_items(ann, "key") +
                         ann->hero->record.experience,
                     0);
}

static void test_on_death_without_killer_targets_credited_hero(void **) {
#define VICTIM SUBJECT("on_death = message hello")
    static const char *const cases[][2] = {
        {"@.x", VICTIM STATUS("each_turn = damage 40") BOLT("damage 1, apply custom 9")},
        {"@.x", VICTIM BOLT("damage 90, field fire, apply custom 9") STATUS("flags = rooted")},
        {"@.!.x", VICTIM BOLT("damage 1") PLATE("damage 200")},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        TestPlayer *ann = script_fixture_run_device(cases[i][0], cases[i][1]);
        player_press_keys(ann, "....");
        assert_null(player_find_monster(ann, 'x'));
        assert_int_equal(player_count_texts(ann, "Hello."), 1);
    }
}

static void test_monster_leaves_hazard_only_for_cell_as_close_to_target(void **) {
    static const char records[] = SUBJECT("melee.damage = 1") BOLT("field fire");
    TestPlayer *ann = script_fixture_run_device("@x.\n#..", records);
    ASSERT_POSITION(player_find_monster(ann, 'x'), 1, 1);
    assert_int_equal(player_get_monster_damage(ann, 'x'), 0);

    ann = script_fixture_run_device("@x.\n##.", records);
    ASSERT_POSITION(player_find_monster(ann, 'x'), 1, 0);
    assert_int_equal(player_get_damage_taken(ann), 1);
}

static void test_monster_that_creates_hazard_each_turn_still_attacks(void **) {
    TestPlayer *ann = script_fixture_open(
        ".x.\n.@.\n...", SUBJECT("melee.damage = 1\neach_turn = field fire\nresists = 100% fire"));
    player_press_keys(ann, ".....");
    assert_int_equal(player_get_damage_taken(ann), 3);
    assert_int_equal(player_get_monster_damage(ann, 'x'), 0);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_phases_begin_once_and_in_order),
        cmocka_unit_test(test_one_blow_can_pass_several_phases),
        cmocka_unit_test(test_abandoned_boss_returns_to_first_phase),
        cmocka_unit_test(test_each_turn_runs_once_a_round_on_monster),
        cmocka_unit_test(test_on_alert_runs_once_on_noticed_hero),
        cmocka_unit_test(test_on_alert_runs_for_monster_that_noise_has_woken),
        cmocka_unit_test(test_on_hurt_targets_attacker),
        cmocka_unit_test(test_on_noise_runs_for_each_noise_in_range),
        cmocka_unit_test(test_on_death_runs_in_cell_of_monster),
        cmocka_unit_test(test_on_death_without_killer_has_no_target),
        cmocka_unit_test(test_boss_that_respawned_early_cannot_be_farmed),
        cmocka_unit_test(test_on_death_without_killer_targets_credited_hero),
        cmocka_unit_test(test_monster_leaves_hazard_only_for_cell_as_close_to_target),
        cmocka_unit_test(test_monster_that_creates_hazard_each_turn_still_attacks),
    };
    return RUN_GAME_TESTS(tests);
}
