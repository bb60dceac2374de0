// Each condition, as the clause `if` of an effect.
#include "script_fixture.h"

// A device that runs `setup`, and then sets the level's flag "count" if `condition` holds.
#define PROBE(setup, condition) DEVICE("effects = " setup ", set count if " condition)
#define BOLT_PROBE(setup, condition) BOLT(setup ", set count if " condition)
#define NO_SETUP "clear count"

static bool is_met(const char *grid, const char *record_text) {
    return player_get_level_flag(script_fixture_run_device(grid, record_text), "count");
}

static bool is_met_for_player(TestPlayer *player) {
    player_add_and_use_item(player, "device");
    return player_get_level_flag(player, "count");
}

static void test_condition_flag(void **) {
    assert_true(is_met("@", PROBE("set mark 3", "flag mark 3")));
    assert_false(is_met("@", PROBE("set mark 2", "flag mark 3")));
    assert_false(is_met("@", PROBE(NO_SETUP, "flag mark")));
}

static void test_condition_has(void **) {
    assert_true(is_met("@", PROBE("give 2 key", "has 2 key")));
    assert_false(is_met("@", PROBE("give 9 gold", "has 10 gold")));
}

static void test_condition_wears(void **) {
    assert_true(is_met("@", PROBE(NO_SETUP, "wears club")));
    assert_false(is_met("@", PROBE("give mail", "wears mail")));
    assert_false(is_met("@", PROBE("give key", "wears key")));
}

static void test_condition_status(void **) {
    assert_true(is_met("@z", BOLT_PROBE("apply slow 2", "status slow")));
    assert_false(is_met("@", PROBE("apply ward 2", "status slow")));
}

static void test_condition_health_below(void **) {
    assert_true(is_met("@", PROBE("damage 51", "health_below 50%")));
    assert_false(is_met("@", PROBE("damage 50", "health_below 50%")));
}

static void test_condition_hero(void **) {
    assert_true(is_met("@", PROBE(NO_SETUP, "hero and hero tester")));
    assert_false(is_met("@", PROBE(NO_SETUP, "hero sleeper")));
    assert_false(is_met("@z", BOLT_PROBE(NO_SETUP, "hero")));
}

static void test_condition_monster(void **) {
    assert_true(is_met("@z", BOLT_PROBE(NO_SETUP, "monster and monster slug")));
    assert_false(is_met("@z", BOLT_PROBE(NO_SETUP, "monster rat")));
    assert_false(is_met("@", PROBE(NO_SETUP, "monster")));
}

static void test_condition_rank(void **) {
    assert_true(is_met("@", PROBE("experience 30", "rank 2")));
    assert_false(is_met("@", PROBE("experience 29", "rank 2")));
}

static void test_condition_depth(void **) {
    assert_true(is_met("@", PROBE(NO_SETUP, "depth 1")));
    assert_false(is_met("@", PROBE(NO_SETUP, "depth 2")));
}

#define FETCH_QUEST                                                                                \
    "[quest.delivery]\ntitle = Delivery\noffer = Go.\n"                                            \
    "[stage.delivery.fetch]\ngoal = fetch\nitem = key\ntask = Fetch.\n"

static void test_condition_quest_active(void **) {
    assert_true(is_met("@", FETCH_QUEST PROBE("quest delivery", "quest_active delivery")));
    assert_false(is_met("@", FETCH_QUEST PROBE(NO_SETUP, "quest_active delivery")));
    assert_false(
        is_met("@", FETCH_QUEST PROBE("give key, quest delivery", "quest_active delivery")));
}

static void test_condition_quest_done(void **) {
    assert_true(is_met("@", FETCH_QUEST PROBE("give key, quest delivery", "quest_done delivery")));
    assert_false(is_met("@", FETCH_QUEST PROBE("quest delivery", "quest_done delivery")));
}

#define PHASED_SUBJECT SUBJECT("[phase.subject.angry]\nif = health_below 50%")

static void test_condition_phase(void **) {
    assert_true(is_met("@x", PHASED_SUBJECT BOLT_PROBE("damage 30", "phase subject.angry")));
    assert_false(is_met("@x", PHASED_SUBJECT BOLT_PROBE("damage 1", "phase subject.angry")));
}

static void test_condition_lit(void **) {
    assert_true(is_met("@", PROBE(NO_SETUP, "lit")));
    assert_false(is_met("@", PROBE("darken", "lit")));
    assert_true(is_met("@.*", PROBE("darken", "lit")));
}

static void test_condition_seen(void **) {
    assert_true(is_met("@z", BOLT_PROBE(NO_SETUP, "seen")));
    assert_false(is_met("@z", BOLT_PROBE("apply invisible 2", "seen")));
    assert_false(is_met("@", PROBE(NO_SETUP, "seen")));
}

static void test_condition_near(void **) {
    assert_true(is_met("@.z", BOLT_PROBE(NO_SETUP, "near 2")));
    assert_false(is_met("@..z", BOLT_PROBE(NO_SETUP, "near 2")));
}

static void test_condition_present(void **) {
    assert_true(is_met("@#zz", PROBE(NO_SETUP, "present 2 slug")));
    assert_false(is_met("@#zd.................z", PROBE(NO_SETUP, "present 2 slug")));
}

static void test_condition_tile(void **) {
    assert_true(is_met("@", PROBE("tile grass", "tile grass")));
    assert_false(is_met("@", PROBE(NO_SETUP, "tile grass")));
}

static void test_condition_field(void **) {
    assert_true(is_met("@", PROBE("field smoke", "field smoke")));
    assert_false(is_met("@", PROBE("light", "field smoke")));
}

static void test_condition_companions(void **) {
    TestPlayer *ann = script_fixture_open("@..", PROBE(NO_SETUP, "companions"));
    TestPlayer *bob = script_fixture_add_stranger(ann, "bob", 1);
    assert_false(is_met_for_player(ann));
    player_form_party(ann, bob);
    assert_true(is_met_for_player(ann));
}

static void test_condition_hit(void **) {
    TestPlayer *ann = script_fixture_open("..@.z", BOLT("add count on self if hit"));
    player_use_device_at(ann, 0, 0);
    assert_int_equal(player_get_level_flag(ann, "count"), 0);
    player_use_device_at(ann, 4, 0);
    assert_int_equal(player_get_level_flag(ann, "count"), 1);
}

static void test_not_negates_and_all_must_hold(void **) {
    assert_true(is_met("@", PROBE(NO_SETUP, "not monster and hero")));
    assert_false(is_met("@", PROBE(NO_SETUP, "hero and not depth 1")));
}

static void test_self_tests_source(void **) {
    assert_true(is_met("@z", BOLT_PROBE(NO_SETUP, "self hero and not self monster and monster")));
}

int main() {
    const struct CMUnitTest type_tests[CONDITION_TYPE_COUNT] = {
        [CONDITION_FLAG] = cmocka_unit_test(test_condition_flag),
        [CONDITION_HAS] = cmocka_unit_test(test_condition_has),
        [CONDITION_WEARS] = cmocka_unit_test(test_condition_wears),
        [CONDITION_STATUS] = cmocka_unit_test(test_condition_status),
        [CONDITION_HEALTH_BELOW] = cmocka_unit_test(test_condition_health_below),
        [CONDITION_HERO] = cmocka_unit_test(test_condition_hero),
        [CONDITION_MONSTER] = cmocka_unit_test(test_condition_monster),
        [CONDITION_RANK] = cmocka_unit_test(test_condition_rank),
        [CONDITION_DEPTH] = cmocka_unit_test(test_condition_depth),
        [CONDITION_QUEST_ACTIVE] = cmocka_unit_test(test_condition_quest_active),
        [CONDITION_QUEST_DONE] = cmocka_unit_test(test_condition_quest_done),
        [CONDITION_PHASE] = cmocka_unit_test(test_condition_phase),
        [CONDITION_LIT] = cmocka_unit_test(test_condition_lit),
        [CONDITION_SEEN] = cmocka_unit_test(test_condition_seen),
        [CONDITION_NEAR] = cmocka_unit_test(test_condition_near),
        [CONDITION_PRESENT] = cmocka_unit_test(test_condition_present),
        [CONDITION_TILE] = cmocka_unit_test(test_condition_tile),
        [CONDITION_FIELD] = cmocka_unit_test(test_condition_field),
        [CONDITION_COMPANIONS] = cmocka_unit_test(test_condition_companions),
        [CONDITION_HIT] = cmocka_unit_test(test_condition_hit),
    };
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_not_negates_and_all_must_hold),
        cmocka_unit_test(test_self_tests_source),
    };
    return script_fixture_run_type_tests(type_tests, 0, CONDITION_TYPE_COUNT) +
           RUN_GAME_TESTS(tests);
}
