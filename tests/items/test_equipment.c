// The bonuses and effects of equipped items and their affixes.
#include "game/rules/combat.h"
#include "item_fixture.h"

// Returns the damage that `command` deals to the monster, which must already be alert.
static int measure_damage(TestPlayer *player, char glyph, Command command) {
    const Creature *victim = &game_fixture_find_monster(player->fixture, glyph)->creature;
    int old_health = victim->health;
    player_run_command(player, command);
    return old_health - victim->health;
}

static TestPlayer *open_fight(const char *level_text) {
    TestPlayer *ann = item_fixture_open(level_text);
    player_press_keys(ann, "d");
    return ann;
}

static void test_enchantment_and_affix_add_to_a_weapon_hit(void **) {
    TestPlayer *ann = open_fight("#@d#\n");
    assert_int_equal(measure_damage(ann, 'd', parse_command_key('d')), 4);
    player_use_variant(ann, "sword+3:flaming");
    assert_int_equal(measure_damage(ann, 'd', parse_command_key('d')), 4 + 3 + 2);
    player_use_variant(ann, "sword-1");
    assert_int_equal(measure_damage(ann, 'd', parse_command_key('d')), 3);
}

static void test_on_hit_runs_only_for_attacks_with_that_weapon(void **) {
    TestPlayer *ann = open_fight("#@d#\n");
    player_use_variant(ann, "sword:flaming");
    player_use_variant(ann, "bow");
    player_add_variant(ann, "wand", 1);
    assert_int_equal(measure_damage(ann, 'd', parse_command_key('f')), 5);
    assert_int_equal(measure_damage(ann, 'd', (Command){COMMAND_USE_SKILL, .index = 0}), 1);
    assert_int_equal(measure_damage(ann, 'd', (Command){COMMAND_USE_SKILL, .index = 1}), 4 + 2);
    assert_int_equal(
        measure_damage(ann, 'd', player_make_item_command(ann, COMMAND_USE_ITEM, "wand")), 10);
    player_use_variant(ann, "bow:flaming");
    assert_int_equal(measure_damage(ann, 'd', parse_command_key('f')), 5 + 2);
    assert_int_equal(measure_damage(ann, 'd', parse_command_key('d')), 4 + 2);
}

static void test_on_hit_reaches_the_wearer_after_a_killing_blow(void **) {
    TestPlayer *ann = item_fixture_open("#@h#\n");
    player_use_variant(ann, "dawn:flaming");
    ann->hero->creature.health = 50;
    player_press_keys(ann, "d");
    assert_int_equal(game_fixture_count_monsters(ann->fixture), 0);
    assert_int_equal(ann->hero->creature.health, 53);
}

static void test_on_hurt_reaches_the_attacker_and_the_wearer(void **) {
    TestPlayer *ann = open_fight("#@b#\n");
    player_use_variant(ann, "mail");
    ann->hero->record.mana = 0;
    assert_int_equal(measure_damage(ann, 'b', parse_command_key('.')), 7);
    assert_int_equal(ann->hero->record.mana, 1);

    game_fixture_find_monster(ann->fixture, 'b')->creature.health = 7;
    player_press_keys(ann, ".");
    assert_int_equal(game_fixture_count_monsters(ann->fixture), 0);
}

static void test_on_hurt_without_an_attacker_reaches_only_the_wearer(void **) {
    TestPlayer *ann = item_fixture_open("#@#\n");
    player_use_variant(ann, "mail");
    ann->hero->record.mana = 0;
    combat_apply_damage(ann->fixture->game, &ann->hero->creature, 5, nullptr);
    assert_int_equal(player_get_damage_taken(ann), 5);
    assert_int_equal(ann->hero->record.mana, 1);
}

static void test_affix_adds_bonuses_and_resistances(void **) {
    TestPlayer *ann = open_fight("#@b#\n");
    player_use_variant(ann, "mail:warded");
    assert_int_equal(ann->hero->creature.stats[STAT_HEALTH], 105);
    int old_health = ann->hero->creature.health;
    player_press_keys(ann, ".");
    assert_int_equal(old_health - ann->hero->creature.health, 5);
}

static void test_each_turn_runs_only_while_equipped(void **) {
    TestPlayer *ann = item_fixture_open("#@#\n");
    ann->hero->creature.health = 50;
    player_use_variant(ann, "ring");
    player_press_keys(ann, "..");
    player_run_item_command(ann, COMMAND_UNEQUIP, "ring");
    player_press_keys(ann, "..");
    assert_int_equal(ann->hero->creature.health, 53);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_enchantment_and_affix_add_to_a_weapon_hit),
        cmocka_unit_test(test_on_hit_runs_only_for_attacks_with_that_weapon),
        cmocka_unit_test(test_on_hit_reaches_the_wearer_after_a_killing_blow),
        cmocka_unit_test(test_on_hurt_reaches_the_attacker_and_the_wearer),
        cmocka_unit_test(test_on_hurt_without_an_attacker_reaches_only_the_wearer),
        cmocka_unit_test(test_affix_adds_bonuses_and_resistances),
        cmocka_unit_test(test_each_turn_runs_only_while_equipped),
    };
    return RUN_GAME_TESTS(tests);
}
