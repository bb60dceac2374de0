#include "base/count_of.h"
#include "net_fixture.h"

#define TTYPE_RESPONSE(name) "\xff\xfa\x18\0" name "\xff\xf0"
#define NAWS_REPORT(bytes) "\xff\xfa\x1f" bytes "\xff\xf0"
#define REPEAT_3(bytes) bytes bytes bytes
#define INITIAL_RESPONSES                                                                          \
    "\xff\xfd\x01\xff\xfd\x03\xff\xfb\x1f" NAWS_REPORT("\0\x64\0\x1e") "\xff\xfb\x18"
#define REFUSALS "\xff\xfe\x2a\xff\xfe\x56\xff\xfe\xc9\xff\xfe\x46"

static TerminalCapabilities make_full_screen_terminal(int columns, int rows, Palette palette) {
    return (TerminalCapabilities){columns, rows, true, true, true, false, palette};
}

static TerminalCapabilities make_line_mode_terminal(int columns, int rows, bool utf8,
                                                    Palette palette) {
    return (TerminalCapabilities){columns, rows, false, false, utf8, false, palette};
}

static void assert_terminal(const NetFixture *fixture, TerminalCapabilities expected) {
    assert_int_equal(fixture->terminal.columns, expected.columns);
    assert_int_equal(fixture->terminal.rows, expected.rows);
    assert_int_equal(fixture->terminal.is_character_mode, expected.is_character_mode);
    assert_int_equal(fixture->terminal.supports_full_screen, expected.supports_full_screen);
    assert_int_equal(fixture->terminal.supports_utf8, expected.supports_utf8);
    assert_int_equal(fixture->terminal.has_screen_reader, expected.has_screen_reader);
    assert_int_equal(fixture->terminal.palette, expected.palette);
}

// The first five cases are what those programs send. A typed name follows each case.
static void test_terminal_detection_is_independent_of_input_split(void **state) {
    NetFixture *fixture = *state;
    const struct {
        const char *name;
        ByteSpan responses;
        TerminalCapabilities terminal;
    } clients[] = {
        {"inetutils",
         BYTES(INITIAL_RESPONSES "\xff\xfb\0\xff\xfd\0" REFUSALS
                                 "\xff\xfb\x27" REPEAT_3(TTYPE_RESPONSE("TMUX-256COLOR"))),
         make_full_screen_terminal(100, 30, PALETTE_256)},
        {"BusyBox",
         BYTES("\xff\xfd\x01\xff\xfd\x03\xff\xfb\x1f" NAWS_REPORT(
             "\0\xff\0\x1e") "\xff\xfb\x18\xff\xfc\0"
                             "\xff\xfe\0" REFUSALS
                             "\xff\xfc\x27" REPEAT_3(TTYPE_RESPONSE("tmux-256color"))),
         make_full_screen_terminal(255, 30, PALETTE_256)},
        {"plink",
         BYTES("\xff\xfb\x1f\xff\xfb\x20\xff\xfb\x18\xff\xfb\x27\xff\xfd\x01\xff\xfb\x03\xff\xfd"
               "\x03" NAWS_REPORT("\0\x64\0\x1e") "\xff\xfb\0\xff\xfd\0" REFUSALS REPEAT_3(
                   TTYPE_RESPONSE("XTERM"))),
         make_full_screen_terminal(100, 30, PALETTE_256)},
        {"TinTin++",
         BYTES(INITIAL_RESPONSES
               "\xff\xfc\0\xff\xfd\x2a\xff\xfd\x56\xff\xfe\xc9\xff\xfb\x27" TTYPE_RESPONSE(
                   "TINTIN++") "\xff\xfa\x2a\x02UTF-8\xff\xf0" TTYPE_RESPONSE("tmux-256color")
                   TTYPE_RESPONSE("MTTS 271")),
         make_full_screen_terminal(100, 30, PALETTE_256)},
        {"TinyFugue",
         BYTES("\xff\xfb\x1f\xff\xfd\x01\xff\xfe\x03" NAWS_REPORT(
             "\0\x63\0\x1a") "\xff\xfb\x18\xff\xfb\0"
                             "\xff\xfd\0\xff\xfe\x2a\xff\xfd\x56\xff\xfe\xc9\xff\xfe\x46\xff\xfc"
                             "\x27" TTYPE_RESPONSE("TINYFUGUE") TTYPE_RESPONSE("ANSI-ATTR")
                                 TTYPE_RESPONSE("ANSI")),
         make_line_mode_terminal(99, 26, false, PALETTE_16)},
        {"Mudlet", BYTES(INITIAL_RESPONSES REPEAT_3(TTYPE_RESPONSE("Mudlet 4.17"))),
         make_line_mode_terminal(100, 30, true, PALETTE_256)},
        {"dumb", BYTES(INITIAL_RESPONSES REPEAT_3(TTYPE_RESPONSE("DUMB"))),
         make_line_mode_terminal(100, 30, true, PALETTE_NONE)},
        {"unknown", BYTES(INITIAL_RESPONSES REPEAT_3(TTYPE_RESPONSE("glass"))),
         make_full_screen_terminal(100, 30, PALETTE_16)},
        {"Windows",
         BYTES(INITIAL_RESPONSES TTYPE_RESPONSE("ANSI")),
         {100, 30, true, true, .palette = PALETTE_16}},
        {"not Windows", BYTES(INITIAL_RESPONSES REPEAT_3(TTYPE_RESPONSE("ANSI-256COLOR"))),
         make_full_screen_terminal(100, 30, PALETTE_256)},
        {"no size",
         BYTES(
             "\xff\xfd\x01\xff\xfd\x03\xff\xfb\x1f\xff\xfb\x18" REPEAT_3(TTYPE_RESPONSE("vt220"))),
         make_full_screen_terminal(80, 24, PALETTE_16)},
        {"screen reader",
         BYTES(INITIAL_RESPONSES TTYPE_RESPONSE("TINTIN++") TTYPE_RESPONSE("xterm")
                   TTYPE_RESPONSE("MTTS 67")),
         {100, 30, .has_screen_reader = true, .palette = PALETTE_16}},
    };
    for (int i = 0; i < COUNT_OF(clients); i++) {
        print_message("%s\n", clients[i].name);
        Buffer input = {};
        buffer_append(&input, clients[i].responses.bytes, clients[i].responses.length);
        buffer_append_text(&input, "Gus\r");
        for (size_t split_index = 0; split_index < input.length; split_index++) {
            fixture_connect(fixture);
            fixture_send(fixture, get_bytes(&input, 0, split_index));
            fixture_send(fixture, get_bytes(&input, split_index, input.length));
            assert_bytes_and_clear(&fixture->input, BYTES("Gus\r"));
            assert_terminal(fixture, clients[i].terminal);
        }
        buffer_free(&input);
    }
}

static void test_echo_and_sga_alone_enable_full_screen(void **state) {
    NetFixture *fixture = *state;
    fixture_negotiate(fixture, BYTES("\xff\xfd\x01\xff\xfd\x03G"));
    assert_terminal(fixture, make_full_screen_terminal(80, 24, PALETTE_16));
    assert_bytes_and_clear(&fixture->input, BYTES("G"));
}

static void test_client_without_telnet_gets_line_mode_and_no_commands(void **state) {
    NetFixture *fixture = *state;
    fixture_negotiate(fixture, BYTES("Ann\n"));
    assert_terminal(fixture, make_line_mode_terminal(80, 24, true, PALETTE_NONE));
    assert_bytes_and_clear(&fixture->input, BYTES("Ann\n"));
    net_set_input_hidden(fixture->connection, true);
    net_send(fixture->connection, "Password:", 9, true);
    net_close(fixture->connection, false);
    RUN_UNTIL(fixture, fixture->has_server_closed);
    assert_bytes_and_clear(&fixture->received, BYTES("Password:"));
}

static void test_responses_after_timeout_enable_full_screen(void **state) {
    NetFixture *fixture = *state;
    fixture_negotiate(fixture, BYTES(""));
    fixture_send(fixture, BYTES(INITIAL_RESPONSES));
    fixture_send(fixture, BYTES(REPEAT_3(TTYPE_RESPONSE("xterm"))));
    assert_terminal(fixture, make_full_screen_terminal(100, 30, PALETTE_256));
    assert_int_equal(fixture->terminal_report_count, 2);
}

static void test_character_mode_is_offered_after_terminal_type(void **state) {
    NetFixture *fixture = *state;
    fixture_connect(fixture);
    fixture_send(fixture, BYTES("\xff\xfc\x1f\xff\xfb\x18" TTYPE_RESPONSE("xterm")));
    RUN_UNTIL(fixture, contains_bytes(&fixture->received, BYTES("\xff\xfb\x03")));
    fixture_send(fixture, BYTES("\xff\xfd\x03" TTYPE_RESPONSE("xterm")));
    assert_false(contains_bytes(&fixture->received, BYTES("\xff\xfb\x01")));
    fixture_send(fixture, BYTES(TTYPE_RESPONSE("xterm")));
    RUN_UNTIL(fixture, contains_bytes(&fixture->received, BYTES("\xff\xfb\x01")));
    fixture_send(fixture, BYTES("\xff\xfd\x01"));
    assert_terminal(fixture, make_full_screen_terminal(80, 24, PALETTE_256));
    assert_int_equal(fixture->terminal_report_count, 1);
}

static void test_late_answers_to_character_mode_enable_full_screen(void **state) {
    NetFixture *fixture = *state;
    fixture_negotiate(fixture, BYTES("\xff\xfc\x1f\xff\xfc\x18"));
    assert_false(fixture->terminal.supports_full_screen);
    fixture_send(fixture, BYTES("\xff\xfd\x03"));
    fixture_assert_received(fixture, BYTES("\xff\xfb\x01"));
    fixture_send(fixture, BYTES("\xff\xfd\x01"));
    assert_true(fixture->terminal.supports_full_screen);
}

static void test_password_is_hidden_although_offers_are_unanswered(void **state) {
    NetFixture *fixture = *state;
    fixture_negotiate(fixture, BYTES("\xff\xfc\x1f\xff\xfc\x18"));
    for (int i = 0; i < 3; i++)
        net_set_input_hidden(fixture->connection, i != 1);
    fixture_assert_received(fixture, BYTES("\xff\xfb\x01\xff\xfc\x01\xff\xfb\x01"));
}

static void test_window_size_is_defaulted_and_clamped(void **state) {
    NetFixture *fixture = *state;
    fixture_negotiate(fixture, BYTES(INITIAL_RESPONSES REPEAT_3(TTYPE_RESPONSE("glass"))));
    fixture_send(fixture, BYTES(NAWS_REPORT("\0\0\0\0")));
    assert_terminal(fixture, make_full_screen_terminal(80, 24, PALETTE_16));
    fixture_send(fixture, BYTES(NAWS_REPORT("\0\x01\0\x01")));
    assert_terminal(fixture, make_full_screen_terminal(1, 1, PALETTE_16));
    fixture_send(fixture, BYTES(REPEAT_3(NAWS_REPORT("\xff\xff\xff\xff\xff\xff\xff\xff"))
                                    NAWS_REPORT("\0\x05")));
    assert_terminal(fixture,
                    make_full_screen_terminal(TERMINAL_MAX_COLUMNS, TERMINAL_MAX_ROWS, PALETTE_16));
    assert_int_equal(fixture->terminal_report_count, 4);
}

static void test_line_mode_enables_echo_only_for_hidden_input(void **state) {
    NetFixture *fixture = *state;
    fixture_connect(fixture);
    fixture_send(fixture, BYTES(INITIAL_RESPONSES REPEAT_3(TTYPE_RESPONSE("MUDLET"))));
    RUN_UNTIL(fixture, contains_bytes(&fixture->received, BYTES("\xff\xfc\x01\xff\xfc\x03")));
    fixture->received.length = 0;
    fixture_send(fixture, BYTES("\xff\xfe\x01\xff\xfe\x03"));

    net_set_input_hidden(fixture->connection, true);
    fixture_send(fixture, BYTES("\xff\xfd\x01secret\r\n"));
    net_set_input_hidden(fixture->connection, false);
    fixture_assert_received(fixture, BYTES("\xff\xfb\x01\xff\xfc\x01"));
    assert_false(fixture->terminal.is_character_mode);
}

static void test_character_mode_keeps_echo_enabled(void **state) {
    NetFixture *fixture = *state;
    fixture_negotiate(fixture, BYTES(CHARACTER_MODE_RESPONSES));
    net_set_input_hidden(fixture->connection, true);
    net_set_input_hidden(fixture->connection, false);
    fixture_send(fixture, BYTES(REPEAT_3("\xff\xfe\0\xff\xfc\0\xff\xfd\x01")));
    net_send(fixture->connection, "\xff", 1, true);
    fixture_assert_received(fixture, BYTES("\xff\xff"));
}

static void test_other_protocols_are_dropped_before_input_is_delivered(void **state) {
    NetFixture *fixture = *state;
    const ByteSpan requests[] = {BYTES("POST / HTTP/1.1\r\n\r\nAnn\r\n"), BYTES("GET /\r\n"),
                                 BYTES("\x16\x03\x01\x02\0\xff\xfb\x01\r"), BYTES("SSH-2.0-x\r\n")};
    for (int i = 0; i < COUNT_OF(requests); i++) {
        for (size_t split_index = 0; split_index < requests[i].length; split_index++) {
            fixture_connect(fixture);
            fixture_send(fixture, (ByteSpan){requests[i].bytes, split_index});
            // A browser may open its connection long before it sends the request.
            if (i == 0 && split_index == 2)
                RUN_UNTIL(fixture, fixture->terminal_report_count);
            fixture_send(fixture, (ByteSpan){requests[i].bytes + split_index,
                                             requests[i].length - split_index});
            RUN_UNTIL(fixture, fixture->close_count);
            assert_int_equal(fixture->input.length, 0);
        }
    }
    size_t line_count = 0;
    for (size_t i = 0; i < fixture->log.length; i++)
        line_count += fixture->log.bytes[i] == '\n';
    assert_int_equal(line_count, 10);
}

static void test_name_with_http_method_prefix_is_delivered(void **state) {
    NetFixture *fixture = *state;
    fixture_negotiate(fixture, BYTES("POST"));
    fixture_send(fixture, BYTES("MAN\n"));
    fixture_send(fixture, BYTES("GET lamp\n"));
    assert_bytes_and_clear(&fixture->input, BYTES("POSTMAN\nGET lamp\n"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NET_TEST(test_terminal_detection_is_independent_of_input_split),
        NET_TEST(test_echo_and_sga_alone_enable_full_screen),
        NET_TEST(test_client_without_telnet_gets_line_mode_and_no_commands),
        NET_TEST(test_responses_after_timeout_enable_full_screen),
        NET_TEST(test_character_mode_is_offered_after_terminal_type),
        NET_TEST(test_late_answers_to_character_mode_enable_full_screen),
        NET_TEST(test_password_is_hidden_although_offers_are_unanswered),
        NET_TEST(test_window_size_is_defaulted_and_clamped),
        NET_TEST(test_line_mode_enables_echo_only_for_hidden_input),
        NET_TEST(test_character_mode_keeps_echo_enabled),
        NET_TEST(test_other_protocols_are_dropped_before_input_is_delivered),
        NET_TEST(test_name_with_http_method_prefix_is_delivered),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
