// Input belongs to the prompt that it was typed for, whatever interrupts it. Restarts, reloads and
// reconnections need a real server, and are in e2e/test_interrupted_prompts.py.
#include "base/count_of.h"
#include "session_fixture.h"

// 't' starts a line of chat, so either half is said aloud if it runs as keys.
#define FIRST_HALF "tweed"
#define SECOND_HALF "tledum"
#define LAIR "level|1|Lair\n#######\n#@..+L#\n#....##\n#######\nend\n"

typedef struct {
    SessionFixture *fixture;
    MockClient *typist, *recipient, *bystander;
} Scenario;

typedef void Interruption(Scenario *scenario);

static void open_door_and_alarm(Scenario *scenario) {
    MockClient *opener = session_fixture_sign_up(scenario->fixture, line_mode_terminal, "Dan", "");
    for (int i = 0; i < 3; i++)
        mock_client_enter_line(opener, "travel door");
    mock_client_enter_line(opener, "attack");
}

static void take_over_other_hero(Scenario *scenario) {
    mock_client_type_text(session_fixture_connect(scenario->fixture, full_screen_terminal),
                          "Eve\r" FIXTURE_PASSWORD "\r");
}

static void start_and_stop_spectator(Scenario *scenario) {
    mock_client_enter_line(scenario->bystander, "watch Ann");
    ASSERT_CONTAINS(mock_client_enter_line(scenario->bystander, ""), "no longer watching");
}

static void switch_terminal_mode(Scenario *scenario) {
    MockClient *typist = scenario->typist;
    typist->terminal =
        typist->terminal.supports_full_screen ? line_mode_terminal : full_screen_terminal;
    session_set_terminal(typist->session, &typist->terminal);
}

static void report_failing_disk(Scenario *scenario) {
    session_manager_set_commits_failing(scenario->fixture->manager, true);
}

static Scenario create_scenario(TerminalCapabilities terminal) {
    Scenario scenario = {.fixture = session_fixture_new(LAIR)};
    scenario.typist = session_fixture_sign_up(scenario.fixture, terminal, "Ann", "");
    scenario.recipient = session_fixture_sign_up(scenario.fixture, line_mode_terminal, "Bob", "");
    scenario.bystander = session_fixture_sign_up(scenario.fixture, line_mode_terminal, "Cy", "");
    session_fixture_sign_up(scenario.fixture, full_screen_terminal, "Eve", "");
    mock_client_type_text(scenario.typist, "/watchable on\r");
    return scenario;
}

static void assert_nothing_said(Scenario *scenario) {
    ASSERT_NOT_CONTAINS(mock_client_enter_line(scenario->bystander, "messages"), "Ann says");
}

static void check_interruption(TerminalCapabilities terminal, Interruption *interrupt) {
    Scenario scenario = create_scenario(terminal);
    mock_client_type_text(scenario.typist, "/password\r" FIXTURE_PASSWORD "\r" FIRST_HALF);
    interrupt(&scenario);
    ASSERT_NOT_CONTAINS(
        mock_client_type_text(scenario.typist, SECOND_HALF "\r" FIRST_HALF SECOND_HALF "\r"),
        "ledum");
    assert_string_equal(scenario.typist->requests[REQUEST_SET_PASSWORD].text,
                        FIRST_HALF SECOND_HALF);
    assert_nothing_said(&scenario);
    session_fixture_free(scenario.fixture);

    scenario = create_scenario(terminal);
    mock_client_type_text(scenario.typist, "/tell Bob " FIRST_HALF);
    interrupt(&scenario);
    mock_client_type_text(scenario.typist, SECOND_HALF "\r");
    ASSERT_CONTAINS(mock_client_get_output(scenario.recipient),
                    "Ann tells you: " FIRST_HALF SECOND_HALF);
    assert_nothing_said(&scenario);
    session_fixture_free(scenario.fixture);
}

static void test_half_typed_password_and_tell_survive_interruptions(void **) {
    Interruption *const interruptions[] = {open_door_and_alarm, take_over_other_hero,
                                           start_and_stop_spectator, switch_terminal_mode,
                                           report_failing_disk};
    for (int i = 0; i < COUNT_OF(interruptions); i++) {
        check_interruption(full_screen_terminal, interruptions[i]);
        check_interruption(line_mode_terminal, interruptions[i]);
    }
}

// Returns with the typist's hero dead, and the commit of the death still pending.
static Scenario create_scenario_with_uncommitted_death(TerminalCapabilities terminal) {
    Scenario scenario = {.fixture =
                             session_fixture_new("level|1|Top\n######\n#@>..#\n######\nend\n"
                                                 "level|2|Pit\n#####\n#LLL#\n#L<L#\n#####\nend\n")};
    scenario.typist = session_fixture_sign_up(scenario.fixture, terminal, "Ann", "3");
    mock_client_type_text(scenario.typist, "/down\r");
    mock_client_type_text(scenario.typist, "/down\r");
    scenario.recipient = session_fixture_sign_up(scenario.fixture, line_mode_terminal, "Bob", "");
    scenario.bystander = session_fixture_sign_up(scenario.fixture, line_mode_terminal, "Cy", "");
    scenario.fixture->is_stalled = true;
    for (int turn = 0; turn < 200 && !scenario.typist->requests[REQUEST_COMMIT].is_pending; turn++)
        mock_client_type_text(scenario.typist, "/wait\r");
    assert_true(scenario.typist->requests[REQUEST_COMMIT].is_pending);
    return scenario;
}

static void finish_commit(Scenario *scenario) {
    scenario->fixture->is_stalled = false;
    session_fixture_advance(scenario->fixture, 1000);
}

static void test_text_begun_while_death_commits_reaches_its_prompt(void **) {
    const TerminalCapabilities terminals[] = {full_screen_terminal, line_mode_terminal};
    for (int i = 0; i < COUNT_OF(terminals); i++) {
        Scenario scenario = create_scenario_with_uncommitted_death(terminals[i]);
        mock_client_type_text(scenario.typist, "/tell Bob " FIRST_HALF);
        finish_commit(&scenario);
        mock_client_type_text(scenario.typist, SECOND_HALF "\r");
        ASSERT_CONTAINS(mock_client_get_output(scenario.recipient),
                        "Ann tells you: " FIRST_HALF SECOND_HALF);
        assert_nothing_said(&scenario);
        session_fixture_free(scenario.fixture);

        scenario = create_scenario_with_uncommitted_death(terminals[i]);
        mock_client_type_text(scenario.typist, "/password\r" FIXTURE_PASSWORD "\r" FIRST_HALF);
        finish_commit(&scenario);
        mock_client_type_text(scenario.typist, SECOND_HALF "\r" FIRST_HALF SECOND_HALF "\r");
        assert_string_equal(scenario.typist->requests[REQUEST_SET_PASSWORD].text,
                            FIRST_HALF SECOND_HALF);
        assert_nothing_said(&scenario);
        session_fixture_free(scenario.fixture);
    }
}

static void test_actions_typed_while_death_commits_are_dropped(void **) {
    const TerminalCapabilities terminals[] = {full_screen_terminal, line_mode_terminal};
    for (int i = 0; i < COUNT_OF(terminals); i++) {
        Scenario scenario = create_scenario_with_uncommitted_death(terminals[i]);
        mock_client_type_text(scenario.typist, terminals[i].supports_full_screen
                                                   ? "v/drop potion\r"
                                                   : "light\rdrop potion\r");
        finish_commit(&scenario);
        ASSERT_CONTAINS(mock_client_get_output(scenario.typist), "You wake");
        ASSERT_NOT_CONTAINS(mock_client_get_output(scenario.typist), "You put out");
        ASSERT_NOT_CONTAINS(mock_client_get_output(scenario.typist), "You drop");
        session_fixture_free(scenario.fixture);
    }
}

static void test_command_begun_as_alarm_closes_menu_is_not_run_as_keys(void **) {
    Scenario scenario = create_scenario(full_screen_terminal);
    MockClient *opener = session_fixture_sign_up(scenario.fixture, full_screen_terminal, "Dan", "");
    mock_client_type_text(scenario.typist, "?");
    for (int i = 0; i < 20 && strstr(mock_client_get_screen(scenario.typist), "Getting about");
         i++) {
        session_fixture_advance(scenario.fixture, 1000);
        mock_client_send(opener, "/travel door\r", strlen("/travel door\r"));
        session_fixture_advance(scenario.fixture, 200);
    }
    ASSERT_NOT_CONTAINS(mock_client_get_screen(scenario.typist), "Getting about");
    mock_client_type_text(scenario.typist, "/");
    mock_client_type_text(scenario.typist, "tell Bob " FIRST_HALF "\r");
    ASSERT_CONTAINS(mock_client_get_output(scenario.recipient), "Ann tells you: " FIRST_HALF);
    assert_nothing_said(&scenario);
    session_fixture_free(scenario.fixture);
}

static void test_alarm_drops_typed_ahead_actions_but_not_password_change(void **state) {
    MockClient *ann =
        session_fixture_sign_up(session_fixture_set_up(state, "#######\n#@+..g#\n#######\n"),
                                line_mode_terminal, "Ann", "");
    mock_client_type_text(ann, "e\rlight\rpassword\r" FIXTURE_PASSWORD "\r" FIRST_HALF);
    ASSERT_CONTAINS(mock_client_get_output(ann), "typed ahead are dropped");
    ASSERT_NOT_CONTAINS(mock_client_get_output(ann), "You put out");
    ASSERT_NOT_CONTAINS(mock_client_type_text(ann, SECOND_HALF "\r" FIRST_HALF SECOND_HALF "\r"),
                        "ledum");
    assert_string_equal(ann->requests[REQUEST_SET_PASSWORD].text, FIRST_HALF SECOND_HALF);
}

static void test_takeover_gives_new_connection_none_of_the_half_typed_text(void **) {
    static const char *const beginnings[] = {"/tell Bob " FIRST_HALF, "/password\r" FIRST_HALF};
    for (int i = 0; i < COUNT_OF(beginnings); i++) {
        Scenario scenario = create_scenario(full_screen_terminal);
        mock_client_type_text(scenario.typist, beginnings[i]);
        MockClient *successor = session_fixture_connect(scenario.fixture, full_screen_terminal);
        scenario.fixture->is_stalled = true;
        mock_client_type_text(successor, "Ann\r" FIXTURE_PASSWORD "\r");
        finish_commit(&scenario);
        assert_null(scenario.typist->session);
        ASSERT_NOT_CONTAINS(mock_client_get_output(successor), FIRST_HALF);
        mock_client_type_text(successor, "\r\r");
        ASSERT_NOT_CONTAINS(mock_client_get_output(scenario.recipient), FIRST_HALF);
        assert_nothing_said(&scenario);
        session_fixture_free(scenario.fixture);
    }
}

static void test_spectator_who_starts_chat_does_not_move(void **) {
    Scenario scenario = create_scenario(full_screen_terminal);
    MockClient *spectator =
        session_fixture_sign_up(scenario.fixture, full_screen_terminal, "Dan", "");
    mock_client_type_text(spectator, "/watch Ann\r");
    mock_client_type_text(spectator, "thello\r");
    ASSERT_CONTAINS(mock_client_get_output(scenario.bystander), "Dan says: hello");
    session_fixture_free(scenario.fixture);
}

static void test_secret_prompt_survives_backspaces_floods_and_refusals(void **) {
    char flood[4096] = {}, long_line[2100] = {};
    memset(flood, '\r', sizeof flood - 1);
    memset(long_line, 'x', sizeof long_line - 1);
    long_line[sizeof long_line - 2] = '\r';
    const char *const bad_inputs[] = {"ab\b\b\b\b", flood, long_line, "short\r"};
    for (int i = 0; i < COUNT_OF(bad_inputs); i++) {
        Scenario scenario = create_scenario(full_screen_terminal);
        mock_client_type_text(scenario.typist, "/password\r" FIXTURE_PASSWORD "\r");
        mock_client_type_text(scenario.typist, bad_inputs[i]);
        mock_client_type_text(scenario.typist,
                              FIRST_HALF SECOND_HALF "\r" FIRST_HALF SECOND_HALF "\r");
        assert_string_equal(scenario.typist->requests[REQUEST_SET_PASSWORD].text,
                            FIRST_HALF SECOND_HALF);
        assert_nothing_said(&scenario);
        session_fixture_free(scenario.fixture);
    }
}

static void test_password_typed_ahead_of_refused_name_is_not_a_name(void **state) {
    MockClient *ann =
        session_fixture_connect(session_fixture_set_up(state, TWO_ROOMS), full_screen_terminal);
    ASSERT_NOT_CONTAINS(mock_client_type_text(ann, "A\r" FIRST_HALF), FIRST_HALF);
    ASSERT_NOT_CONTAINS(mock_client_type_text(ann, SECOND_HALF "\r"), "ledum");
    assert_string_equal(ann->requests[REQUEST_FIND_ACCOUNT].name, "");
    ASSERT_CONTAINS(mock_client_type_text(ann, "\r"), "Name:");
}

static void test_echo_stays_off_while_wrong_password_is_checked(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    session_fixture_sign_up(fixture, line_mode_terminal, "Ann", "");
    MockClient *second_login = session_fixture_connect(fixture, line_mode_terminal);
    ASSERT_CONTAINS(mock_client_type_text(second_login, "Ann\n"), "«hide»");
    ASSERT_NOT_CONTAINS(mock_client_type_text(second_login, "wrong\n"), "«");
    ASSERT_CONTAINS(mock_client_type_text(second_login, FIXTURE_PASSWORD "\n"), "«show»");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_half_typed_password_and_tell_survive_interruptions),
        cmocka_unit_test(test_text_begun_while_death_commits_reaches_its_prompt),
        cmocka_unit_test(test_actions_typed_while_death_commits_are_dropped),
        cmocka_unit_test(test_command_begun_as_alarm_closes_menu_is_not_run_as_keys),
        SESSION_TEST(test_alarm_drops_typed_ahead_actions_but_not_password_change),
        cmocka_unit_test(test_takeover_gives_new_connection_none_of_the_half_typed_text),
        cmocka_unit_test(test_spectator_who_starts_chat_does_not_move),
        cmocka_unit_test(test_secret_prompt_survives_backspaces_floods_and_refusals),
        SESSION_TEST(test_password_typed_ahead_of_refused_name_is_not_a_name),
        SESSION_TEST(test_echo_stays_off_while_wrong_password_is_checked),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
