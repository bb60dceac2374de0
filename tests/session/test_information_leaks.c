// Hidden, uncommitted and private state must never reach a client.
#include "base/count_of.h"
#include "game/state/game_state.h"
#include "session_fixture.h"

#define LEVELS_WITH_HIDDEN_ROWS(beyond_one, beyond_two)                                            \
    "level|1|Cells\n"                                                                              \
    "########################################\n"                                                   \
    "#.....#" beyond_one "#\n"                                                                     \
    "#..@.r#" beyond_two "#\n"                                                                     \
    "#.<.>.##################################\n"                                                   \
    "########################################\n"                                                   \
    "legend|1|item|potion_heal|1\nend\n"                                                           \
    "level|2|Below\n#######\n#<.r.+#\n#..g..#\n#######\nend\n"

// Returns all of Ann's output, which the caller frees, while Bob types `bobs_keys` on the level
// below.
static char *record_transcript(const char *levels, TerminalCapabilities terminal,
                               const char *bobs_keys) {
    static const char *const keys[] = {"l", "l", "\t", "\t", "\t", "o", "xLLL\r", "m>q", "f", "r"};
    static const char *const lines[] = {"e",    "attack", "attack",        "attack",      "explore",
                                        "look", "map",    "travel potion", "look goblin", "rest"};
    SessionFixture *fixture = session_fixture_new(levels);
    MockClient *bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    mock_client_type_text(bob, "n");
    mock_client_type_text(bob, ">");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "Below");
    MockClient *ann = session_fixture_sign_up(fixture, terminal, "Ann", "");
    ann->is_gmcp_enabled = true;
    Buffer transcript = {};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        buffer_append_text(&transcript, mock_client_get_output(ann));
        if (terminal.supports_full_screen)
            mock_client_type_text(ann, keys[i]);
        else
            mock_client_enter_line(ann, lines[i]);
        mock_client_type_text(bob, bobs_keys);
    }
    ASSERT_CONTAINS(buffer_get_text(&transcript), "Char.Vitals");
    session_fixture_free(fixture);
    return transcript.bytes;
}

static void test_hidden_state_does_not_affect_output(void **) {
    const TerminalCapabilities terminals[] = {full_screen_terminal, line_mode_terminal,
                                              screen_reader_terminal};
    for (int i = 0; i < COUNT_OF(terminals); i++) {
        char *quiet = record_transcript(LEVELS_WITH_HIDDEN_ROWS("................................",
                                                                "................................"),
                                        terminals[i], "x");
        char *busy = record_transcript(LEVELS_WITH_HIDDEN_ROWS("g.1..~~~#..+..r..,,,..s.....1..w",
                                                               "?..r.~~~#..#..g......1....*....."),
                                       terminals[i], "\t");
        assert_string_equal(quiet, busy);
        free(quiet);
        free(busy);
    }
}

static MockClient *start_spectator(SessionFixture *fixture, MockClient *spectated) {
    MockClient *spectator = session_fixture_sign_up(fixture, full_screen_terminal, "Eve", "");
    mock_client_type_text(spectated, "/watchable on\r");
    mock_client_type_text(spectator, "/watch bob\r");
    return spectator;
}

static void test_death_is_shown_only_after_commit(void **state) {
    SessionFixture *fixture =
        session_fixture_set_up(state, "level|1|Top\n#####\n#@>.#\n#####\nend\n"
                                      "level|2|Pit\n#########\n#<..+LLL#\n#########\nend\n");
    MockClient *bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "3");
    bob->is_gmcp_enabled = true;
    mock_client_type_text(bob, "l>");
    MockClient *eve = start_spectator(fixture, bob);
    session_fixture_advance(fixture, 60'000);
    fixture->is_stalled = true;
    for (int turn = 0; turn < 200 && !bob->requests[REQUEST_COMMIT].is_pending; turn++) {
        eve->received.length = 0;
        mock_client_type_text(bob, "l");
    }
    assert_true(bob->requests[REQUEST_COMMIT].is_pending);
    assert_string_equal(mock_client_get_output(bob), "");
    assert_string_equal(mock_client_type_text(bob, "l\f"), "");
    assert_string_equal(mock_client_get_output(eve), "");
    fixture->is_stalled = false;
    session_fixture_advance(fixture, 100);
    ASSERT_CONTAINS(mock_client_get_screen(bob), "You wake");
    ASSERT_CONTAINS(mock_client_get_screen(eve), "Bob has fallen");
}

static void test_quit_is_confirmed_only_after_commit(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    MockClient *eve = start_spectator(fixture, bob);
    MockClient *ann = session_fixture_sign_up(fixture, line_mode_terminal, "Ann", "");
    fixture->is_stalled = true;
    eve->received.length = 0;
    assert_string_equal(mock_client_type_text(bob, "Q"), "");
    assert_string_equal(mock_client_get_output(eve), "");
    fixture->is_stalled = false;
    session_fixture_advance(fixture, 100);
    assert_null(bob->session);
    ASSERT_CONTAINS(mock_client_get_screen(bob), "Name: Bob");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "Your hero is saved");
    ASSERT_CONTAINS(mock_client_get_screen(eve), "no longer watching");

    fixture->response_status = RESPONSE_FAILED;
    ASSERT_CONTAINS(mock_client_enter_line(ann, "quit"), "may be lost");
}

static void test_kick_and_shutdown_restore_terminal_and_give_reason(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    MockClient *ann = session_fixture_sign_up(fixture, full_screen_terminal, "Ann", "");
    MockClient *not_logged_in = session_fixture_connect(fixture, full_screen_terminal);
    session_kick(bob->session, LABEL_BYE_KICKED, "Be kind.", fixture->now_ms);
    session_manager_set_commits_failing(fixture->manager, true);
    session_fixture_advance(fixture, 100);
    ASSERT_CONTAINS(mock_client_get_screen(bob), "Name: Bob");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "Be kind.");
    ASSERT_CONTAINS(mock_client_get_screen(ann), "cannot save");
    session_manager_shut_down(fixture->manager, false, fixture->now_ms);
    ASSERT_CONTAINS(mock_client_get_screen(ann), "Name: Ann");
    ASSERT_CONTAINS(mock_client_get_screen(ann), "could not save");
    assert_true(ann->may_reconnect && not_logged_in->is_closing && !bob->may_reconnect);
}

static void test_spectating_needs_permission_and_hides_private_text(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    MockClient *ann = session_fixture_sign_up(fixture, line_mode_terminal, "Ann", "");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "watch bob"), "does not allow");
    MockClient *eve = start_spectator(fixture, bob);
    mock_client_type_text(bob, "wdddddd");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "Watched by Eve");
    ASSERT_CONTAINS(mock_client_get_screen(eve), "'...@...#");

    mock_client_enter_line(ann, "tell bob xyzzy");
    mock_client_type_text(bob, "/ignore Ann\r/tell Ann plugh");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "xyzzy");
    static const char *const secrets[] = {"xyzzy", "plugh", "ignoring"};
    for (int i = 0; i < COUNT_OF(secrets); i++)
        ASSERT_NOT_CONTAINS(mock_client_get_screen(eve), secrets[i]);

    mock_client_type_text(bob, "\r/watchable\r");
    ASSERT_CONTAINS(mock_client_get_screen(eve), "no longer watching Bob");
    ASSERT_NOT_CONTAINS(mock_client_get_screen(bob), "Watched by");
    ASSERT_NOT_CONTAINS(mock_client_get_screen(eve), "Watching");
}

// Each status takes one of the formatter's result slots before the spectators are drawn.
static void test_spectator_names_survive_a_full_status_panel(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    start_spectator(fixture, bob);
    Hero *hero = fixture->game->heroes.online.items[0];
    VEC_EACH (status, fixture->world->definitions.statuses) {
        creature_set_status_turns(&hero->creature, status, 9);
        mock_client_type_text(bob, "\f");
        ASSERT_CONTAINS(mock_client_get_screen(bob), "Watched by Eve");
    }
}

static void test_spectator_sees_nothing_of_unwatchable_companion(void **state) {
    SessionFixture *fixture =
        session_fixture_set_up(state, "level|1|Hall\n############################\n"
                                      "#@.....................+...#\n"
                                      "#......................#~~.#\n"
                                      "############################\nend\n");
    MockClient *bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    MockClient *companion = session_fixture_sign_up(fixture, line_mode_terminal, "Cyra", "");
    mock_client_type_text(bob, "/invite Cyra\r");
    mock_client_enter_line(companion, "accept");
    mock_client_enter_line(companion, "share");
    mock_client_type_text(bob, "/share\r");
    for (int i = 0; i < 6 && !strstr(mock_client_get_screen(bob), "~~"); i++)
        mock_client_enter_line(companion, "explore");
    MockClient *eve = start_spectator(fixture, bob);
    ASSERT_CONTAINS(mock_client_get_screen(bob), "~~");
    ASSERT_CONTAINS(mock_client_get_screen(eve), "Watching Bob");
    ASSERT_NOT_CONTAINS(mock_client_get_screen(eve), "~~");
    ASSERT_NOT_CONTAINS(mock_client_get_screen(eve), "Cyra");

    session_fixture_advance(fixture, 60'000); // until both are away
    eve->received.length = 0;
    mock_client_enter_line(companion, "light");
    mock_client_enter_line(companion, "light");
    assert_string_equal(mock_client_get_output(eve), "");

    mock_client_enter_line(companion, "watchable on");
    ASSERT_CONTAINS(mock_client_get_screen(eve), "~~");
    ASSERT_CONTAINS(mock_client_get_screen(eve), "Cyra");
    mock_client_enter_line(companion, "watchable off");
    ASSERT_NOT_CONTAINS(mock_client_get_screen(eve), "~~");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_hidden_state_does_not_affect_output),
        SESSION_TEST(test_death_is_shown_only_after_commit),
        SESSION_TEST(test_quit_is_confirmed_only_after_commit),
        SESSION_TEST(test_kick_and_shutdown_restore_terminal_and_give_reason),
        SESSION_TEST(test_spectating_needs_permission_and_hides_private_text),
        SESSION_TEST(test_spectator_names_survive_a_full_status_panel),
        SESSION_TEST(test_spectator_sees_nothing_of_unwatchable_companion),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
