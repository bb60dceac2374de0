// What a spectator can do and is told. Ann spectates Bob.
#include "base/count_of.h"
#include "game/state/game_state.h"
#include "pair_fixture.h"
#include "ui/spectator_narration.h"

static ClientPair start_spectating(ClientPair pair) {
    mock_client_run_command(pair.bob, "watchable on");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "watch Bob"), "You are watching Bob");
    return pair;
}

// Bob is out of the range of Ann's own speech.
static ClientPair set_up_distant_spectator(void **state) {
    ClientPair pair = pair_fixture_set_up(state, LONG_HALL);
    mock_client_run_command(pair.bob, "east 20");
    return start_spectating(pair);
}

static void assert_still_spectating(ClientPair pair) {
    mock_client_run_command(pair.ann, "say still here");
    ASSERT_CONTAINS(mock_client_get_output(pair.bob), "Ann says: still here");
    assert_true(point_equal(mock_client_get_position(pair.ann), (Point){1, 1}));
}

static void test_spectator_can_chat_and_be_replied_to(void **state) {
    ClientPair pair = set_up_distant_spectator(state);
    assert_still_spectating(pair);
    mock_client_run_command(pair.bob, "reply welcome");
    ASSERT_CONTAINS(mock_client_get_text(pair.ann), "Bob tells you: welcome");
    mock_client_run_command(pair.ann, "reply thanks");
    mock_client_run_command(pair.ann, "me claps");
    ASSERT_CONTAINS(mock_client_get_output(pair.bob), "* Ann claps");
    assert_still_spectating(pair);
}

static void test_typing_is_chat_and_never_runs_as_keys(void **state) {
    ClientPair pair = set_up_distant_spectator(state);
    static const char *const inputs[] = {"look Quick\r", "tlook Quick\r", "\rlook Quick\r",
                                         "oops\x7f\x7f\x7f\x7f\x7f\x7f\x7flook Quick\r"};
    for (int i = 0; i < COUNT_OF(inputs); i++) {
        pair_fixture_clear_output(pair.fixture);
        mock_client_type_text(pair.ann, inputs[i]);
        ASSERT_CONTAINS(mock_client_get_output(pair.bob), "Ann says: look Quick");
    }
    assert_still_spectating(pair);
    mock_client_type_text(pair.ann, "\033[C");
    ASSERT_CONTAINS(mock_client_get_screen(pair.ann), "no longer watching Bob");
    assert_int_equal(mock_client_get_position(pair.ann).x, 1);
}

static void test_line_without_slash_never_runs_as_action(void **state) {
    ClientPair pair = set_up_distant_spectator(state);
    ASSERT_CONTAINS(mock_client_type_text(pair.ann, "east\n"), "Type say");
    ASSERT_NOT_CONTAINS(mock_client_type_text(pair.ann, "watch out\nstop that\n"), "no longer");
    assert_still_spectating(pair);
    ASSERT_CONTAINS(mock_client_type_text(pair.ann, "\r\n"), "no longer watching Bob");
}

static void test_line_in_progress_does_not_run_when_spectating_is_interrupted(void **state) {
    ClientPair pair = set_up_distant_spectator(state);
    mock_client_type_text(pair.ann, "ea");
    mock_client_run_command(pair.bob, "watchable off");
    mock_client_type_text(pair.ann, "st\r");
    assert_int_equal(mock_client_get_position(pair.ann).x, 1);
    assert_int_equal(mock_client_get_position(pair.ann).y, 1);
    mock_client_run_command(pair.ann, "east");
    assert_int_equal(mock_client_get_position(pair.ann).x, 2);
}

static void test_party_list_is_the_spectators_own(void **state) {
    ClientPair pair = start_spectating(pair_fixture_set_up_party(state, LONG_HALL));
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "party"), "pace is normal");
}

static void test_messages_are_in_the_third_person(void **state) {
    ClientPair pair = start_spectating(
        pair_fixture_set_up(state, "level|1|Top\n######\n#@..>#\n#....#\n######\nend\n"
                                   "level|2|Pit\n####\n#<r#\n####\nend\n"));
    mock_client_run_command(pair.bob, "travel stairs");
    mock_client_run_command(pair.bob, "down");
    ASSERT_CONTAINS(mock_client_get_text(pair.ann), "Bob is in: Pit");
    for (int i = 0; !strstr(mock_client_get_output(pair.bob), "You kill"); i++) {
        assert_in_range(i, 0, 20);
        mock_client_run_command(pair.bob, "attack");
        static const char *const second_person[] = {"You hit", "You miss", "You catch", "You kill",
                                                    "You see", "s you",    "Your"};
        for (int k = 0; k < COUNT_OF(second_person); k++)
            ASSERT_NOT_CONTAINS(mock_client_get_text(pair.ann), second_person[k]);
    }
    ASSERT_CONTAINS(mock_client_get_text(pair.ann), "Bob kills the giant rat");
}

static void test_no_narration_is_in_the_second_person(void **state) {
    const World *world = session_fixture_set_up(state, LONG_HALL)->world;
    const Language *english = &world->definitions.message_catalog.languages.items[0];
    int narrated_count = 0;
    for (MessageId id = 1; id < world->definitions.message_catalog.message_count; id++) {
        Message narration = narration_convert_message(&(Message){.id = id}, "Bob");
        if (narration.id && strcasestr(english->texts[narration.id], "you"))
            fail_msg("a spectator is addressed as the hero: %s", english->texts[narration.id]);
        narrated_count += narration.id != MESSAGE_ID_NONE;
    }
    assert_true(narrated_count > 0);
}

static void test_ignore_ends_and_prevents_spectating(void **state) {
    ClientPair pair = set_up_distant_spectator(state);
    ASSERT_NOT_CONTAINS(mock_client_run_command(pair.bob, "ignore Ann"), "stopped watching");
    ASSERT_CONTAINS(mock_client_get_text(pair.ann), "no longer watching Bob");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "watch Bob"), "does not allow watching");
    assert_string_equal(mock_client_get_output(pair.bob), "");
}

static void test_watch_notices_are_rate_limited(void **state) {
    ClientPair pair = set_up_distant_spectator(state);
    int notice_count = 1;
    for (int i = 0; i < 8; i++) {
        mock_client_run_command(pair.ann, "watch Bob");
        notice_count += strstr(mock_client_get_output(pair.bob), "Ann is watching you") != nullptr;
    }
    assert_int_equal(notice_count, 3);
    ASSERT_CONTAINS(mock_client_get_text(pair.ann), "watching too often");
    session_fixture_advance(pair.fixture, 20'000);
    mock_client_run_command(pair.ann, "watch Bob");
    ASSERT_CONTAINS(mock_client_get_output(pair.bob), "Ann is watching you");
}

static void test_party_state_and_offers_are_hidden_from_spectator(void **state) {
    ClientPair pair = set_up_distant_spectator(state);
    MockClient *cyra = session_fixture_sign_up(pair.fixture, line_mode_terminal, "Cyra", "");
    static const struct {
        bool is_from_bob;
        const char *command;
    } steps[] = {{false, "invite Bob"},  {true, "accept"},           {false, "pace slow"},
                 {false, "ping"},        {true, "ping 2 east"},      {false, "tell Bob secret"},
                 {true, "reply secret"}, {true, "p secret"},         {true, "party"},
                 {false, "quit"},        {true, "tell Cyra secret"}, {true, "dismiss Cyra"}};
    for (int i = 0; i < COUNT_OF(steps); i++) {
        mock_client_run_command(steps[i].is_from_bob ? pair.bob : cyra, steps[i].command);
        static const char *const secrets[] = {"Cyra", "secret", "mark", "pace", "offline", "arty"};
        for (int k = 0; k < COUNT_OF(secrets); k++)
            ASSERT_NOT_CONTAINS(mock_client_get_text(pair.ann), secrets[k]);
    }
    ASSERT_CONTAINS(mock_client_get_output(pair.bob), "Bob removes Cyra");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ALL_MODE_TESTS(test_spectator_can_chat_and_be_replied_to),
        FULL_SCREEN_TEST(test_typing_is_chat_and_never_runs_as_keys),
        LINE_MODE_TESTS(test_line_without_slash_never_runs_as_action),
        ALL_MODE_TESTS(test_line_in_progress_does_not_run_when_spectating_is_interrupted),
        ALL_MODE_TESTS(test_party_list_is_the_spectators_own),
        ALL_MODE_TESTS(test_messages_are_in_the_third_person),
        SESSION_TEST(test_no_narration_is_in_the_second_person),
        ALL_MODE_TESTS(test_ignore_ends_and_prevents_spectating),
        ALL_MODE_TESTS(test_watch_notices_are_rate_limited),
        ALL_MODE_TESTS(test_party_state_and_offers_are_hidden_from_spectator),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
