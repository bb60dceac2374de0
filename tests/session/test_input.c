#include "session_fixture.h"

// Returns the final screen or output, which the caller frees, when `input` is split at
// `split_offset` and then every `stride` bytes.
static char *run_split_input(TerminalCapabilities terminal, const char *input, size_t length,
                             size_t split_offset, size_t stride) {
    SessionFixture *fixture = session_fixture_new(TWO_ROOMS);
    MockClient *client = session_fixture_connect(fixture, terminal);
    for (size_t offset = 0; offset < length; offset = split_offset, split_offset += stride)
        mock_client_send(client, input + offset,
                         (split_offset < length ? split_offset : length) - offset);
    session_fixture_advance(fixture, 2000);
    char *text = alloc_string(terminal.supports_full_screen
                                  ? mock_client_get_screen(client)
                                  : strstr(mock_client_get_output(client), "Type commands"));
    session_fixture_free(fixture);
    return text;
}

static void check_every_split(TerminalCapabilities terminal, const char *input, size_t length,
                              const char *expected) {
    char *unsplit_output = run_split_input(terminal, input, length, length, length);
    ASSERT_CONTAINS(unsplit_output, expected);
    for (size_t split_offset = 0; split_offset < length; split_offset++) {
        char *split_output =
            run_split_input(terminal, input, length, split_offset, split_offset ? length : 1);
        assert_string_equal(split_output, unsplit_output);
        free(split_output);
    }
    free(unsplit_output);
}

static void test_input_split_at_any_offset_gives_same_output(void **) {
    static const char keys[] =
        "Яна\r\0password\r\npassword\n\r\033[A\033OCвt\033[200~世\r\033[201~x\r\ni";
    static const char lines[] =
        "Яна\r\npassword\r\npassword\r\n\r\nn\r\ne\ne 4\nsay 世\r\nlook\r\n";
    check_every_split(full_screen_terminal, keys, sizeof keys - 1, "Яна says: 世 x");
    check_every_split(line_mode_terminal, lines, sizeof lines - 1,
                      "stairs down (>), 2 east, 1 south");
}

static void test_lone_escape_acts_after_timeout(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    mock_client_send(bob, "?\033", 2);
    ASSERT_CONTAINS(mock_client_get_screen(bob), "Help");
    session_fixture_advance(fixture, 100);
    ASSERT_NOT_CONTAINS(mock_client_get_screen(bob), "Help");
}

static void send_repeated(MockClient *client, const char *pattern, size_t total_bytes) {
    char chunk[4096];
    for (size_t i = 0; i < sizeof chunk; i++)
        chunk[i] = pattern[i % strlen(pattern)];
    for (size_t sent_bytes = 0; sent_bytes < total_bytes; sent_bytes += sizeof chunk) {
        mock_client_send(client, chunk, sizeof chunk);
        session_fixture_advance(client->fixture, 20);
    }
}

static void test_paste_runs_neither_moves_nor_chat(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    MockClient *ann = session_fixture_sign_up(fixture, line_mode_terminal, "Ann", "");
    Point start = emulator_get_cursor(bob->emulator);
    ann->received.length = 0;
    mock_client_type_text(bob, "\033[200~wwaa\rhello\rQ\033[201~");
    send_repeated(bob, "wa\rspam\r", 1 << 20);
    mock_client_type_text(bob, "wa");
    mock_client_type_text(bob, "t");
    send_repeated(bob, "spam ", 1 << 16);
    session_fixture_advance(fixture, 1000);
    ASSERT_CONTAINS(mock_client_get_screen(bob), "too much at once");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "Press Enter alone");
    mock_client_type_text(bob, "the rest of the line\r\r");
    assert_true(point_equal(emulator_get_cursor(bob->emulator), start));
    assert_string_equal(mock_client_get_output(ann), "");

    send_repeated(ann, "say spam\nwest\n", 1 << 16);
    session_fixture_advance(fixture, 1000);
    ASSERT_NOT_CONTAINS(mock_client_get_screen(bob), "spam");
    ASSERT_CONTAINS(mock_client_enter_line(ann, "say back"), "Ann says: back");
}

static void test_long_line_is_rejected_not_truncated(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    mock_client_type_text(bob, "t\033[200~");
    send_repeated(bob, "spam\r", 1 << 16);
    mock_client_type_text(bob, "\033[201~\r");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "too long");
    ASSERT_NOT_CONTAINS(mock_client_get_screen(bob), "spam");
}

static void test_chat_is_sanitized_in_text_and_gmcp(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    MockClient *ann = session_fixture_sign_up(fixture, line_mode_terminal, "Ann", "");
    ann->is_gmcp_enabled = true;
    mock_client_type_text(bob, "ta\a\033[2J\033]0;t\ax\b\u202e\"{who}\u202c|\\\xc2\x9b\r");
    ASSERT_CONTAINS(mock_client_get_output(ann), "\nBob says: a\"{who}|\\\r\n");
    ASSERT_CONTAINS(mock_client_get_output(ann),
                    "«Comm.Channel.Text {\"channel\":\"say\",\"talker\":\"Bob\","
                    "\"text\":\"Bob says: a\\\"{who}|\\\\\"}»");
    ASSERT_CONTAINS(mock_client_get_output(ann), "«Char.Vitals {\"hp\":34,\"maxhp\":34,");
    ASSERT_NOT_CONTAINS(mock_client_enter_line(ann, "look"), "Char.Vitals");
}

static void test_pending_output_is_bounded_while_congested(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *ann = session_fixture_sign_up(fixture, line_mode_terminal, "Ann", "");
    ann->is_congested = true;
    for (int i = 0; i < 100; i++)
        assert_string_equal(mock_client_type_text(ann, "help\n"), "");
    ann->is_congested = false;
    session_handle_drain(ann->session);
    session_fixture_advance(fixture, 100);
    assert_in_range(ann->received.length, 1000, 20'000);
    ASSERT_CONTAINS(mock_client_get_output(ann), "skipped");
    assert_string_equal(mock_client_get_output(ann) + ann->received.length - 2, "> ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_input_split_at_any_offset_gives_same_output),
        SESSION_TEST(test_lone_escape_acts_after_timeout),
        SESSION_TEST(test_paste_runs_neither_moves_nor_chat),
        SESSION_TEST(test_long_line_is_rejected_not_truncated),
        SESSION_TEST(test_chat_is_sanitized_in_text_and_gmcp),
        SESSION_TEST(test_pending_output_is_bounded_while_congested),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
