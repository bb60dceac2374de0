#include "base/count_of.h"
#include "net_fixture.h"

#include "telnet/codec.h"

#define DO_GMCP "\xff\xfd\xc9"

static void send_message(NetFixture *fixture, const char *message) {
    Buffer bytes = {};
    telnet_append_subnegotiation(&bytes, TELNET_OPTION_GMCP, message, strlen(message));
    fixture_send(fixture, get_bytes(&bytes, 0, bytes.length));
    buffer_free(&bytes);
}

static bool is_delivered(NetFixture *fixture, const char *package) {
    fixture->received.length = 0;
    net_queue_gmcp(fixture->connection, package, "{}");
    net_send(fixture->connection, "<>", 2, false);
    RUN_UNTIL(fixture, contains_bytes(&fixture->received, BYTES("<>")));
    return fixture->received.length > 2;
}

static void test_ping_is_answered_without_body(void **state) {
    NetFixture *fixture = *state;
    fixture_negotiate(fixture, BYTES(DO_GMCP LINE_MODE_RESPONSES));
    const char *const pings[] = {"Core.Ping", "core.ping 120"};
    for (int i = 0; i < COUNT_OF(pings); i++) {
        send_message(fixture, pings[i]);
        fixture_assert_received(fixture, BYTES("\xff\xfa\xc9"
                                               "Core.Ping\xff\xf0"));
    }
}

static void test_supports_messages_select_packages(void **state) {
    NetFixture *fixture = *state;
    fixture_negotiate(fixture, BYTES(DO_GMCP LINE_MODE_RESPONSES));
    const struct {
        const char *message;
        bool expects_vitals, expects_chat;
    } steps[] = {
        {"Core.Hello {\"client\": \"Mudlet\", \"version\": \"4.19\"}", true, true},
        {"Core.Supports.Set [\"Char 1\"", true, true},
        {"Core.Supports.Set {}", true, true},
        {"Core.Supports.Remove [\"Char\"]", false, true},
        {"Core.Supports.Add [\"Char 1\"]", true, false},
        {"core.supports.add [7, \"COMM.channel 1\"]", true, true},
        {"Core.Supports.Remove [\"Char 1\", \"Room\"]", false, true},
        {"Core.Supports.Set [\"Char.Vitals 1\", \"Comm.Chan 1\"]", true, false},
        {"Core.Supports.Set [\"Char.Items 1\", \"Comm 1\"]", false, true},
        {"Core.Supports.Remove [\"Comm.Channel\"]", false, false},
        {"Core.Supports.Set [\"Char 1\", \"Comm 1\"]", true, true},
        {"Core.Supports.Set []", false, false},
    };
    for (int i = 0; i < COUNT_OF(steps); i++) {
        print_message("%s\n", steps[i].message);
        send_message(fixture, steps[i].message);
        assert_int_equal(is_delivered(fixture, "Char.Vitals"), steps[i].expects_vitals);
        assert_int_equal(is_delivered(fixture, "Comm.Channel.Text"), steps[i].expects_chat);
    }
}

static void test_message_is_discarded_only_above_length_limit(void **state) {
    NetFixture *fixture = *state;
    fixture_negotiate(fixture, BYTES(DO_GMCP LINE_MODE_RESPONSES));
    for (int length = TELNET_MAX_GMCP_BYTES + 1; length >= TELNET_MAX_GMCP_BYTES; length--) {
        Buffer message = {};
        buffer_format(&message, "%-*s", length, "Core.Supports.Set []");
        send_message(fixture, buffer_get_text(&message));
        buffer_free(&message);
        assert_int_equal(is_delivered(fixture, "Char.Vitals"), length > TELNET_MAX_GMCP_BYTES);
    }
    assert_int_equal(fixture->input.length, 0);
}

static void test_hello_identifies_client_without_terminal_type(void **state) {
    NetFixture *fixture = *state;
    fixture_negotiate(
        fixture,
        BYTES(DO_GMCP "\xff\xfa\xc9"
                      "Core.Hello {\"Client\": \"Mudlet\"}\xff\xf0" CHARACTER_MODE_RESPONSES));
    assert_false(fixture->terminal.supports_full_screen);
    assert_int_equal(fixture->terminal.palette, PALETTE_256);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NET_TEST(test_ping_is_answered_without_body),
        NET_TEST(test_supports_messages_select_packages),
        NET_TEST(test_message_is_discarded_only_above_length_limit),
        NET_TEST(test_hello_identifies_client_without_terminal_type),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
