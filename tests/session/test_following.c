// Following a companion, and travelling to a companion or to a remembered NPC.
#include "pair_fixture.h"

static int count_steps_apart(ClientPair pair) {
    return point_count_steps(mock_client_get_position(pair.ann),
                             mock_client_get_position(pair.bob));
}

static void assert_following(ClientPair pair, bool is_expected) {
    mock_client_run_command(pair.bob, "east 6");
    assert_int_equal(count_steps_apart(pair) <= 2, is_expected);
}

static void test_following_prints_no_report_per_step(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "follow Bob"), "You follow Bob");
    for (int i = 0; i < 20; i++) {
        mock_client_run_command(pair.bob, "east");
        assert_string_equal(mock_client_get_output(pair.ann), "");
    }
    assert_int_equal(count_steps_apart(pair), 2);
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "west"), "You see: ");
}

static void test_follower_gets_a_list_for_a_monster_but_not_for_a_villager(void **state) {
    ClientPair pair =
        pair_fixture_set_up_party(state, "level|1|Street\n"
                                         "##########################################\n"
                                         "#@.......................................#\n"
                                         "#........................................#\n"
                                         "#........................................#\n"
                                         "#...........1...........................r#\n"
                                         "##########################################\n"
                                         "legend|1|person|smith\nend\n");
    mock_client_run_command(pair.ann, "follow Bob");
    for (int i = 0; i < 24; i++) {
        mock_client_run_command(pair.bob, "east");
        assert_string_equal(mock_client_get_output(pair.ann), "");
    }
    assert_int_equal(count_steps_apart(pair), 2);
    for (int i = 0; !strstr(mock_client_get_output(pair.ann), "giant rat"); i++) {
        assert_in_range(i, 0, 15);
        mock_client_run_command(pair.bob, "east");
    }
}

static void test_chat_does_not_end_following(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    mock_client_run_command(pair.ann, "follow b");
    mock_client_run_command(pair.ann, "say right behind you");
    mock_client_run_command(pair.ann, "me nods");
    mock_client_run_command(pair.ann, "ping");
    assert_following(pair, true);
    mock_client_type_text(pair.ann, "/p half a");
    assert_following(pair, true);
    mock_client_type_text(pair.ann, " line\r");
    ASSERT_CONTAINS(mock_client_get_output(pair.bob), "Ann to the party: half a line");
    assert_following(pair, true);
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "stop"), "You stop following Bob");
    assert_following(pair, false);
}

static void test_chat_typed_during_a_name_lookup_does_not_end_following(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    mock_client_run_command(pair.ann, "follow Bob");
    pair.fixture->is_stalled = true;
    mock_client_run_command(pair.ann, "tell Nobody hello");
    mock_client_type_text(pair.ann, "/say ");
    mock_client_type_text(pair.ann, "hello\r");
    pair.fixture->is_stalled = false;
    session_fixture_advance(pair.fixture, 500);
    ASSERT_CONTAINS(mock_client_get_output(pair.bob), "Ann says: hello");
    assert_following(pair, true);
}

static void test_follow_key_starts_following_and_other_key_ends_it(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    mock_client_type_text(pair.ann, "F");
    assert_following(pair, true);
    ASSERT_CONTAINS(mock_client_get_screen(pair.ann), "Following Bob.");
    mock_client_type_text(pair.ann, "~");
    ASSERT_NOT_CONTAINS(mock_client_get_screen(pair.ann), "Following Bob.");
    assert_following(pair, false);
}

static void test_empty_line_ends_following(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    mock_client_run_command(pair.ann, "follow Bob");
    ASSERT_CONTAINS(mock_client_type_text(pair.ann, "\r\n"), "You stop following Bob");
    assert_following(pair, false);
}

static void test_follower_is_told_of_the_new_level(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, TWO_LEVELS);
    mock_client_run_command(pair.ann, "follow Bob");
    mock_client_run_command(pair.bob, "travel stairs");
    mock_client_run_command(pair.bob, "down");
    ASSERT_CONTAINS(mock_client_get_text(pair.ann), "You are in: Bottom");
}

static void test_follow_needs_a_companion_and_without_a_name_seeks_blood(void **state) {
    ClientPair pair = pair_fixture_set_up(state, LONG_HALL);
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "follow Bob"), "No companion called");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "follow"), "no more blood");
}

static void test_travel_to_companion_ends_on_arrival(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    mock_client_run_command(pair.bob, "east 15");
    mock_client_run_command(pair.ann, "travel bob");
    assert_int_equal(count_steps_apart(pair), 1);
    assert_following(pair, false);
}

static void test_travel_remembers_npc_that_is_out_of_sight(void **state) {
    ClientPair pair = pair_fixture_set_up(state, "level|1|Hall\n"
                                                 "############################\n"
                                                 "#1.@.......................#\n"
                                                 "#..........................#\n"
                                                 "############################\n"
                                                 "legend|1|person|smith\nend\n");
    for (int i = 0; i < 20; i++)
        mock_client_run_command(pair.ann, "east");
    assert_int_equal(mock_client_get_position(pair.ann).x, 23);
    mock_client_run_command(pair.ann, "travel brann");
    session_fixture_advance(pair.fixture, 2000);
    assert_int_equal(mock_client_get_position(pair.ann).x, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LINE_MODE_TESTS(test_following_prints_no_report_per_step),
        LINE_MODE_TESTS(test_follower_gets_a_list_for_a_monster_but_not_for_a_villager),
        ALL_MODE_TESTS(test_chat_does_not_end_following),
        ALL_MODE_TESTS(test_chat_typed_during_a_name_lookup_does_not_end_following),
        FULL_SCREEN_TEST(test_follow_key_starts_following_and_other_key_ends_it),
        LINE_MODE_TESTS(test_empty_line_ends_following),
        ALL_MODE_TESTS(test_follower_is_told_of_the_new_level),
        ALL_MODE_TESTS(test_follow_needs_a_companion_and_without_a_name_seeks_blood),
        ALL_MODE_TESTS(test_travel_to_companion_ends_on_arrival),
        ALL_MODE_TESTS(test_travel_remembers_npc_that_is_out_of_sight),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
