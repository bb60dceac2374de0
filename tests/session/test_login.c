#include "base/count_of.h"
#include "session_fixture.h"

static void test_names_are_validated_and_folded(void **) {
    static const char *const valid_names[][2] = {
        {"Bob", "bob"},           {"ＢＯＢ", "bob"},      {"Яна", "яна"},
        {"Jose\u0301", "josé"},   {"Straße", "strasse"},  {"o'Neil-2", "o'neil-2"},
        {"Muad’Dib", "muad'dib"}, {"Марʼяна", "мар'яна"}, {"山田たろう", "山田たろう"},
        {" bot_17 ", "bot_17"},   {"अनिल", "अनिल"},
    };
    static const char *const invalid_names[] = {
        "",
        "B",
        "seventeen_letters",
        "B\u043eb",
        "Bob\u05c4",
        "Bob\ufe0f",
        "Bo\u200cb",
        "2pac",
        "a b",
        "a--b",
        "ab-",
        "a\ab",
        "a\xff",
        "Bob™",
        "a\u200bb",
        "{who}",
        "\u3164\u3164",
        "😀😀",
    };
    char name[ACCOUNT_NAME_SIZE];
    char folded_name[ACCOUNT_NAME_SIZE];
    for (int i = 0; i < COUNT_OF(valid_names); i++) {
        assert_true(account_name_validate(valid_names[i][0], name, folded_name));
        assert_string_equal(folded_name, valid_names[i][1]);
    }
    for (int i = 0; i < COUNT_OF(invalid_names); i++)
        assert_false(account_name_validate(invalid_names[i], name, folded_name));
}

static void test_sign_up_prompts_in_order_and_hides_password(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *bob = session_fixture_connect(fixture, full_screen_terminal);
    ASSERT_CONTAINS(mock_client_get_output(bob), "SSH 2222");
    ASSERT_CONTAINS(mock_client_get_output(bob), "Name:");
    ASSERT_CONTAINS(mock_client_type_text(bob, "Bx\177o\a\033[Ab\r"), "New password:");
    ASSERT_CONTAINS(mock_client_type_text(bob, "hunter22\r"), "Repeat password:");
    ASSERT_CONTAINS(mock_client_type_text(bob, "hunter22\r"), "Class");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "Name: Bob ");
    ASSERT_NOT_CONTAINS(mock_client_get_screen(bob), "hunter22");
    mock_client_type_text(bob, "\r");
    assert_string_equal(fixture->accounts[0].name, "Bob");
    assert_string_equal(fixture->accounts[0].password, "hunter22");
    assert_ptr_equal(fixture->accounts[0].class, &fixture->world->definitions.classes.items[0]);
    assert_int_equal(emulator_get_cell(bob->emulator, emulator_get_cursor(bob->emulator)).chars[0],
                     '@');
}

static void test_line_client_echo_is_off_only_for_passwords(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *bob = session_fixture_connect(fixture, line_mode_terminal);
    ASSERT_NOT_CONTAINS(mock_client_get_output(bob), "«hide»");
    ASSERT_CONTAINS(mock_client_type_text(bob, "Bob\n"), "«hide»");
    ASSERT_NOT_CONTAINS(mock_client_type_text(bob, "password\n"), "«show»");
    ASSERT_CONTAINS(mock_client_type_text(bob, "password\n"), "«show»");
    ASSERT_NOT_CONTAINS(mock_client_type_text(bob, "\nlook\n"), "«");
}

static void test_type_ahead_waits_for_responses(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *bob = session_fixture_connect(fixture, full_screen_terminal);
    fixture->is_stalled = true;
    mock_client_type_text(bob, "Bob\rpassword\rpassword\rarch\rwd");
    mock_client_type_text(bob, "ddddd");
    fixture->is_stalled = false;
    session_fixture_advance(fixture, 1000);
    ASSERT_CONTAINS(mock_client_get_screen(bob), "archer");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "'...@...#");
}

static void test_second_login_takes_over_regardless_of_case(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *first = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    MockClient *second = session_fixture_connect(fixture, full_screen_terminal);
    ASSERT_CONTAINS(mock_client_type_text(second, "BOB\r"), "Password:");
    mock_client_type_text(second, FIXTURE_PASSWORD "\r");
    assert_null(first->session);
    assert_false(first->may_reconnect);
    ASSERT_CONTAINS(mock_client_get_screen(first), "Name: Bob");
    ASSERT_CONTAINS(mock_client_get_screen(first), "taken over");
    assert_int_equal(game_get_online_count(fixture->game), 1);
}

static void test_concurrent_sign_ups_of_one_name_create_one_account(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *slow = session_fixture_connect(fixture, line_mode_terminal);
    mock_client_type_text(slow, "bob\npassword\npassword\n");
    session_fixture_sign_up(fixture, line_mode_terminal, "Bob", "");
    ASSERT_CONTAINS(mock_client_type_text(slow, "\n"), "taken the name");
    assert_int_equal(fixture->account_count, 1);
}

static void test_login_ends_after_attempt_limit_or_timeout(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *bob = session_fixture_sign_up(fixture, line_mode_terminal, "Bob", "");
    MockClient *guesser = session_fixture_connect(fixture, line_mode_terminal);
    MockClient *silent = session_fixture_connect(fixture, line_mode_terminal);
    ASSERT_CONTAINS(mock_client_type_text(guesser, "bob\na\nb\nc\n" FIXTURE_PASSWORD "\n"),
                    "Too many tries");
    assert_null(guesser->session);
    ASSERT_CONTAINS(mock_client_type_text(silent, "Ann\npassword\npassw0rd\n"), "differ");
    session_fixture_advance(fixture, 200 * 1000);
    ASSERT_CONTAINS(mock_client_get_output(silent), "too long");
    ASSERT_CONTAINS(mock_client_get_output(silent), "«show»");
    assert_null(silent->session);
    assert_non_null(bob->session);
    assert_true(session_manager_get_next_deadline(fixture->manager) == TIME_NEVER);
}

static void test_ssh_sign_up_asks_only_for_confirmation_and_class(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *ann = session_fixture_connect_with(
        fixture, full_screen_terminal, (LoginContext){true, .name = "Ann", .is_new_account = true});
    ASSERT_NOT_CONTAINS(mock_client_get_output(ann), "Name:");
    ASSERT_NOT_CONTAINS(mock_client_get_output(ann), "encrypted");
    mock_client_type_text(ann, "yes\r2\r");
    ASSERT_CONTAINS(mock_client_get_screen(ann), "archer");
    ASSERT_CONTAINS(mock_client_get_screen(session_fixture_connect_with(
                        fixture, full_screen_terminal,
                        (LoginContext){true, .name = "ann", .is_new_account = false})),
                    "archer");
}

static void test_account_commands_send_requests(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    ASSERT_NOT_CONTAINS(mock_client_type_text(bob, "/password\r" FIXTURE_PASSWORD "\rxyzzy-plugh"),
                        "xyzzy-plugh");
    mock_client_type_text(bob, "\rxyzzy-plugh\r");
    assert_string_equal(bob->requests[REQUEST_SET_PASSWORD].password, FIXTURE_PASSWORD);
    assert_string_equal(bob->requests[REQUEST_SET_PASSWORD].text, "xyzzy-plugh");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "password is changed");

    char ssh_key[800] = "ssh-rsa ";
    memset(ssh_key + strlen(ssh_key), 'A', 720);
    mock_client_type_text(bob, "/addkey\r");
    mock_client_type_text(bob, ssh_key);
    mock_client_type_text(bob, "\r" FIXTURE_PASSWORD "\r");
    assert_string_equal(bob->requests[REQUEST_ADD_KEY].password, FIXTURE_PASSWORD);
    assert_string_equal(bob->requests[REQUEST_ADD_KEY].text, ssh_key);

    mock_client_type_text(bob, "/removekeys\r/privateonly yes\r");
    assert_string_equal(bob->requests[REQUEST_REMOVE_KEYS].folded_name, "");
    assert_string_equal(bob->requests[REQUEST_REQUIRE_SECURE_TRANSPORT].folded_name, "");
    mock_client_type_text(bob, "/removekeys yes\r" FIXTURE_PASSWORD "\r");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "keys are removed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_names_are_validated_and_folded),
        SESSION_TEST(test_sign_up_prompts_in_order_and_hides_password),
        SESSION_TEST(test_line_client_echo_is_off_only_for_passwords),
        SESSION_TEST(test_type_ahead_waits_for_responses),
        SESSION_TEST(test_second_login_takes_over_regardless_of_case),
        SESSION_TEST(test_concurrent_sign_ups_of_one_name_create_one_account),
        SESSION_TEST(test_login_ends_after_attempt_limit_or_timeout),
        SESSION_TEST(test_ssh_sign_up_asks_only_for_confirmation_and_class),
        SESSION_TEST(test_account_commands_send_requests),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
