// Turn scheduling: solo play, shared rounds, idle players and disconnects.
#include "base/count_of.h"
#include "game_fixture.h"

// The dummy deals 1 damage per attack, so the heroes' total damage equals its turn count.
static const char dummy_level[] = "##############################\n"
                                  "#@.......#...................#\n"
                                  "#...d....#...................#\n"
                                  "#........#...................#\n"
                                  "##############################\n";

// Places both heroes next to the monster, with Ann nearer, and completes one round.
static PlayerPair start_shared_fight(const char *level_text) {
    GameFixture *fixture = game_fixture_open(level_text);
    PlayerPair pair = {fixture, game_fixture_add_player_at(fixture, "ann", 3, 2),
                       game_fixture_add_player_at(fixture, "bob", 5, 3)};
    player_press_keys(pair.ann, ".");
    player_press_keys(pair.bob, ".");
    return pair;
}

static void test_monsters_wait_for_solo_hero_to_act(void **) {
    GameFixture *fixture = game_fixture_open("#########\n#@~....w#\n#.......#\n#########\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, ".");
    Point wolf_position = game_fixture_find_monster(fixture, 'w')->creature.position;
    assert_int_equal(wolf_position.x, 6);

    game_fixture_advance_time(fixture, 20'000);
    player_press_keys(ann, "wadcg");
    player_run_command(ann, (Command){COMMAND_SAY, .text = "hello"});
    player_run_command(ann, (Command){.type = COMMAND_NO_OP});
    assert_true(
        point_equal(game_fixture_find_monster(fixture, 'w')->creature.position, wolf_position));
    assert_int_equal(player_count_messages(ann, NOTE_BLOCKED), 3);
}

static void test_command_takes_effect_immediately(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open(dummy_level), "ann");
    int initial_change_count = ann->view_change_count;
    player_send_command(ann, parse_command_key('d'));
    ASSERT_POSITION(ann->hero, 2, 1);
    assert_true(ann->view_change_count > initial_change_count);
}

static void test_door_and_secret_door_actions_cost_one_turn(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open("#####\n#d@?#\n#####\n"), "ann");
    player_press_keys(ann, "d");
    assert_int_equal(player_get_damage_taken(ann), 1);
    player_press_keys(ann, "d");
    assert_int_equal(player_get_damage_taken(ann), 2);
    player_press_keys(ann, "c");
    assert_int_equal(player_get_damage_taken(ann), 3);
    ASSERT_POSITION(ann->hero, 2, 1);
}

static void test_round_waits_for_every_participant(void **) {
    PlayerPair pair = start_shared_fight(dummy_level);
    assert_int_equal(player_get_damage_taken(pair.ann), 1);
    player_press_keys(pair.ann, ".");
    assert_int_equal(player_get_damage_taken(pair.ann), 1);
    assert_int_equal(player_build_view(pair.ann)->awaited_names.count, 1);
    assert_string_equal(player_build_view(pair.ann)->awaited_names.items[0], "bob");
    assert_true(player_build_view(pair.bob)->is_awaited);

    player_press_keys(pair.bob, ".");
    assert_int_equal(player_get_damage_taken(pair.ann), 2);
    assert_int_equal(player_build_view(pair.ann)->awaited_names.count, 0);
}

static void test_monster_acts_once_per_round_against_ten_heroes(void **) {
    GameFixture *fixture = game_fixture_open(dummy_level);
    TestPlayer *players[10];
    for (int i = 0; i < 10; i++)
        players[i] = game_fixture_add_player_at(fixture, (char[]){(char)('a' + i), 0}, 2 + i / 2,
                                                1 + i % 2 * 2);
    for (int round = 0; round < 5; round++)
        for (int i = 0; i < 10; i++)
            player_press_keys(players[i], ".");
    int total_damage = 0;
    for (int i = 0; i < 10; i++)
        total_damage += player_get_damage_taken(players[i]);
    assert_int_equal(total_damage, 5);
}

static void test_extra_commands_give_no_extra_actions_in_round(void **) {
    PlayerPair pair = start_shared_fight(dummy_level);
    Monster *dummy = game_fixture_find_monster(pair.fixture, 'd');
    player_press_keys(pair.ann, "dddddddddd");
    assert_int_equal(dummy->creature.health, 1000 - 4);
}

static void test_hero_outside_fight_does_not_wait(void **) {
    PlayerPair pair = start_shared_fight(dummy_level);
    TestPlayer *cat = game_fixture_add_player_at(pair.fixture, "cat", 11, 2);
    player_press_keys(pair.ann, ".");
    player_press_keys(cat, "ddddd");
    ASSERT_POSITION(cat->hero, 16, 2);
    assert_int_equal(player_get_damage_taken(pair.ann), 1);
}

static void test_ranged_attacker_joins_fight(void **) {
    GameFixture *fixture = game_fixture_open("##############\n#@d..........#\n##############\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    TestPlayer *bob = game_fixture_add_player_at(fixture, "bob", 10, 1);
    player_add_and_use_item(bob, "bow");
    player_press_keys(ann, ".");
    player_press_keys(bob, "f");
    assert_string_equal(player_build_view(bob)->awaited_names.items[0], "ann");
}

static void test_round_ends_when_last_awaited_hero_leaves(void **) {
    GameFixture *fixture = game_fixture_open("#######\n#@rd..#\n#.....#\n#######\n");
    TestPlayer *ann = game_fixture_add_player_at(fixture, "ann", 4, 1);
    TestPlayer *bob = game_fixture_add_player_at(fixture, "bob", 1, 1);
    player_press_keys(ann, ".");
    player_add_and_use_item(bob, "recall");
    assert_int_equal(ann->hero->turn.busy_round_count, 0);
    assert_int_equal(player_get_damage_taken(ann), 1);
}

static void test_monster_speed_scales_action_count(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open("####\n#@h#\n####\n"), "ann");
    player_press_keys(ann, "....");
    assert_int_equal(player_get_damage_taken(ann), 8);
    ann = game_fixture_add_player(game_fixture_open("####\n#@t#\n####\n"), "ann");
    player_press_keys(ann, "....");
    assert_int_equal(player_get_damage_taken(ann), 2);
}

static void test_slow_terrain_delays_heroes_and_monsters(void **) {
    TestPlayer *ann =
        game_fixture_add_player(game_fixture_open("#####\n#@-\"#\n##d##\n#####\n"), "ann");
    player_press_keys(ann, "d");
    assert_int_equal(player_get_damage_taken(ann), 2);
    player_press_keys(ann, "d");
    assert_int_equal(player_get_damage_taken(ann), 5);

    GameFixture *fixture = game_fixture_open("########\n#@..-\"w#\n########\n");
    ann = game_fixture_add_player(fixture, "ann");
    static const int expected_x[] = {5, 5, 5, 4, 4, 3, 2};
    for (int i = 0; i < COUNT_OF(expected_x); i++) {
        player_press_keys(ann, ".");
        ASSERT_POSITION(game_fixture_find_monster(fixture, 'w'), expected_x[i], 1);
    }
}

static void test_idle_monster_acts_only_with_nearest_hero(void **) {
    GameFixture *fixture = game_fixture_open("##########################################\n"
                                             "#@.#.....#...............................#\n"
                                             "#..#..w..#...............................#\n"
                                             "#..#.....#...............................#\n"
                                             "##########################################\n");
    TestPlayer *nearest_player = game_fixture_add_player_at(fixture, "ann", 10, 2);
    TestPlayer *second_player = game_fixture_add_player_at(fixture, "bob", 17, 2);
    TestPlayer *distant_player = game_fixture_add_player_at(fixture, "cat", 40, 2);
    const Rng *rng = &game_fixture_find_monster(fixture, 'w')->creature.rng;
    uint64_t initial_rng_state = rng->state;
    player_press_keys(second_player, ".....");
    assert_int_equal(rng->state, initial_rng_state);

    player_press_keys(nearest_player, ".");
    assert_int_not_equal(rng->state, initial_rng_state);
    initial_rng_state = rng->state;
    player_disconnect(nearest_player);
    player_disconnect(second_player);
    player_press_keys(distant_player, ".....");
    assert_int_equal(rng->state, initial_rng_state);
}

static void test_hero_is_away_after_input_timeout(void **) {
    GameFixture *fixture = game_fixture_open(dummy_level);
    TestPlayer *ann = game_fixture_add_player_at(fixture, "ann", 3, 2);
    player_press_keys(ann, ".");
    game_fixture_advance_time(fixture, AWAY_TIMEOUT_MS - 1);
    player_send_command(ann, (Command){.type = COMMAND_NO_OP});
    game_fixture_advance_time(fixture, AWAY_TIMEOUT_MS - 1);
    assert_int_equal(player_build_view(ann)->presence, ALERT_NONE);
    game_fixture_advance_time(fixture, 1);
    assert_int_equal(player_build_view(ann)->presence, ALERT_AWAY);
    assert_int_equal(game_get_next_deadline_ms(fixture->game), TIME_NEVER);

    TestPlayer *bob = game_fixture_add_player_at(fixture, "bob", 7, 1);
    player_press_keys(bob, ".....");
    assert_int_equal(bob->hero->turn.action_queue.count, 0);
    assert_int_equal(player_get_damage_taken(ann), 1);
}

static void test_reconnecting_gives_no_combat_advantage(void **) {
    GameFixture *fixture = game_fixture_open(dummy_level);
    TestPlayer *ann = game_fixture_add_player_at(fixture, "ann", 3, 2);
    player_press_keys(ann, "..");
    player_disconnect(ann);
    game_fixture_advance_time(fixture, 60'000);
    ann = game_fixture_add_player(fixture, "ann");
    ASSERT_POSITION(ann->hero, 3, 2);
    assert_int_equal(player_get_damage_taken(ann), 2);
    player_press_keys(ann, "d");
    assert_int_equal(player_get_damage_taken(ann), 3);
    assert_int_equal(player_count_messages(ann, NOTE_AMBUSH), 0);
}

static void test_hero_stays_in_shared_fight_for_disconnect_grace_period(void **) {
    for (int uses_quit_command = 0; uses_quit_command <= 1; uses_quit_command++) {
        PlayerPair pair = start_shared_fight(dummy_level);
        const Hero *hero = pair.ann->hero;
        if (uses_quit_command)
            player_send_command(pair.ann, (Command){.type = COMMAND_QUIT});
        else
            player_disconnect(pair.ann);
        player_send_command(pair.bob, parse_command_key('.'));
        game_fixture_advance_time(pair.fixture, DISCONNECT_GRACE_MS - 1);
        assert_non_null(player_find_creature(pair.bob, 3, 2));
        assert_int_equal(hero->creature.health, 99);
        game_fixture_advance_time(pair.fixture, 1);
        assert_null(player_find_creature(pair.bob, 3, 2));
    }
}

static void test_second_login_takes_over_existing_hero(void **) {
    PlayerPair pair = start_shared_fight(dummy_level);
    const Hero *hero = pair.ann->hero;
    TestPlayer *new_player = game_fixture_add_player(pair.fixture, "ann");
    assert_true(pair.ann->is_taken_over);
    assert_ptr_equal(new_player->hero, hero);
    assert_int_equal(game_get_online_count(pair.fixture->game), 2);

    player_disconnect(new_player);
    new_player = game_fixture_add_player(pair.fixture, "ann");
    game_fixture_advance_time(pair.fixture, 2 * DISCONNECT_GRACE_MS);
    assert_ptr_equal(new_player->hero, hero);
    assert_non_null(player_find_creature(pair.bob, 3, 2));
    assert_int_equal(hero->creature.level->heroes.count, 2);
}

static void test_monster_bypasses_away_hero_to_attack_active_hero(void **) {
    GameFixture *fixture = game_fixture_open("#########\n#@...w..#\n#########\n");
    TestPlayer *idle_player = game_fixture_add_player_at(fixture, "idler", 3, 1);
    game_fixture_advance_time(fixture, AWAY_TIMEOUT_MS);
    TestPlayer *ann = game_fixture_add_player_at(fixture, "ann", 2, 1);
    player_press_keys(ann, ".....");
    assert_true(player_get_damage_taken(ann) > 0);
    assert_int_equal(player_get_damage_taken(idle_player), 0);
    assert_int_equal(player_build_view(idle_player)->presence, ALERT_AWAY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_monsters_wait_for_solo_hero_to_act),
        cmocka_unit_test(test_command_takes_effect_immediately),
        cmocka_unit_test(test_door_and_secret_door_actions_cost_one_turn),
        cmocka_unit_test(test_round_waits_for_every_participant),
        cmocka_unit_test(test_monster_acts_once_per_round_against_ten_heroes),
        cmocka_unit_test(test_extra_commands_give_no_extra_actions_in_round),
        cmocka_unit_test(test_hero_outside_fight_does_not_wait),
        cmocka_unit_test(test_ranged_attacker_joins_fight),
        cmocka_unit_test(test_round_ends_when_last_awaited_hero_leaves),
        cmocka_unit_test(test_monster_speed_scales_action_count),
        cmocka_unit_test(test_slow_terrain_delays_heroes_and_monsters),
        cmocka_unit_test(test_idle_monster_acts_only_with_nearest_hero),
        cmocka_unit_test(test_hero_is_away_after_input_timeout),
        cmocka_unit_test(test_reconnecting_gives_no_combat_advantage),
        cmocka_unit_test(test_hero_stays_in_shared_fight_for_disconnect_grace_period),
        cmocka_unit_test(test_second_login_takes_over_existing_hero),
        cmocka_unit_test(test_monster_bypasses_away_hero_to_attack_active_hero),
    };
    return RUN_GAME_TESTS(tests);
}
