// What stops an auto-action and what does not, and approaching a monster across unexplored cells.
#include "script_fixture.h"

static TestPlayer *open_and_explore(const char *level_text) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open(level_text), "ann");
    player_press_keys(ann, "o");
    return ann;
}

static void test_explore_reports_new_monster(void **) {
    TestPlayer *ann = open_and_explore("#@..............d#\n");
    assert_int_equal(player_count_messages(ann, NOTE_STOP_THREAT), 1);
}

static void test_explore_reports_new_item_and_stairs(void **) {
    TestPlayer *ann =
        open_and_explore("level|1|Hall\n#@.........1..........>#\nlegend|1|item|antidote|1\nend\n");
    assert_int_equal(player_count_messages(ann, NOTE_STOP_DISCOVERY), 1);
    player_press_keys(ann, "o");
    assert_int_equal(player_count_messages(ann, NOTE_STOP_DISCOVERY), 2);
    ASSERT_POSITION(ann->hero, 16, 0);
}

static void test_nearby_monster_stops_explore_only_if_it_can_reach_hero(void **) {
    static const char *const levels[] = {
        "#@..................#\n#~~~~~~~~~~~~~~~~~~~#\n#..w................#\n", // across water
        "#@..................#\n#...................#\n#..d................#\n", // rooted
        "#@..................#\n#...................#\n#..w................#\n"};
    for (int i = 0; i < 3; i++) {
        TestPlayer *ann = open_and_explore(levels[i]);
        assert_int_equal(player_count_messages(ann, NOTE_ALL_EXPLORED), i < 2);
        assert_int_equal(player_count_messages(ann, NOTE_STOP_THREAT), i == 2);
    }
}

static void test_villager_coming_into_view_stops_nothing(void **) {
    TestPlayer *ann = open_and_explore("level|1|Lane\n#@.....................#\n###########1#######"
                                       "#####\nlegend|1|person|elder\nend\n");
    assert_int_equal(player_count_messages(ann, NOTE_ALL_EXPLORED), 1);
    assert_int_equal(player_get_explored_tile(ann, 11, 1), '.');
    assert_int_equal(ann->interruption_count, 0);
}

static void test_approach_finds_route_round_obstacle_in_unexplored_cells(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open("###############\n"
                                                                "#@......~...d%#\n"
                                                                "#.......~.....#\n"
                                                                "#.............#\n"
                                                                "###############\n"),
                                              "ann");
    assert_int_equal(player_get_explored_tile(ann, 8, 1), ' ');
    Command approach = {COMMAND_APPROACH, .target = player_find_creature(ann, 12, 1)->id};
    for (int i = 0; i < 12; i++)
        player_run_command(ann, approach);
    assert_int_equal(player_count_messages(ann, NOTE_NO_WAY), 0);
    assert_int_not_equal(player_count_messages(ann, NOTE_HIT), 0);
}

static void test_travel_reports_monster_unless_it_is_fleeing(void **) {
    for (int is_fleeing = 0; is_fleeing <= 1; is_fleeing++) {
        TestPlayer *ann =
            script_fixture_open("@...>\n.....\n..x..", SUBJECT("traits = coward\nspeed = 10"));
        if (is_fleeing)
            player_find_monster(ann, 'x')->creature.health = 1;
        player_press_keys(ann, ".>");
        assert_int_equal(player_count_messages(ann, NOTE_STOP_THREAT), !is_fleeing);
        assert_int_equal(ann->hero->creature.position.x, is_fleeing ? 4 : 1);
    }
}

static void test_travel_reports_new_item(void **) {
    TestPlayer *ann = script_fixture_open("@....>..3\nlegend|3|item|key", "");
    player_press_keys(ann, ">");
    assert_int_equal(player_count_messages(ann, NOTE_STOP_DISCOVERY), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_explore_reports_new_monster),
        cmocka_unit_test(test_explore_reports_new_item_and_stairs),
        cmocka_unit_test(test_nearby_monster_stops_explore_only_if_it_can_reach_hero),
        cmocka_unit_test(test_villager_coming_into_view_stops_nothing),
        cmocka_unit_test(test_approach_finds_route_round_obstacle_in_unexplored_cells),
        cmocka_unit_test(test_travel_reports_monster_unless_it_is_fleeing),
        cmocka_unit_test(test_travel_reports_new_item),
    };
    return RUN_GAME_TESTS(tests);
}
