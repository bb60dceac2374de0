// The effects on a hero's knowledge, items, quests and flags.
#include "script_fixture.h"

static void test_effect_map(void **) {
    TestPlayer *ann = script_fixture_run_device("@#.}?.", DEVICE("effects = map"));
    assert_int_equal(player_get_explored_tile(ann, 2, 0), '.');
    assert_int_equal(player_get_explored_tile(ann, 3, 0), '.');
    assert_int_equal(player_get_explored_tile(ann, 4, 0), '#');
}

static void test_effect_taunt(void **) {
    TestPlayer *ann = script_fixture_open(
        "@..x.", SUBJECT("traits = rooted\nshot.damage = 5\nshot.range = 6") BOLT("taunt 2"));
    TestPlayer *bob = script_fixture_add_companion(ann, "bob", 4);
    player_add_and_use_item(ann, "device");
    player_press_keys(bob, ".");
    player_press_keys(ann, ".");
    player_press_keys(bob, ".");
    assert_int_equal(player_get_damage_taken(ann), 10);
    assert_int_equal(player_get_damage_taken(bob), 0);
    player_press_keys(bob, ".");
    player_press_keys(ann, ".");
    assert_int_equal(player_get_damage_taken(bob), 5);
}

static void test_effect_steal(void **) {
    TestPlayer *ann =
        script_fixture_open("@x..", SUBJECT("melee.effects = steal 2") BOLT("damage 200"));
    player_add_item(ann, "relic", 1);
    player_add_item(ann, "antidote", 3);
    player_press_keys(ann, ".");
    assert_int_equal(player_count_items(ann, "antidote"), 1);
    assert_int_equal(player_count_items(ann, "relic"), 1);
    player_press_keys(ann, ".");
    assert_int_equal(player_find_creature(ann, 2, 0)->alert_state, ALERT_FLEEING);
    player_add_and_use_item(ann, "device");
    assert_int_equal(player_count_ground_items(ann, "antidote"), 2);
}

static void test_effect_give(void **) {
    TestPlayer *ann =
        script_fixture_run_device("@", DEVICE("effects = give 3 antidote, give 25 gold"));
    assert_int_equal(player_count_items(ann, "antidote"), 3);
    assert_int_equal(ann->hero->record.gold, 25);
}

static void test_effect_take(void **) {
    TestPlayer *ann = script_fixture_run_device(
        "@",
        DEVICE("effects = give 3 antidote, take 2 antidote, give 5 gold, take 9 gold, take key"));
    assert_int_equal(player_count_items(ann, "antidote"), 1);
    assert_int_equal(ann->hero->record.gold, 0);
    assert_int_equal(player_count_messages(ann, NOTE_LOSE), 1);
}

static void test_effect_recharge(void **) {
    TestPlayer *ann = script_fixture_open(
        "@", "[item.wand]\nname = wand\nglyph = /\ncharges = 3\neffects = add count\n" DEVICE(
                 "effects = recharge"));
    player_add_and_use_item(ann, "wand");
    player_run_command(ann,
                       (Command){COMMAND_USE_ITEM, .item = ann->hero->record.inventory[0].item});
    player_add_and_use_item(ann, "device");
    assert_int_equal(ann->hero->record.inventory[0].item->state.remaining, 2);
}

static void test_effect_refuel(void **) {
    TestPlayer *ann = script_fixture_open(
        "@", "[item.candle]\nname = candle\nglyph = (\nslot = light\nbonus.light = 3\nfuel = "
             "100\n" DEVICE("effects = refuel 5"));
    player_add_and_use_item(ann, "candle");
    player_press_keys(ann, ".........");
    player_add_and_use_item(ann, "device");
    assert_int_equal(ann->hero->record.equipped[SLOT_LIGHT]->state.remaining, 100 - 11 + 5);
}

static void test_effect_enchant(void **) {
    TestPlayer *ann = script_fixture_run_device("@", DEVICE("effects = enchant 2 club"));
    assert_int_equal(ann->hero->record.equipped[SLOT_WEAPON]->state.enchantment, 2);
}

static void test_effect_experience(void **) {
    assert_int_equal(script_fixture_run_device("@", DEVICE("effects = experience 30"))->hero->rank,
                     2);
}

static void test_effect_quest(void **) {
    TestPlayer *ann =
        script_fixture_run_device("@", DEVICE("effects = quest king, quest king, quest post"));
    assert_int_equal(player_count_messages(ann, NOTE_QUEST_BEGUN), 1);
    assert_int_equal(player_build_view(ann)->journal.count, 1);
}

static void test_effect_message(void **) {
    assert_int_equal(
        player_count_texts(script_fixture_run_device("@", DEVICE("effects = message hello")),
                           "Hello."),
        1);
}

static void test_effect_set(void **) {
    TestPlayer *ann =
        script_fixture_run_device("@", DEVICE("effects = set mark 9, set mark 4, set count"));
    assert_int_equal(player_get_hero_flag(ann, "mark"), 4);
    assert_int_equal(player_get_level_flag(ann, "count"), 1);
    assert_int_equal(
        player_get_hero_flag(
            script_fixture_add_stranger(
                script_fixture_run_device("@.", DEVICE("effects = set mark")), "bob", 1),
            "mark"),
        0);
}

static void test_effect_add(void **) {
    TestPlayer *ann = script_fixture_run_device("@", DEVICE("effects = add mark 4, add mark"));
    assert_int_equal(player_get_hero_flag(ann, "mark"), 5);
    flag_set_put(&ann->hero->record.flags, "mark", 999'999'998, false);
    player_add_and_use_item(ann, "device");
    assert_int_equal(player_get_hero_flag(ann, "mark"), 999'999'999);
}

static void test_effect_clear(void **) {
    assert_int_equal(
        player_get_hero_flag(
            script_fixture_run_device("@", DEVICE("effects = set mark 4, clear mark")), "mark"),
        0);
}

static void test_effect_run(void **) {
    TestPlayer *ann = script_fixture_run_device(
        "@",
        DEVICE("effects = run toggle, run toggle, run toggle") TRIGGER(
            "toggle", "if = flag mark\ndo = clear mark, add count 10\nelse = set mark, add count"));
    assert_int_equal(player_get_level_flag(ann, "count"), 12);
}

static void test_hero_effects_do_nothing_to_monster(void **) {
    TestPlayer *ann =
        script_fixture_run_device("@.z", BOLT("mana 1, recall, map, steal, give key, take key, "
                                              "experience 5, quest king, message hello, set mark"));
    ASSERT_POSITION(player_find_monster(ann, 'z'), 2, 0);
    assert_int_equal(ann->hero->record.experience + player_get_hero_flag(ann, "mark") +
                         player_count_items(ann, "key"),
                     0);
}

int main() {
    const struct CMUnitTest type_tests[EFFECT_SUMMON] = {
        [EFFECT_MAP] = cmocka_unit_test(test_effect_map),
        [EFFECT_TAUNT] = cmocka_unit_test(test_effect_taunt),
        [EFFECT_STEAL] = cmocka_unit_test(test_effect_steal),
        [EFFECT_GIVE] = cmocka_unit_test(test_effect_give),
        [EFFECT_TAKE] = cmocka_unit_test(test_effect_take),
        [EFFECT_RECHARGE] = cmocka_unit_test(test_effect_recharge),
        [EFFECT_REFUEL] = cmocka_unit_test(test_effect_refuel),
        [EFFECT_ENCHANT] = cmocka_unit_test(test_effect_enchant),
        [EFFECT_EXPERIENCE] = cmocka_unit_test(test_effect_experience),
        [EFFECT_QUEST] = cmocka_unit_test(test_effect_quest),
        [EFFECT_MESSAGE] = cmocka_unit_test(test_effect_message),
        [EFFECT_SET] = cmocka_unit_test(test_effect_set),
        [EFFECT_ADD] = cmocka_unit_test(test_effect_add),
        [EFFECT_CLEAR] = cmocka_unit_test(test_effect_clear),
        [EFFECT_RUN] = cmocka_unit_test(test_effect_run),
    };
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_hero_effects_do_nothing_to_monster),
    };
    return script_fixture_run_type_tests(type_tests, EFFECT_MAP, EFFECT_SUMMON) +
           RUN_GAME_TESTS(tests);
}
