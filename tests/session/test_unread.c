// Messages that a player missed are delivered at their next login.
#include "session_fixture.h"

static const char *log_in(SessionFixture *fixture, MockClient **client) {
    *client = session_fixture_connect(fixture, line_mode_terminal);
    return mock_client_type_text(*client, "Bob\n" FIXTURE_PASSWORD "\n");
}

static void test_tell_is_repeated_at_login_until_input_confirms_it(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *ann = session_fixture_sign_up(fixture, line_mode_terminal, "Ann", "");
    MockClient *bob = session_fixture_sign_up(fixture, line_mode_terminal, "Bob", "");
    mock_client_enter_line(ann, "tell Bob first");
    mock_client_enter_line(bob, "look");
    mock_client_enter_line(ann, "tell Bob second");
    ASSERT_CONTAINS(log_in(fixture, &bob), "Ann tells you: second");
    ASSERT_NOT_CONTAINS(mock_client_get_output(bob), "first");
    session_fixture_advance(fixture, 2000);
    mock_client_enter_line(bob, "look");
    ASSERT_NOT_CONTAINS(log_in(fixture, &bob), "tells you");
}

static void test_sender_is_warned_when_unread_tells_are_at_limit(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *ann = session_fixture_sign_up(fixture, line_mode_terminal, "Ann", "");
    session_fixture_sign_up(fixture, line_mode_terminal, "Bob", "");
    for (int i = 0; i < 16; i++)
        ASSERT_NOT_CONTAINS(mock_client_enter_line(ann, "tell Bob hello"), "may miss");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "tell Bob hello"), "may miss");
}

static void wait_one_turn(MockClient *client) {
    mock_client_send(client, "wait\n", strlen("wait\n"));
    session_fixture_advance(client->fixture, 100);
}

// Bob quits a shared fight after `round_count` rounds. Returns whether his hero then died.
static bool check_quit_in_round(int round_count) {
    SessionFixture *fixture =
        session_fixture_new("level|1|Top\n######\n#@1>.#\n######\nlegend|1|gold|40|0\nend\n"
                            "level|2|Pit\n#####\n#.L.#\n#.<.#\n#####\nend\n");
    MockClient *bob = session_fixture_sign_up(fixture, line_mode_terminal, "Bob", "3");
    mock_client_type_text(bob, "e\ne\n");
    mock_client_type_text(bob, "down\n");
    MockClient *ann = session_fixture_sign_up(fixture, line_mode_terminal, "Ann", "");
    mock_client_type_text(ann, "e\ne\n");
    mock_client_type_text(ann, "down\n");
    // Bob acts first in each round, and it then waits for Ann.
    mock_client_type_text(ann, "wait\n");
    session_fixture_advance(fixture, DEFAULT_TURN_TIMEOUT_MS);
    wait_one_turn(bob);
    for (int round = 0; round < round_count; round++) {
        wait_one_turn(ann);
        wait_one_turn(bob);
    }
    mock_client_send(bob, "quit\n", strlen("quit\n"));
    bool is_warned = strstr(mock_client_get_output(bob), "stays in the fight") != nullptr;
    bool has_died = strstr(mock_client_type_text(ann, "wait\n"), "Bob falls") != nullptr;
    if (has_died) {
        assert_true(is_warned);
        session_fixture_advance(fixture, 20'000);
        ASSERT_CONTAINS(log_in(fixture, &bob), "Your hero died at depth 2");
        ASSERT_CONTAINS(mock_client_get_output(bob), "Your 40 gold lies where you fell");
    }
    session_fixture_free(fixture);
    return has_died;
}

static void test_quit_in_shared_fight_warns_and_death_is_reported_at_login(void **) {
    int round_count = 0;
    while (!check_quit_in_round(round_count))
        assert_in_range(++round_count, 0, 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SESSION_TEST(test_tell_is_repeated_at_login_until_input_confirms_it),
        SESSION_TEST(test_sender_is_warned_when_unread_tells_are_at_limit),
        cmocka_unit_test(test_quit_in_shared_fight_warns_and_death_is_reported_at_login),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
