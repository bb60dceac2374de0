// The effects that harm, heal or move a creature.
#include "script_fixture.h"

static void test_effect_damage(void **) {
    TestPlayer *ann = script_fixture_run_device("@.z", BOLT("damage 10 fire, damage 3"));
    assert_int_equal(player_get_monster_damage(ann, 'z'),
                     2 * 10 + 3); // a surprise doubles the first;
    assert_int_equal(player_get_damage_taken(ann), 0);
    ann = script_fixture_run_device("@", DEVICE("effects = damage 5-8 fire"));
    assert_in_range(player_get_damage_taken(ann), 5, 8);
    assert_int_equal(player_count_messages(ann, NOTE_TAKE_TYPED_DAMAGE), 1);
}

static void test_effect_heal(void **) {
    TestPlayer *ann = script_fixture_run_device(
        "@.z", BOLT("damage 10, heal 4, damage 9 on self, heal 20 on self"));
    assert_int_equal(player_get_monster_damage(ann, 'z'), 2 * 10 - 4);
    assert_int_equal(player_get_damage_taken(ann), 0);
    assert_int_equal(player_count_messages(ann, NOTE_HEALED), 1);
}

static void test_effect_mana(void **) {
    TestPlayer *ann = script_fixture_open("@", DEVICE("effects = mana 12"));
    ann->hero->record.mana = 0;
    player_add_and_use_item(ann, "device");
    assert_int_equal(ann->hero->record.mana, 12);
    player_add_and_use_item(ann, "device");
    assert_int_equal(ann->hero->record.mana, 20);
}

static void test_effect_apply(void **) {
    TestPlayer *ann = script_fixture_run_device(
        "@.z", BOLT("apply poison 5, apply poison 2, apply ward 3 on self"));
    assert_int_equal(get_status_turns(&player_find_monster(ann, 'z')->creature, "poison"), 4);
    assert_int_equal(get_status_turns(&ann->hero->creature, "ward"), 3);
    assert_int_equal(player_count_messages(ann, NOTE_FOE_POISONED), 1);
}

static void test_effect_cure(void **) {
    TestPlayer *ann = script_fixture_run_device(
        "@", DEVICE("effects = apply poison 5, apply slow 5, apply ward 5, cure"));
    assert_int_equal(ann->hero->creature.statuses.count, 1);
    assert_int_equal(get_status_turns(&ann->hero->creature, "ward"), 5);
    ann =
        script_fixture_run_device("@", DEVICE("effects = apply poison 5, apply ward 5, cure ward"));
    assert_int_equal(ann->hero->creature.statuses.count, 1);
    assert_int_equal(get_status_turns(&ann->hero->creature, "poison"), 5);
}

static void test_effect_push(void **) {
    ASSERT_POSITION(player_find_monster(script_fixture_run_device("@z.....", BOLT("push 3")), 'z'),
                    4, 0);
    ASSERT_POSITION(player_find_monster(script_fixture_run_device("@z.#...", BOLT("push 3")), 'z'),
                    2, 0);
    ASSERT_POSITION(player_find_monster(script_fixture_run_device("@d.....", BOLT("push 3")), 'd'),
                    1, 0);
    TestPlayer *ann = script_fixture_run_device("@z.{...", BOLT("push 5"));
    ASSERT_POSITION(player_find_monster(ann, 'z'), 3, 0);
    assert_int_equal(player_get_monster_damage(ann, 'z'), 7);

    ann = script_fixture_open("...@x", SUBJECT("melee.effects = push 2"));
    player_press_keys(ann, ".");
    ASSERT_POSITION(ann->hero, 1, 0);
    assert_int_equal(player_count_messages(ann, NOTE_PUSHED), 1);
}

static void test_effect_pull(void **) {
    ASSERT_POSITION(player_find_monster(script_fixture_run_device("@....z", BOLT("pull 2")), 'z'),
                    3, 0);
    ASSERT_POSITION(player_find_monster(script_fixture_run_device(".@..z", BOLT("pull 9")), 'z'), 2,
                    0);
}

static void test_effect_blink(void **) {
    ASSERT_POSITION(script_fixture_run_device("z@.......", DEVICE("effects = blink 4"))->hero, 5,
                    0);
    ASSERT_POSITION(script_fixture_run_device("z@..~....", DEVICE("effects = blink 6"))->hero, 3,
                    0);
    ASSERT_POSITION(
        player_find_monster(script_fixture_run_device("@z.......", BOLT("damage 1, blink 3")), 'z'),
        4, 0);
}

static void test_effect_teleport(void **) {
    // Only one cell is free, safe and reachable without a key.
    ASSERT_POSITION(script_fixture_run_device("....&@{.~....", DEVICE("effects = teleport"))->hero,
                    7, 0);
    ASSERT_POSITION(script_fixture_run_device("@#..1", DEVICE("effects = teleport at one"))->hero,
                    4, 0);
    ASSERT_POSITION(
        script_fixture_run_device("1..@#1", DEVICE("effects = teleport at nearest one"))->hero, 5,
        0);
    ASSERT_POSITION(
        player_find_monster(script_fixture_run_device("@z#1", BOLT("teleport at one")), 'z'), 3, 0);
}

static void test_effect_recall(void **) {
    TestPlayer *ann = script_fixture_open("@>", DEVICE("effects = recall, heal 3"));
    player_press_keys(ann, "d>");
    ann->hero->creature.health = 50;
    player_add_and_use_item(ann, "device");
    assert_int_equal(ann->hero->record.depth, 1);
    assert_int_equal(ann->hero->creature.health, 53);
}

static const char three_levels[] =
    "@!z\nend\nlevel|2|Below\n<.>\nend\nlevel|3|Vault\nid|vault\n<..1";

static void test_teleport_moves_hero_to_named_level(void **) {
    TestPlayer *ann = script_fixture_run_device(
        three_levels, PLATE("heal 1") DEVICE("effects = teleport to vault at one")
                          TRIGGER("greet", "on = arrive\nmarker = one\ndo = set mark"));
    assert_int_equal(ann->hero->record.depth, 3);
    ASSERT_POSITION(ann->hero, 3, 0);
    assert_int_equal(player_get_hero_flag(ann, "mark"), 1);
}

static void test_trapdoor_drops_hero_one_level(void **) {
    TestPlayer *ann = script_fixture_open(three_levels, PLATE("teleport to below, damage 6"));
    player_press_keys(ann, "d");
    assert_int_equal(ann->hero->record.depth, 2);
    assert_int_equal(player_get_damage_taken(ann), 6);
}

static void test_teleport_to_level_fails_for_monster_and_missing_level(void **) {
    ASSERT_POSITION(
        player_find_monster(
            script_fixture_run_device(three_levels, PLATE("heal 1") BOLT("teleport to vault")),
            'z'),
        2, 0);
    TestPlayer *ann = script_fixture_run_device("@", DEVICE("effects = teleport to above"));
    assert_int_equal(ann->hero->record.depth, 1);
    assert_int_equal(player_count_messages(ann, NOTE_STAIRS_BLOCKED), 1);
}

static void test_only_first_damage_is_reduced_by_armour(void **) {
    assert_int_equal(
        player_get_monster_damage(
            script_fixture_run_device("@.x", SUBJECT("armour = 100") BOLT("damage 10, damage 10")),
            'x'),
        2 * 1 + 10);
}

static void test_resistances_scale_damage_by_type(void **) {
    static const char records[] = SUBJECT("resists = 50% fire, -100% frost")
        DEVICE("effects = damage 10 fire on foes within 3, damage 7 frost on foes within 3, damage "
               "1 on foes within 3");
    assert_int_equal(player_get_monster_damage(script_fixture_run_device("@.x", records), 'x'),
                     5 + 14 + 1);
    TestPlayer *ann =
        script_fixture_run_device("@.x", SUBJECT("resists = 100% all") BOLT("damage 10"));
    assert_int_equal(player_get_monster_damage(ann, 'x'), 0);
    assert_int_equal(player_count_messages(ann, NOTE_FOE_UNHARMED), 1);
}

static void test_resistances_shorten_statuses(void **) {
    TestPlayer *ann = script_fixture_run_device("@.x", SUBJECT("resists = 50% slow, 100% poison")
                                                           BOLT("apply slow 10, apply poison 10"));
    assert_int_equal(get_status_turns(&player_find_monster(ann, 'x')->creature, "slow"), 4);
    assert_int_equal(get_status_turns(&player_find_monster(ann, 'x')->creature, "poison"), 0);
}

static void test_equipment_and_status_resistances_multiply(void **) {
    TestPlayer *ann = script_fixture_open(
        "@", "[item.amulet]\nname = amulet\nglyph = =\nslot = ring\nresists = 50% fire\n" STATUS(
                 "resists = 50% fire") DEVICE("effects = apply custom 5, damage 40 fire"));
    player_add_and_use_item(ann, "amulet");
    player_add_and_use_item(ann, "device");
    assert_int_equal(player_get_damage_taken(ann), 10);
}

static void test_stacked_weaknesses_do_not_overflow(void **) {
    TestPlayer *ann = script_fixture_run_device(
        "@.x", SUBJECT("resists = -1000% all, -1000% all, -1000% all, -1000% all, -1000% all, "
                       "-1000% all, -1000% all") BOLT("damage 10000"));
    assert_null(player_find_monster(ann, 'x'));
}

int main() {
    const struct CMUnitTest type_tests[EFFECT_MAP] = {
        [EFFECT_DAMAGE] = cmocka_unit_test(test_effect_damage),
        [EFFECT_HEAL] = cmocka_unit_test(test_effect_heal),
        [EFFECT_MANA] = cmocka_unit_test(test_effect_mana),
        [EFFECT_APPLY] = cmocka_unit_test(test_effect_apply),
        [EFFECT_CURE] = cmocka_unit_test(test_effect_cure),
        [EFFECT_PUSH] = cmocka_unit_test(test_effect_push),
        [EFFECT_PULL] = cmocka_unit_test(test_effect_pull),
        [EFFECT_BLINK] = cmocka_unit_test(test_effect_blink),
        [EFFECT_TELEPORT] = cmocka_unit_test(test_effect_teleport),
        [EFFECT_RECALL] = cmocka_unit_test(test_effect_recall),
    };
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_teleport_moves_hero_to_named_level),
        cmocka_unit_test(test_trapdoor_drops_hero_one_level),
        cmocka_unit_test(test_teleport_to_level_fails_for_monster_and_missing_level),
        cmocka_unit_test(test_only_first_damage_is_reduced_by_armour),
        cmocka_unit_test(test_resistances_scale_damage_by_type),
        cmocka_unit_test(test_resistances_shorten_statuses),
        cmocka_unit_test(test_equipment_and_status_resistances_multiply),
        cmocka_unit_test(test_stacked_weaknesses_do_not_overflow),
    };
    return script_fixture_run_type_tests(type_tests, 0, EFFECT_MAP) + RUN_GAME_TESTS(tests);
}
