// Auto actions: explore, travel, run and rest.
#include "base/count_of.h"
#include "game_fixture.h"

static void travel_to_cell(TestPlayer *player, int x, int y) {
    player_run_command(player, (Command){COMMAND_TRAVEL, .cell = {x, y}});
}

static void run_in_direction(TestPlayer *player, Direction direction, int count) {
    player_run_command(player, (Command){COMMAND_RUN, .direction = direction, .count = count});
}

static void test_explore_skips_secret_doors_and_stops_at_discoveries(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open("level|1|Maze\n"
                                                                "##########################\n"
                                                                "#@.......+.........#.....#\n"
                                                                "####.#############.?.....#\n"
                                                                "####.##########....#######\n"
                                                                "#1...##########.#######>.#\n"
                                                                "###############..........#\n"
                                                                "##########################\n"
                                                                "legend|1|item|antidote|1\n"
                                                                "end\n"),
                                              "ann");
    int command_count = 0;
    for (; !player_count_messages(ann, NOTE_ALL_EXPLORED); command_count++)
        player_press_keys(ann, "o");
    assert_int_equal(command_count, 3);
    assert_int_equal(player_count_items(ann, "antidote"), 1);
    assert_int_equal(player_get_explored_tile(ann, 23, 4), '>');
    assert_int_equal(player_get_explored_tile(ann, 21, 2), ' ');
    assert_int_equal(player_get_explored_tile(ann, 19, 2), '#');
}

static void test_auto_action_stops_when_monster_becomes_visible(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open("#@..............d#\n"), "ann");
    player_press_keys(ann, "o");
    ASSERT_POSITION(ann->hero, 10, 0);
}

static void test_auto_action_never_attacks(void **) {
    GameFixture *fixture = game_fixture_open("#@.s.......#\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, "Loo");
    assert_int_not_equal(player_count_messages(ann, NOTE_IN_THE_WAY), 0);
    assert_int_equal(game_fixture_find_monster(fixture, 's')->creature.health, 1000);
}

static void test_explore_continues_toward_unidentified_shape(void **) {
    GameFixture *fixture = game_fixture_open("level|1|Fog\n#@......S......#\noption|misty\nend\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, "do");
    ASSERT_POSITION(ann->hero, 7, 0);
}

static void test_approach_crosses_unlit_cells(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open("#@..........d%#\n"), "ann");
    player_run_command(ann,
                       (Command){COMMAND_APPROACH, .target = player_find_creature(ann, 12, 0)->id});
    ASSERT_POSITION(ann->hero, 2, 0);
}

static void test_any_command_cancels_auto_action(void **) {
    GameFixture *fixture = game_fixture_open("#@..............................#\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_send_command(ann, parse_command_key('o'));
    game_fixture_advance_time(fixture, 2 * ACTION_INTERVAL_MS);
    assert_true(player_build_view(ann)->has_auto_action);
    player_send_command(ann, (Command){.type = COMMAND_NO_OP});
    game_fixture_advance_time(fixture, 1000);
    ASSERT_POSITION(ann->hero, 4, 0);
}

static void test_travel_uses_only_explored_map(void **) {
    GameFixture *fixture = game_fixture_open("############\n"
                                             "#@.........#\n"
                                             "#?########.#\n"
                                             "#..........#\n"
                                             "############\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    travel_to_cell(ann, 1, 3);
    assert_int_equal(player_count_messages(ann, NOTE_NO_WAY), 1);
    player_press_keys(ann, "o");
    travel_to_cell(ann, 10, 3);
    travel_to_cell(ann, 8, 1);

    // Bob opens a shorter path that is not in Ann's explored map.
    TestPlayer *bob = game_fixture_add_player_at(fixture, "bob", 1, 3);
    player_press_keys(bob, "Lww");
    player_disconnect(bob);
    assert_int_equal(player_get_explored_tile(ann, 1, 2), '#');
    player_send_command(ann, (Command){COMMAND_TRAVEL, .cell = {1, 3}});
    game_fixture_advance_time(fixture, ACTION_INTERVAL_MS);
    assert_true(ann->hero->creature.position.x > 8);
}

static void test_long_path_searches_do_not_block_short_search(void **) {
    static constexpr int LEVEL_SIDE = 200;
    Buffer level_text = {};
    for (int i = 0; i < LEVEL_SIDE * LEVEL_SIDE; i++)
        buffer_format(&level_text, "%c%s", i == 0 ? '@' : '.',
                      i % LEVEL_SIDE == LEVEL_SIDE - 1 ? "\n" : "");
    GameFixture *fixture = game_fixture_open(buffer_get_text(&level_text));
    buffer_free(&level_text);
    TestPlayer *players[] = {game_fixture_add_player(fixture, "ann"),
                             game_fixture_add_player(fixture, "bob"),
                             game_fixture_add_player(fixture, "cat")};
    for (int i = 0; i < COUNT_OF(players); i++)
        player_add_and_use_item(players[i], "map");
    game_fixture_advance_time(fixture, ACTION_INTERVAL_MS);

    player_send_command(players[0],
                        (Command){COMMAND_TRAVEL, .cell = {LEVEL_SIDE - 1, LEVEL_SIDE - 1}});
    player_send_command(players[1], (Command){COMMAND_TRAVEL, .cell = {LEVEL_SIDE - 1, 0}});
    ASSERT_POSITION(players[0]->hero, 0, 0);
    player_send_command(players[2], (Command){COMMAND_TRAVEL, .cell = {0, 2}});
    ASSERT_POSITION(players[2]->hero, 0, 2);
    game_fixture_advance_time(fixture, 10'000);
    ASSERT_POSITION(players[0]->hero, LEVEL_SIDE - 1, LEVEL_SIDE - 1);
    ASSERT_POSITION(players[1]->hero, LEVEL_SIDE - 1, 0);
}

static void test_travel_avoids_slow_terrain_when_detour_is_faster(void **) {
    GameFixture *fixture = game_fixture_open("#######\n#@\"\"\".#\n#.....#\n#######\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_send_command(ann, (Command){COMMAND_TRAVEL, .cell = {5, 1}});
    ASSERT_POSITION(ann->hero, 2, 2);
    game_fixture_advance_time(fixture, 1000);
    ASSERT_POSITION(ann->hero, 5, 1);
}

static void test_stairs_command_travels_to_explored_stairs(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open("#@.+....<#\n"), "ann");
    player_press_keys(ann, "<");
    assert_int_equal(player_count_messages(ann, NOTE_NO_WAY_UP), 1);
    player_press_keys(ann, "ddc");
    player_press_keys(ann, "ddddcaa");
    player_press_keys(ann, "a<");
    ASSERT_POSITION(ann->hero, 8, 0);
    player_press_keys(ann, "<");
    assert_int_equal(player_count_messages(ann, NOTE_STAIRS_BLOCKED), 1);
}

static void test_run_follows_corridor_and_stops_at_junction(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open("##############\n"
                                                                "#@....########\n"
                                                                "#####.####.###\n"
                                                                "#####........#\n"
                                                                "##############\n"),
                                              "ann");
    run_in_direction(ann, EAST, 0);
    ASSERT_POSITION(ann->hero, 10, 3);
    run_in_direction(ann, WEST, 3);
    ASSERT_POSITION(ann->hero, 7, 3);
}

static void test_run_stops_at_far_wall_of_room(void **) {
    TestPlayer *ann =
        game_fixture_add_player(game_fixture_open("#######\n#@....#\n#.....#\n#######\n"), "ann");
    run_in_direction(ann, EAST, 0);
    ASSERT_POSITION(ann->hero, 5, 1);
}

static void test_rest_continues_until_health_and_mana_are_full(void **) {
    TestPlayer *ann = game_fixture_add_player_as(game_fixture_open("#@.#\n"), "ann", "sleeper");
    ann->hero->creature.health = 3;
    ann->hero->record.mana = 0;
    player_run_command(ann, (Command){.type = COMMAND_REST});
    assert_int_equal(ann->hero->creature.health, 10);
    assert_int_equal(ann->hero->record.mana, 4);
    assert_int_equal(player_count_messages(ann, NOTE_RESTED), 1);
}

static void test_rest_stops_before_monster_attacks(void **) {
    TestPlayer *ann =
        game_fixture_add_player_as(game_fixture_open("#@.....w#\n"), "ann", "sleeper");
    ann->hero->creature.health = 1;
    player_run_command(ann, (Command){.type = COMMAND_REST});
    assert_int_equal(
        player_count_messages(ann, NOTE_HURT) + player_count_messages(ann, NOTE_RESTED), 0);
}

static void test_heroes_running_in_one_corridor_do_not_livelock(void **) {
    GameFixture *fixture = game_fixture_open("#@..........#\n");
    TestPlayer *ann = game_fixture_add_player_at(fixture, "ann", 1, 0);
    TestPlayer *bob = game_fixture_add_player_at(fixture, "bob", 2, 0);
    game_fixture_advance_time(fixture, 1000);
    player_send_command(ann, (Command){COMMAND_RUN, .direction = EAST});
    game_fixture_advance_time(fixture, ACTION_INTERVAL_MS / 2);
    player_send_command(bob, (Command){COMMAND_RUN, .direction = EAST});
    game_fixture_advance_time(fixture, 2000);
    assert_false(player_build_view(ann)->has_auto_action ||
                 player_build_view(bob)->has_auto_action);
    assert_int_equal(ann->hero->creature.position.x + bob->hero->creature.position.x, 10 + 11);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_explore_skips_secret_doors_and_stops_at_discoveries),
        cmocka_unit_test(test_auto_action_stops_when_monster_becomes_visible),
        cmocka_unit_test(test_auto_action_never_attacks),
        cmocka_unit_test(test_explore_continues_toward_unidentified_shape),
        cmocka_unit_test(test_approach_crosses_unlit_cells),
        cmocka_unit_test(test_any_command_cancels_auto_action),
        cmocka_unit_test(test_travel_uses_only_explored_map),
        cmocka_unit_test(test_long_path_searches_do_not_block_short_search),
        cmocka_unit_test(test_travel_avoids_slow_terrain_when_detour_is_faster),
        cmocka_unit_test(test_stairs_command_travels_to_explored_stairs),
        cmocka_unit_test(test_run_follows_corridor_and_stops_at_junction),
        cmocka_unit_test(test_run_stops_at_far_wall_of_room),
        cmocka_unit_test(test_rest_continues_until_health_and_mana_are_full),
        cmocka_unit_test(test_rest_stops_before_monster_attacks),
        cmocka_unit_test(test_heroes_running_in_one_corridor_do_not_livelock),
    };
    return RUN_GAME_TESTS(tests);
}
