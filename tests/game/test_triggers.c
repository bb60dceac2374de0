// Triggers, flags, and the conditions and effects of dialogue and quests.
#include "script_fixture.h"

static void test_enter_trigger_fires_on_its_marker(void **) {
    TestPlayer *ann =
        script_fixture_open("@12", TRIGGER("step", "on = enter\nmarker = one\ndo = add count"));
    player_press_keys(ann, "d.da");
    assert_int_equal(player_get_level_flag(ann, "count"), 2);
}

static void test_bump_trigger_runs_else_until_condition_holds(void **) {
    TestPlayer *ann =
        script_fixture_open("@3\nlegend|3|tile|gate\nlegend|3|marker|altar",
                            TRIGGER("offer", "on = bump\nmarker = altar\nif = has key\ndo = take "
                                             "key, tile floor\nelse = message hello"));
    player_press_keys(ann, "d");
    assert_int_equal(player_count_texts(ann, "Hello."), 1);
    player_add_item(ann, "key", 1);
    player_press_keys(ann, "dd");
    ASSERT_POSITION(ann->hero, 1, 0);
    assert_int_equal(player_count_items(ann, "key"), 0);
}

static void test_arrive_trigger_fires_on_levels_with_its_marker(void **) {
    TestPlayer *ann =
        script_fixture_open("@>", TRIGGER("any", "on = arrive\ndo = add mark") TRIGGER(
                                      "lair", "on = arrive\nmarker = lair\ndo = add mark 10"));
    assert_int_equal(player_get_hero_flag(ann, "mark"), 1);
    player_press_keys(ann, "d>");
    assert_int_equal(player_get_hero_flag(ann, "mark"), 12);
    GameFixture *fixture = ann->fixture;
    player_disconnect(ann);
    game_fixture_advance_time(fixture, 1000);
    assert_int_equal(player_get_hero_flag(game_fixture_add_player(fixture, "ann"), "mark"), 12);
}

static void test_kill_trigger_fires_for_each_credited_hero(void **) {
    TestPlayer *ann =
        script_fixture_open("r@..", TRIGGER("bounty", "on = kill\nmonster = rat\ndo = set mark"));
    TestPlayer *bob = script_fixture_add_companion(ann, "bob", 2),
               *cat = script_fixture_add_stranger(ann, "cat", 3);
    player_press_keys(ann, "a");
    assert_int_equal(player_get_hero_flag(ann, "mark") + player_get_hero_flag(bob, "mark"), 2);
    assert_int_equal(player_get_hero_flag(cat, "mark"), 0);
}

static int count_firings_for_two_heroes(const char *record_text) {
    TestPlayer *ann = script_fixture_open("@1.", record_text),
               *bob = script_fixture_add_stranger(ann, "bob", 2);
    player_press_keys(ann, "dada");
    player_press_keys(bob, "adad");
    return player_get_level_flag(ann, "count");
}

static void test_once_has_hero_or_level_scope(void **) {
    assert_int_equal(count_firings_for_two_heroes(
                         TRIGGER("step", "on = enter\nmarker = one\ndo = add count\nonce = hero")),
                     2);
    assert_int_equal(count_firings_for_two_heroes(
                         TRIGGER("step", "on = enter\nmarker = one\ndo = add count\nonce = level")),
                     1);
}

static void test_hero_flag_travels_and_level_flag_stays(void **) {
    TestPlayer *ann = script_fixture_run_device("@>", DEVICE("effects = set mark, set count"));
    player_press_keys(ann, "d>");
    assert_int_equal(player_get_hero_flag(ann, "mark"), 1);
    assert_int_equal(player_get_level_flag(ann, "count"), 0);
    player_press_keys(ann, "<");
    assert_int_equal(player_get_level_flag(ann, "count"), 1);
}

static const char village[] = "@3\nlegend|3|person|elder";

static int count_choices(TestPlayer *player) {
    return player_build_view(player)->dialogue.choices.count;
}

static void test_topic_has_conditions_and_effects(void **) {
    TestPlayer *ann =
        script_fixture_open(village, "[topic.elder.bribe]\nask = Bribe?\nreply = Yes.\nif = has 5 "
                                     "gold\ndo = take 5 gold, give key\n");
    player_press_keys(ann, "d");
    int base_count = count_choices(ann);
    player_add_item(ann, "gold", 7);
    assert_int_equal(count_choices(ann), base_count + 1);
    player_choose_option(ann, base_count - 1);
    assert_int_equal(ann->hero->record.gold, 2);
    assert_int_equal(player_count_items(ann, "key"), 1);
    assert_int_equal(count_choices(ann), base_count);
}

static void test_topic_that_moves_hero_ends_dialogue(void **) {
    TestPlayer *ann = script_fixture_open(
        village, "[topic.elder.ferry]\nask = Ferry?\nreply = Yes.\ndo = teleport to below\n");
    player_press_keys(ann, "d");
    player_choose_option(ann, count_choices(ann) - 2);
    assert_int_equal(ann->hero->record.depth, 99);
    assert_int_equal(count_choices(ann), 0);
}

#define VIGIL(keys)                                                                                \
    "[quest.vigil]\ntitle = Vigil\noffer = Wait.\n" keys                                           \
    "\n[stage.vigil.wait]\ngoal = condition\nuntil = flag count 2\ntask = Wait.\ndo = give key\n"

static void test_quest_is_offered_only_if_condition_holds(void **) {
    TestPlayer *ann = script_fixture_open(village, VIGIL("giver = elder\nif = has antidote"));
    player_press_keys(ann, "d");
    int base_count = count_choices(ann);
    player_add_item(ann, "antidote", 1);
    assert_int_equal(count_choices(ann), base_count + 1);
    assert_int_equal(
        player_count_messages(script_fixture_run_device("@", VIGIL("if = has antidote")
                                                                 DEVICE("effects = quest vigil")),
                              NOTE_QUEST_BEGUN),
        0);
}

static void test_stage_ends_on_condition_and_runs_effects_once(void **) {
    TestPlayer *ann =
        script_fixture_run_device("@", VIGIL("") DEVICE("effects = quest vigil, add count"));
    assert_int_equal(player_count_items(ann, "key"), 0);
    player_add_and_use_item(ann, "device");
    player_add_and_use_item(ann, "device");
    assert_int_equal(player_count_items(ann, "key"), 1);
    assert_int_equal(player_count_messages(ann, NOTE_QUEST_DONE), 1);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_enter_trigger_fires_on_its_marker),
        cmocka_unit_test(test_bump_trigger_runs_else_until_condition_holds),
        cmocka_unit_test(test_arrive_trigger_fires_on_levels_with_its_marker),
        cmocka_unit_test(test_kill_trigger_fires_for_each_credited_hero),
        cmocka_unit_test(test_once_has_hero_or_level_scope),
        cmocka_unit_test(test_hero_flag_travels_and_level_flag_stays),
        cmocka_unit_test(test_topic_has_conditions_and_effects),
        cmocka_unit_test(test_topic_that_moves_hero_ends_dialogue),
        cmocka_unit_test(test_quest_is_offered_only_if_condition_holds),
        cmocka_unit_test(test_stage_ends_on_condition_and_runs_effects_once),
    };
    return RUN_GAME_TESTS(tests);
}
