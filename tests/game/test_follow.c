// Following a companion, travelling to one, and exploring together.
#include "social_fixture.h"

static const char corridor_level[] = "#@......................................#\n";

static const char stairs_level[] = "level|1|Upper\n"
                                   "##################\n"
                                   "#@.......+......>#\n"
                                   "##################\n"
                                   "end\n"
                                   "level|2|Lower\n"
                                   "##########\n"
                                   "#<.......#\n"
                                   "#.......>#\n"
                                   "##########\n"
                                   "end\n"
                                   "level|3|Lowest\n"
                                   "#<.......#\n"
                                   "end\n";

static void follow_hero(TestPlayer *follower, const char *leader_name) {
    player_send_named_command(follower, COMMAND_FOLLOW, leader_name);
}

static void walk_east(TestPlayer *player, int step_count) {
    for (int i = 0; i < step_count; i++)
        player_press_keys(player, "d");
}

// Fails if a hero is still walking after five seconds.
static void wait_until_stopped(const TestGroup *group) {
    game_fixture_advance_time(group->fixture, 5000);
    for (int i = 0; i < group->count; i++)
        assert_false(player_build_view(group->players[i])->has_auto_action);
}

static int get_distance(const TestPlayer *one, const TestPlayer *other) {
    assert_ptr_equal(one->hero->creature.level, other->hero->creature.level);
    return point_count_steps(one->hero->creature.position, other->hero->creature.position);
}

static void test_follower_keeps_up_until_key_other_than_chat(void **) {
    TestGroup group = OPEN_PARTY(corridor_level, {2, 0}, {1, 0});
    follow_hero(group.bob, "ann");
    walk_east(group.ann, 10);
    social_fixture_send_command(group.bob, COMMAND_SAY);
    player_send_command(group.bob, (Command){COMMAND_NO_OP, .is_text_entry = true});
    game_fixture_advance_time(group.fixture, 2 * AWAY_TIMEOUT_MS);
    walk_east(group.ann, 10);
    wait_until_stopped(&group);
    ASSERT_POSITION(group.bob->hero, 20, 0);
    assert_string_equal(player_build_view(group.bob)->leader_name, "ann");

    player_press_keys(group.bob, ".");
    walk_east(group.ann, 10);
    ASSERT_POSITION(group.bob->hero, 20, 0);
    assert_int_equal(player_count_messages(group.bob, NOTE_FOLLOW_ENDS), 1);
}

static void test_only_companion_can_be_followed(void **) {
    TestGroup group = OPEN_STRANGERS(corridor_level, {9, 0}, {1, 0});
    follow_hero(group.bob, "ann");
    follow_hero(group.bob, "nobody");
    follow_hero(group.bob, "bob");
    wait_until_stopped(&group);
    ASSERT_POSITION(group.bob->hero, 1, 0);
    assert_int_equal(player_count_messages(group.bob, NOTE_NOT_A_COMPANION), 2);
    assert_int_equal(player_count_messages(group.bob, NOTE_NOT_YOURSELF), 1);
}

static void test_five_followers_pass_door_and_stairs_in_both_directions(void **) {
    TestGroup group = OPEN_PARTY(stairs_level, {6, 1}, {5, 1}, {4, 1}, {3, 1}, {2, 1}, {1, 1});
    for (int i = 1; i < group.count; i++)
        follow_hero(group.players[i], "ann");
    walk_east(group.ann, 11);
    static const struct {
        const char *keys;
        int depth;
    } stages[] = {{">", 2}, {"ddddddn>", 3}, {"<", 2}};
    for (int stage = 0; stage < 3; stage++) {
        player_press_keys(group.ann, stages[stage].keys);
        wait_until_stopped(&group);
        for (int i = 0; i < group.count; i++)
            assert_int_equal(group.players[i]->hero->record.depth, stages[stage].depth);
    }
}

static void test_follower_opens_door_that_leader_closed(void **) {
    TestGroup group = OPEN_PARTY(stairs_level, {14, 1}, {1, 1});
    follow_hero(group.bob, "ann");
    wait_until_stopped(&group);
    ASSERT_POSITION(group.bob->hero, 12, 1);
}

static void test_followers_in_corridor_do_not_swap(void **) {
    TestGroup group = OPEN_PARTY(corridor_level, {4, 0}, {3, 0}, {2, 0}, {1, 0});
    for (int i = 1; i < group.count; i++)
        follow_hero(group.players[i], "ann");
    walk_east(group.ann, 20);
    wait_until_stopped(&group);
    for (int i = 1; i < group.count; i++) {
        ASSERT_POSITION(group.players[i]->hero, 23 - i, 0);
        assert_int_equal(player_count_messages(group.players[i], NOTE_SWAPPED), 0);
    }
}

static void test_leader_can_turn_back_through_followers(void **) {
    TestGroup group = OPEN_PARTY(corridor_level, {20, 0}, {19, 0}, {18, 0});
    follow_hero(group.bob, "ann");
    follow_hero(group.cat, "ann");
    player_run_command(group.ann, (Command){COMMAND_TRAVEL, .cell = {14, 0}});
    wait_until_stopped(&group);
    ASSERT_POSITION(group.ann->hero, 14, 0);
    assert_int_equal(get_distance(group.ann, group.bob) + get_distance(group.ann, group.cat), 5);
}

static void test_hero_passes_its_own_follower_in_corridor(void **) {
    TestGroup group = OPEN_PARTY(corridor_level, {3, 0}, {1, 0}, {2, 0});
    follow_hero(group.bob, "ann");
    follow_hero(group.cat, "bob");
    walk_east(group.ann, 20);
    wait_until_stopped(&group);
    ASSERT_POSITION(group.bob->hero, 21, 0);
    ASSERT_POSITION(group.cat->hero, 19, 0);
}

static void test_chain_of_followers_takes_stairs(void **) {
    TestGroup group = OPEN_PARTY(stairs_level, {15, 1}, {12, 1}, {1, 1});
    follow_hero(group.bob, "ann");
    follow_hero(group.cat, "bob");
    player_press_keys(group.ann, "d>");
    wait_until_stopped(&group);
    assert_in_range(get_distance(group.ann, group.cat), 1, 4);
}

// Each of the 4^4 assignments makes every hero follow one of the other three, or nobody.
static void check_every_follow_graph(const char *level_text, const Point *positions) {
    for (int assignment = 0; assignment < 256; assignment++) {
        TestGroup group = social_fixture_open_party_at(level_text, positions);
        TestPlayer *leaders[PARTY_MAX_MEMBERS] = {};
        for (int i = 0; i < group.count; i++) {
            leaders[i] = group.players[assignment >> (2 * i) & 3];
            follow_hero(group.players[i], leaders[i]->hero->folded_name);
        }
        wait_until_stopped(&group);
        for (int i = 0; i < group.count; i++)
            assert_in_range(get_distance(group.players[i], leaders[i]), 0, 6);
    }
}

static void test_every_follow_graph_stops_with_followers_near_leaders(void **) {
    check_every_follow_graph(corridor_level, (Point[]){{1, 0}, {13, 0}, {14, 0}, {30, 0}, {}});
    check_every_follow_graph("#@...........#\n"
                             "############.#\n"
                             "############.#\n"
                             "#......+.....#\n",
                             (Point[]){{1, 0}, {10, 0}, {11, 0}, {1, 3}, {}});
}

static void test_followers_of_two_parties_pass_in_corridor(void **) {
    TestGroup group = OPEN_STRANGERS(corridor_level, {30, 0}, {10, 0}, {1, 0}, {20, 0});
    player_form_party(group.ann, group.bob);
    player_form_party(group.cat, group.dan);
    follow_hero(group.bob, "ann");
    follow_hero(group.dan, "cat");
    wait_until_stopped(&group);
    ASSERT_POSITION(group.bob->hero, 28, 0);
    ASSERT_POSITION(group.dan->hero, 3, 0);
}

static void test_idle_followers_cost_fight_one_wait(void **) {
    TestGroup group = OPEN_PARTY("#@.....d#\n", {6, 0}, {4, 0}, {2, 0});
    follow_hero(group.bob, "ann");
    follow_hero(group.cat, "bob");
    player_press_keys(group.ann, "d");
    game_fixture_advance_time(group.fixture, 10'000);
    player_press_keys(group.ann, "ddddd");
    assert_int_equal(player_get_damage_taken(group.ann), 6);
}

static void test_following_ends_when_leader_leaves_or_disconnects(void **) {
    TestGroup group = OPEN_PARTY(corridor_level, {4, 0}, {3, 0}, {2, 0}, {1, 0});
    follow_hero(group.cat, "ann");
    follow_hero(group.dan, "bob");
    social_fixture_send_command(group.ann, COMMAND_LEAVE_PARTY);
    player_disconnect(group.bob);
    assert_int_equal(player_count_messages(group.cat, NOTE_FOLLOW_ENDS), 1);
    assert_int_equal(player_count_messages(group.dan, NOTE_FOLLOW_ENDS), 1);
}

static void test_travel_to_companion_ends_on_arrival(void **) {
    TestGroup group = OPEN_PARTY(corridor_level, {30, 0}, {2, 0}, {1, 0});
    player_send_named_command(group.cat, COMMAND_TRAVEL_TO_HERO, "ann");
    player_send_named_command(group.bob, COMMAND_TRAVEL_TO_HERO, "ann");
    wait_until_stopped(&group);
    walk_east(group.ann, 5);
    assert_int_equal(group.bob->hero->creature.position.x + group.cat->hero->creature.position.x,
                     29 + 28);
}

static void test_travel_to_companion_takes_explored_stairs(void **) {
    TestGroup group = OPEN_PARTY(stairs_level, {16, 1}, {11, 1}, {1, 1});
    player_press_keys(group.ann, ">ddddd");
    player_send_named_command(group.bob, COMMAND_TRAVEL_TO_HERO, "ann");
    player_send_named_command(group.cat, COMMAND_TRAVEL_TO_HERO, "ann");
    wait_until_stopped(&group);
    assert_int_equal(get_distance(group.ann, group.bob), 1);
    assert_int_equal(player_count_messages(group.cat, NOTE_NO_WAY_DOWN), 1);
}

static void test_travel_to_companion_stops_at_new_monster(void **) {
    TestGroup group = OPEN_PARTY("#@..........d.................#\n", {29, 0}, {1, 0});
    player_send_named_command(group.bob, COMMAND_TRAVEL_TO_HERO, "ann");
    wait_until_stopped(&group);
    ASSERT_POSITION(group.bob->hero, 6, 0);
}

static void test_second_explorer_follows_first(void **) {
    TestGroup group = OPEN_PARTY(corridor_level, {12, 0}, {11, 0});
    player_send_command(group.ann, parse_command_key('o'));
    player_send_command(group.bob, parse_command_key('o'));
    for (int i = 0; i < 100; i++) {
        game_fixture_advance_time(group.fixture, ACTION_INTERVAL_MS);
        assert_in_range(get_distance(group.ann, group.bob), 1, 4);
    }
    assert_int_equal(player_count_messages(group.ann, NOTE_ALL_EXPLORED), 1);
}

static void test_explore_stops_once_for_lagging_companion(void **) {
    TestGroup group = OPEN_PARTY(corridor_level, {2, 0}, {1, 0});
    player_press_keys(group.ann, "o");
    ASSERT_POSITION(group.ann->hero, 12, 0);
    assert_int_equal(player_count_messages(group.ann, NOTE_STOP_COMPANION), 1);
    player_press_keys(group.ann, "o");
    assert_int_equal(player_count_messages(group.ann, NOTE_ALL_EXPLORED), 1);

    player_press_keys(group.bob, "o");
    assert_int_equal(get_distance(group.ann, group.bob), 2);
}

static void test_follower_waits_behind_fighting_companion(void **) {
    TestGroup group = OPEN_PARTY("###########\n"
                                 "###.......#\n"
                                 "###.#####.#\n"
                                 "#@........#\n"
                                 "#####d#####\n",
                                 {8, 3}, {4, 3}, {5, 3});
    player_press_keys(group.cat, ".");
    assert_int_not_equal(group.cat->hero->turn.pursuers.count, 0);
    assert_int_equal(player_get_explored_tile(group.bob, 6, 1), ' ');
    follow_hero(group.bob, "ann");
    game_fixture_advance_time(group.fixture, 2 * ACTION_INTERVAL_MS);
    ASSERT_POSITION(group.bob->hero, 4, 3);
    assert_string_equal(player_build_view(group.bob)->leader_name, "ann");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_follower_keeps_up_until_key_other_than_chat),
        cmocka_unit_test(test_only_companion_can_be_followed),
        cmocka_unit_test(test_five_followers_pass_door_and_stairs_in_both_directions),
        cmocka_unit_test(test_follower_opens_door_that_leader_closed),
        cmocka_unit_test(test_followers_in_corridor_do_not_swap),
        cmocka_unit_test(test_leader_can_turn_back_through_followers),
        cmocka_unit_test(test_hero_passes_its_own_follower_in_corridor),
        cmocka_unit_test(test_chain_of_followers_takes_stairs),
        cmocka_unit_test(test_every_follow_graph_stops_with_followers_near_leaders),
        cmocka_unit_test(test_followers_of_two_parties_pass_in_corridor),
        cmocka_unit_test(test_idle_followers_cost_fight_one_wait),
        cmocka_unit_test(test_following_ends_when_leader_leaves_or_disconnects),
        cmocka_unit_test(test_travel_to_companion_ends_on_arrival),
        cmocka_unit_test(test_travel_to_companion_takes_explored_stairs),
        cmocka_unit_test(test_travel_to_companion_stops_at_new_monster),
        cmocka_unit_test(test_second_explorer_follows_first),
        cmocka_unit_test(test_explore_stops_once_for_lagging_companion),
        cmocka_unit_test(test_follower_waits_behind_fighting_companion),
    };
    return RUN_GAME_TESTS(tests);
}
