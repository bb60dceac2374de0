// Melee and ranged attacks, status effects, skills, ranks and death.
#include "game_fixture.h"

#include "game/rules/hero_stats.h"
#include "game/rules/respawn.h"

static int get_damage_at(const GameFixture *fixture, int x, int y) {
    const Creature *creature =
        level_find_creature(fixture->game->level_cache.levels.items[0], (Point){x, y});
    return creature->stats[STAT_HEALTH] - creature->health;
}

static void throw_bomb(TestPlayer *player, int x, int y) {
    player_add_item(player, "bomb", 1);
    player_run_command(player, (Command){COMMAND_USE_ITEM,
                                         .item = world_find_item(player->fixture->world, "bomb"),
                                         .cell = {x, y}, .is_aimed_at_cell = true});
}

static void test_surprise_attack_deals_double_damage(void **) {
    GameFixture *fixture = game_fixture_open("#@d#\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, "d");
    assert_int_equal(get_damage_at(fixture, 2, 0), 8);
    player_press_keys(ann, "d");
    assert_int_equal(get_damage_at(fixture, 2, 0), 12);
}

static void test_armour_reduces_damage_but_not_to_zero(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open("#@.O#\n"), "ann");
    player_add_and_use_item(ann, "mail");
    player_press_keys(ann, "d..");
    assert_in_range(ann->hero->creature.health, 70, 97);
}

static void test_kills_award_experience_rank_and_gold(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open("#r@r#\n"), "ann");
    player_press_keys(ann, "a");
    assert_int_equal(player_build_view(ann)->rank, 1);
    player_press_keys(ann, "dd");
    assert_int_equal(player_build_view(ann)->experience, 40);
    assert_int_equal(player_build_view(ann)->rank, 2);
    assert_int_equal(player_build_view(ann)->stats[STAT_HEALTH], 110);
    assert_int_equal(player_build_view(ann)->gold, 10);
    assert_int_equal(game_get_leaderboard_entry(ann->fixture->game, 0).experience, 40);
}

static void test_death_drops_gold_and_respawns_hero_with_explored_map(void **) {
    GameFixture *fixture = game_fixture_open("#@...........O#\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_add_item(ann, "gold", 25);
    player_add_item(ann, "antidote", 1);
    player_press_keys(ann, "ddddddddddd.");
    assert_int_equal(ann->death_count, 1);
    ASSERT_POSITION(ann->hero, 1, 0);
    assert_int_equal(ann->hero->creature.health, 100);
    assert_int_equal(ann->hero->record.gold, 0);
    assert_int_equal(player_count_items(ann, "antidote"), 1);
    assert_int_equal(player_get_explored_tile(ann, 14, 0), '#');
    assert_string_equal(player_get_explored_item(ann, 12, 0), "gold");
    player_press_keys(ann, "ddddddddddd");
    assert_int_equal(ann->hero->record.gold, 25);
}

static void test_ranged_attack_requires_clear_line_and_range(void **) {
    GameFixture *fixture = game_fixture_open("#############\n"
                                             "#@..d.d....d#\n"
                                             "#.###########\n"
                                             "#...d.......#\n"
                                             "#############\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, "f");
    assert_int_equal(player_count_messages(ann, NOTE_NO_RANGED_WEAPON), 1);
    player_add_and_use_item(ann, "bow");
    player_run_command(ann, (Command){COMMAND_FIRE, .cell = {4, 3}, .is_aimed_at_cell = true});
    assert_int_equal(player_count_messages(ann, NOTE_NO_CLEAR_LINE), 1);
    player_run_command(ann, (Command){COMMAND_FIRE, .cell = {11, 1}, .is_aimed_at_cell = true});
    assert_int_equal(player_count_messages(ann, NOTE_OUT_OF_RANGE), 1);

    player_run_command(ann, (Command){COMMAND_FIRE, .target = player_find_creature(ann, 6, 1)->id});
    assert_int_equal(get_damage_at(fixture, 4, 1), 5);
    assert_int_equal(get_damage_at(fixture, 6, 1), 0);
    assert_int_equal(get_damage_at(fixture, 4, 3), 0);
}

static void test_unperceived_creature_cannot_be_targeted(void **) {
    GameFixture *fixture = game_fixture_open("#@.......d#\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_add_and_use_item(ann, "bow");
    player_run_command(
        ann,
        (Command){COMMAND_FIRE, .target = game_fixture_find_monster(fixture, 'd')->creature.id});
    player_press_keys(ann, "f");
    assert_int_equal(player_count_messages(ann, NOTE_NO_TARGET), 2);
}

static void test_beam_damages_every_monster_in_line_and_no_hero(void **) {
    GameFixture *fixture = game_fixture_open("#@.d.d..d#\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    TestPlayer *bob = game_fixture_add_player_at(fixture, "bob", 2, 0);
    player_run_command(ann, (Command){COMMAND_USE_SKILL, .index = 3});
    assert_int_equal(get_damage_at(fixture, 3, 0), 14);
    assert_int_equal(get_damage_at(fixture, 5, 0), 14);
    assert_int_equal(get_damage_at(fixture, 8, 0), 0);
    assert_int_equal(bob->hero->creature.health, 100);
    assert_int_equal(ann->hero->record.mana, 15);
}

static void test_blast_damages_exposed_monsters_and_thrower_but_no_other_hero(void **) {
    GameFixture *fixture = game_fixture_open("##########\n"
                                             "#@....S.S#\n"
                                             "#...######\n"
                                             "#..##S...#\n"
                                             "##########\n");
    TestPlayer *ann = game_fixture_add_player_at(fixture, "ann", 3, 1);
    TestPlayer *bob = game_fixture_add_player_at(fixture, "bob", 4, 1);
    throw_bomb(ann, 5, 1);
    assert_int_equal(get_damage_at(fixture, 6, 1), 20);
    assert_int_equal(get_damage_at(fixture, 8, 1), 0);
    assert_int_equal(get_damage_at(fixture, 5, 3), 0);
    assert_int_equal(ann->hero->creature.health, 90);
    assert_int_equal(bob->hero->creature.health, 100);
    assert_int_equal(player_count_items(ann, "bomb"), 0);
}

static void test_own_blast_can_kill_hero(void **) {
    TestPlayer *ann = game_fixture_add_player_as(game_fixture_open("#@....#\n"), "ann", "sleeper");
    player_press_keys(ann, "dd");
    throw_bomb(ann, 4, 0);
    assert_int_equal(ann->death_count, 1);
    ASSERT_POSITION(ann->hero, 1, 0);
    player_press_keys(ann, "d");
    ASSERT_POSITION(ann->hero, 2, 0);
}

static void test_poison_deals_damage_each_turn_until_cured(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open("#v@.....#\n"), "ann");
    player_press_keys(ann, ".d");
    assert_int_equal(ann->hero->creature.health, 97);
    player_add_and_use_item(ann, "antidote");
    player_press_keys(ann, "...");
    assert_int_equal(ann->hero->creature.health, 97);
    assert_int_equal(player_count_messages(ann, NOTE_POISON_ENDS), 1);
}

static void test_bleeding_leaves_blood_until_cleanup(void **) {
    GameFixture *fixture = game_fixture_open("#l@......,...............#\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, ".ddddd");
    assert_int_equal(ann->hero->creature.health, 95);
    for (int x = 2; x <= 7; x++)
        assert_int_equal(player_get_explored_tile(ann, x, 0), x <= 5 ? ',' : '.');

    player_press_keys(ann, "ddddddddddddddddd");
    game_fixture_advance_time(fixture, BLOOD_CLEANUP_INTERVAL_MS);
    player_press_keys(ann, "..");
    const Level *level = ann->hero->creature.level;
    assert_int_equal(level_get_tile(level, (Point){3, 0})->code, '.');
    assert_int_equal(level_get_tile(level, (Point){9, 0})->code, ',');
}

static void test_stunned_monster_skips_turns(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open("#@d#\n"), "ann");
    player_add_and_use_item(ann, "flash");
    player_press_keys(ann, ".");
    assert_int_equal(ann->hero->creature.health, 100);
    player_press_keys(ann, ".");
    assert_int_equal(ann->hero->creature.health, 99);
}

static void test_rage_costs_mana_and_temporarily_increases_damage(void **) {
    GameFixture *fixture = game_fixture_open("#@d#\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_run_command(ann, (Command){COMMAND_USE_SKILL, .index = 0});
    player_press_keys(ann, "dddd");
    assert_int_equal(get_damage_at(fixture, 2, 0), 6 + 6 + 6 + 4);
    for (int i = 0; i < 3; i++)
        player_run_command(ann, (Command){COMMAND_USE_SKILL, .index = 0});
    assert_int_equal(ann->hero->record.mana, 2);
    assert_int_equal(player_count_messages(ann, NOTE_NO_MANA), 1);
}

static void test_learning_skill_requires_rank_prerequisite_and_point(void **) {
    GameFixture *fixture = game_fixture_open("#d@dd#\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_run_command(ann, (Command){COMMAND_USE_SKILL, .index = 1});
    player_run_command(ann, (Command){COMMAND_LEARN_SKILL, .index = 1});
    assert_int_equal(player_count_messages(ann, NOTE_NOT_LEARNT), 1);
    assert_int_equal(player_count_messages(ann, NOTE_RANK_TOO_LOW), 1);

    hero_gain_experience(fixture->game, ann->hero, hero_get_rank_threshold(2));
    player_run_command(ann, (Command){COMMAND_LEARN_SKILL, .index = 2});
    assert_int_equal(player_count_messages(ann, NOTE_LEARN_FIRST), 1);
    player_run_command(ann, (Command){COMMAND_LEARN_SKILL, .index = 1});
    player_run_command(ann, (Command){COMMAND_LEARN_SKILL, .index = 2});
    assert_int_equal(player_count_messages(ann, NOTE_NO_SKILL_POINTS), 1);

    hero_gain_experience(fixture->game, ann->hero, hero_get_rank_threshold(3));
    player_run_command(ann, (Command){COMMAND_LEARN_SKILL, .index = 2});
    player_press_keys(ann, ".");
    player_run_command(ann, (Command){COMMAND_USE_SKILL, .index = 1});
    assert_int_equal(get_damage_at(fixture, 1, 0), 2 * (4 + 3));
    assert_int_equal(get_damage_at(fixture, 3, 0), 2 * (4 + 3));
    assert_int_equal(get_damage_at(fixture, 4, 0), 0);
}

static void test_blink_moves_hero_away_without_crossing_water(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open("#d@...~...#\n"), "ann");
    player_add_and_use_item(ann, "blink");
    ASSERT_POSITION(ann->hero, 5, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_surprise_attack_deals_double_damage),
        cmocka_unit_test(test_armour_reduces_damage_but_not_to_zero),
        cmocka_unit_test(test_kills_award_experience_rank_and_gold),
        cmocka_unit_test(test_death_drops_gold_and_respawns_hero_with_explored_map),
        cmocka_unit_test(test_ranged_attack_requires_clear_line_and_range),
        cmocka_unit_test(test_unperceived_creature_cannot_be_targeted),
        cmocka_unit_test(test_beam_damages_every_monster_in_line_and_no_hero),
        cmocka_unit_test(test_blast_damages_exposed_monsters_and_thrower_but_no_other_hero),
        cmocka_unit_test(test_own_blast_can_kill_hero),
        cmocka_unit_test(test_poison_deals_damage_each_turn_until_cured),
        cmocka_unit_test(test_bleeding_leaves_blood_until_cleanup),
        cmocka_unit_test(test_stunned_monster_skips_turns),
        cmocka_unit_test(test_rage_costs_mana_and_temporarily_increases_damage),
        cmocka_unit_test(test_learning_skill_requires_rank_prerequisite_and_point),
        cmocka_unit_test(test_blink_moves_hero_away_without_crossing_water),
    };
    return RUN_GAME_TESTS(tests);
}
