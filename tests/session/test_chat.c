// Replies, emotes, and tells to players who are offline.
#include "pair_fixture.h"

static MockClient *log_in_bob(SessionFixture *fixture, Buffer *saved_state) {
    MockClient *client = session_fixture_connect_with(fixture, line_mode_terminal,
                                                      (LoginContext){.saved_state = saved_state});
    mock_client_type_text(client,
                          saved_state ? FIXTURE_PASSWORD "\n" : "Bob\n" FIXTURE_PASSWORD "\n");
    return client;
}

// Suspends the session, and returns the client that resumes it.
static MockClient *resume_ann(MockClient *client) {
    Buffer saved_state = {};
    session_suspend(client->session, &saved_state, client->fixture->now_ms);
    session_fixture_advance(client->fixture, 0);
    MockClient *resumed =
        session_fixture_connect_with(client->fixture, client->terminal,
                                     (LoginContext){.name = "Ann", .saved_state = &saved_state});
    buffer_free(&saved_state);
    return resumed;
}

static void test_reply_goes_to_the_last_sender(void **state) {
    ClientPair pair = pair_fixture_set_up(state, LONG_HALL);
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "reply hello"), "Nobody has told you");
    mock_client_run_command(pair.bob, "tell Ann ready?");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "reply yes"), "You tell Bob: yes");
    ASSERT_CONTAINS(mock_client_get_output(pair.bob), "Ann tells you: yes");
    mock_client_run_command(pair.ann, "reply");
    assert_string_equal(mock_client_get_output(pair.bob), "");
}

static void test_tell_that_arrives_while_typing_does_not_redirect_reply(void **state) {
    ClientPair pair = pair_fixture_set_up(state, LONG_HALL);
    MockClient *eve = session_fixture_sign_up(pair.fixture, line_mode_terminal, "Eve", "");
    mock_client_run_command(pair.bob, "tell Ann where?");
    mock_client_type_text(pair.ann, "/reply in the ");
    mock_client_run_command(eve, "tell Ann hello");
    mock_client_type_text(pair.ann, "cellar\r");
    ASSERT_CONTAINS(mock_client_get_output(pair.bob), "Ann tells you: in the cellar");
    ASSERT_NOT_CONTAINS(mock_client_get_output(eve), "cellar");
    mock_client_run_command(pair.ann, "reply hello");
    ASSERT_CONTAINS(mock_client_get_output(eve), "Ann tells you: hello");
}

static void test_reply_recipient_survives_a_restart(void **state) {
    ClientPair pair = pair_fixture_set_up(state, LONG_HALL);
    mock_client_run_command(pair.bob, "tell Ann where?");
    mock_client_run_command(resume_ann(pair.ann), "reply here");
    ASSERT_CONTAINS(mock_client_get_output(pair.bob), "Ann tells you: here");
}

static void test_emote_reaches_nearby_heroes_only(void **state) {
    ClientPair pair = pair_fixture_set_up(state, LONG_HALL);
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "me waves"), "* Ann waves");
    ASSERT_CONTAINS(mock_client_get_output(pair.bob), "* Ann waves");
    mock_client_run_command(pair.ann, "me");
    assert_string_equal(mock_client_get_output(pair.bob), "");
    mock_client_run_command(pair.bob, "east 20");
    mock_client_run_command(pair.ann, "me waves");
    assert_string_equal(mock_client_get_output(pair.bob), "");
}

static void test_offline_tell_is_shown_at_login_and_can_be_replied_to(void **state) {
    ClientPair pair = pair_fixture_set_up(state, LONG_HALL);
    mock_client_run_command(pair.bob, "quit");
    pair.ann->is_gmcp_enabled = true;
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "tell bob at six"),
                    "You tell Bob, who will read it");
    ASSERT_CONTAINS(mock_client_get_output(pair.ann), "\"talker\":\"Ann\"");
    MockClient *bob = log_in_bob(pair.fixture, nullptr);
    ASSERT_CONTAINS(mock_client_get_output(bob), "Ann tells you: at six");
    mock_client_run_command(bob, "reply agreed");
    ASSERT_CONTAINS(mock_client_get_text(pair.ann), "Bob tells you: agreed");
}

static void test_offline_tell_is_shown_if_a_restart_interrupts_the_login(void **state) {
    ClientPair pair = pair_fixture_set_up(state, LONG_HALL);
    mock_client_run_command(pair.bob, "quit");
    mock_client_run_command(pair.ann, "tell bob at six");
    MockClient *bob = session_fixture_connect(pair.fixture, line_mode_terminal);
    mock_client_type_text(bob, "Bob\n");
    Buffer saved_state = {};
    session_suspend(bob->session, &saved_state, pair.fixture->now_ms);
    bob = log_in_bob(pair.fixture, &saved_state);
    buffer_free(&saved_state);
    ASSERT_CONTAINS(mock_client_get_output(bob), "Ann tells you: at six");
}

static void test_undeliverable_tell_is_reported_and_not_stored(void **state) {
    ClientPair pair = pair_fixture_set_up(state, LONG_HALL);
    mock_client_run_command(pair.bob, "quit");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "tell Zed one"), "no hero called zed");
    pair.fixture->response_status = RESPONSE_MAILBOX_FULL;
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "tell Bob two"), "Bob has too many messages");
    pair.fixture->response_status = RESPONSE_FAILED;
    ASSERT_NOT_CONTAINS(mock_client_run_command(pair.ann, "tell Bob three"), "You tell");
    ASSERT_NOT_CONTAINS(mock_client_get_output(log_in_bob(pair.fixture, nullptr)), "tells you");
}

static void test_tell_is_shown_once_if_recipient_logs_in_during_the_lookup(void **state) {
    ClientPair pair = pair_fixture_set_up(state, LONG_HALL);
    mock_client_run_command(pair.bob, "quit");
    pair.fixture->is_stalled = true;
    mock_client_run_command(pair.ann, "tell Bob hello");
    RecordedRequest *lookup = &pair.ann->requests[REQUEST_FIND_RECIPIENT];
    lookup->is_pending = pair.fixture->is_stalled = false;
    MockClient *bob = log_in_bob(pair.fixture, nullptr);
    ASSERT_NOT_CONTAINS(mock_client_get_output(bob), "tells you");
    lookup->is_pending = true;
    session_fixture_advance(pair.fixture, 200);
    ASSERT_CONTAINS(mock_client_get_text(pair.ann), "You tell Bob: hello");
    const char *tell = strstr(mock_client_get_output(bob), "Ann tells you: hello");
    assert_non_null(tell);
    ASSERT_NOT_CONTAINS(tell + 1, "Ann tells you");
}

static void test_tell_lost_to_a_restart_is_reported(void **state) {
    ClientPair pair = pair_fixture_set_up(state, LONG_HALL);
    mock_client_run_command(pair.bob, "quit");
    pair.fixture->is_stalled = true;
    mock_client_run_command(pair.ann, "tell Bob hello");
    pair.fixture->is_stalled = false;
    MockClient *ann = resume_ann(pair.ann);
    session_fixture_advance(pair.fixture, 200);
    ASSERT_CONTAINS(mock_client_get_text(ann), "The restart interrupted your request");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ALL_MODE_TESTS(test_reply_goes_to_the_last_sender),
        ALL_MODE_TESTS(test_tell_that_arrives_while_typing_does_not_redirect_reply),
        ALL_MODE_TESTS(test_reply_recipient_survives_a_restart),
        ALL_MODE_TESTS(test_emote_reaches_nearby_heroes_only),
        ALL_MODE_TESTS(test_offline_tell_is_shown_at_login_and_can_be_replied_to),
        LINE_MODE_TESTS(test_offline_tell_is_shown_if_a_restart_interrupts_the_login),
        ALL_MODE_TESTS(test_undeliverable_tell_is_reported_and_not_stored),
        ALL_MODE_TESTS(test_tell_is_shown_once_if_recipient_logs_in_during_the_lookup),
        ALL_MODE_TESTS(test_tell_lost_to_a_restart_is_reported),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
