#include "base/count_of.h"
#include "byte_literal.h"

#include "telnet/client.h"

// Returns a transcript: data bytes unchanged, and every other event in angle brackets.
static Buffer decode_bytes(TelnetCodec *telnet, ByteSpan input, Buffer *out) {
    Buffer transcript = {};
    for (size_t i = 0; i < input.length; i++) {
        TelnetEvent event = telnet_decode_byte(telnet, input.bytes[i], out);
        if (event.type == TELNET_EVENT_DATA) {
            buffer_append_byte(&transcript, event.byte);
        } else if (event.type == TELNET_EVENT_SUBNEGOTIATION) {
            buffer_append_byte(&transcript, '<');
            buffer_append(&transcript, telnet->subnegotiation, telnet->subnegotiation_length);
            buffer_append_byte(&transcript, '>');
        } else if (event.type != TELNET_EVENT_NONE && event.type != TELNET_EVENT_DECLINED) {
            buffer_append_text(&transcript,
                               (const char *[]){[TELNET_EVENT_ENABLED] = "<on>",
                                                [TELNET_EVENT_DISABLED] = "<off>",
                                                [TELNET_EVENT_COMMAND] = "<command>"}[event.type]);
        }
    }
    return transcript;
}

static void assert_decodes(TelnetCodec *telnet, ByteSpan input, ByteSpan expected_transcript,
                           ByteSpan expected_response) {
    Buffer out = {};
    Buffer transcript = decode_bytes(telnet, input, &out);
    assert_bytes_and_clear(&transcript, expected_transcript);
    assert_bytes_and_clear(&out, expected_response);
}

static TelnetCodec enable_remote_option(TelnetOption option, ByteSpan offer,
                                        ByteSpan expected_response) {
    TelnetCodec telnet = {};
    telnet_allow_option(&telnet, TELNET_REMOTE, option);
    assert_decodes(&telnet, offer, BYTES("<on>"), expected_response);
    return telnet;
}

static void test_commands_are_separated_from_data(void **) {
    TelnetCodec telnet = {};
    assert_decodes(&telnet, BYTES("a\r\0\xff\xff\xff\xf1\xd1\x8f"),
                   BYTES("a\r\0\xff<command>\xd1\x8f"), BYTES(""));
    Buffer out = {};
    telnet_append_data(&out, "\xffx\xff", 3);
    assert_bytes_and_clear(&out, BYTES("\xff\xffx\xff\xff"));
}

static void test_unchanged_option_state_is_not_acknowledged(void **) {
    TelnetCodec telnet =
        enable_remote_option(TELNET_OPTION_BINARY, BYTES("\xff\xfb\0"), BYTES("\xff\xfd\0"));
    assert_decodes(&telnet, BYTES("\xff\xfb\0\xff\xfe\0\xff\xfe\0"), BYTES(""), BYTES(""));
    assert_decodes(&telnet, BYTES("\xff\xfc\0\xff\xfc\0\xff\xfc\0"), BYTES("<off>"),
                   BYTES("\xff\xfe\0"));
}

static void test_unknown_and_disallowed_options_are_refused(void **) {
    TelnetCodec telnet = {};
    assert_decodes(&telnet, BYTES("\xff\xfb\x20\xff\xfd\x01\xff\xfc\x20"), BYTES(""),
                   BYTES("\xff\xfe\x20\xff\xfc\x01"));
}

static void test_refusal_is_reported_without_response(void **) {
    TelnetCodec telnet = {};
    Buffer out = {};
    telnet_request_option(&telnet, TELNET_LOCAL, TELNET_OPTION_SGA, true, &out);
    assert_bytes_and_clear(&out, BYTES("\xff\xfb\x03"));
    assert_true(telnet_is_pending(&telnet, TELNET_LOCAL, TELNET_OPTION_SGA));
    assert_decodes(&telnet, BYTES("\xff\xfe\x03"), BYTES("<off>"), BYTES(""));
    assert_false(telnet_is_pending(&telnet, TELNET_LOCAL, TELNET_OPTION_SGA));
}

static void test_opposite_request_is_queued_until_response(void **) {
    TelnetCodec telnet = {};
    Buffer out = {};
    telnet_request_option(&telnet, TELNET_LOCAL, TELNET_OPTION_ECHO, true, &out);
    telnet_request_option(&telnet, TELNET_LOCAL, TELNET_OPTION_ECHO, false, &out);
    assert_bytes_and_clear(&out, BYTES("\xff\xfb\x01"));
    assert_decodes(&telnet, BYTES("\xff\xfd\x01"), BYTES(""), BYTES("\xff\xfc\x01"));
    telnet_request_option(&telnet, TELNET_LOCAL, TELNET_OPTION_ECHO, true, &out);
    assert_bytes_and_clear(&out, BYTES(""));
    assert_decodes(&telnet, BYTES("\xff\xfe\x01"), BYTES(""), BYTES("\xff\xfb\x01"));
    assert_decodes(&telnet, BYTES("\xff\xfd\x01"), BYTES("<on>"), BYTES(""));
}

static void test_announced_option_ignores_missing_and_late_answers(void **) {
    TelnetCodec telnet = {};
    Buffer out = {};
    for (int i = 0; i < 6; i++)
        telnet_force_option(&telnet, TELNET_OPTION_ECHO, i / 2 != 1, &out);
    assert_bytes_and_clear(&out, BYTES("\xff\xfb\x01\xff\xfc\x01\xff\xfb\x01"));
    assert_decodes(&telnet, BYTES("\xff\xfd\x01\xff\xfe\x01"), BYTES(""), BYTES(""));
    assert_true(telnet_is_enabled(&telnet, TELNET_LOCAL, TELNET_OPTION_ECHO));
}

static void deliver_pending(Buffer *pending, TelnetCodec *receiver, Buffer *responses) {
    Buffer transcript = decode_bytes(receiver, get_bytes(pending, 0, pending->length), responses);
    buffer_free(&transcript);
    buffer_free(pending);
}

// Tries every sequence of six steps. In a step, one peer requests on or off, or its output arrives.
static void test_negotiation_always_terminates_in_agreement(void **) {
    constexpr int STEP_KIND_COUNT = 6;
    constexpr int SEQUENCE_COUNT = 6 * 6 * 6 * 6 * 6 * 6;
    constexpr int MAX_EXCHANGES = 4;
    for (int run = 0; run < SEQUENCE_COUNT; run++) {
        TelnetCodec peers[2] = {};
        Buffer pending[2] = {};
        for (int steps = run; steps > 0; steps /= STEP_KIND_COUNT) {
            int peer = steps % 2;
            int action = steps % STEP_KIND_COUNT / 2;
            if (action == 2)
                deliver_pending(&pending[peer], &peers[!peer], &pending[!peer]);
            else
                telnet_request_option(&peers[peer], (TelnetSide)peer, TELNET_OPTION_ECHO, action,
                                      &pending[peer]);
        }
        for (int i = 0; i < 2 * MAX_EXCHANGES; i++)
            deliver_pending(&pending[i % 2], &peers[!(i % 2)], &pending[!(i % 2)]);
        assert_int_equal(pending[0].length + pending[1].length, 0);
        assert_false(telnet_is_pending(&peers[0], TELNET_LOCAL, TELNET_OPTION_ECHO));
        assert_int_equal(telnet_is_enabled(&peers[0], TELNET_LOCAL, TELNET_OPTION_ECHO),
                         telnet_is_enabled(&peers[1], TELNET_REMOTE, TELNET_OPTION_ECHO));
    }
}

static void test_naws_accepts_escaped_and_unescaped_255(void **) {
    const ByteSpan cases[][2] = {
        {BYTES("\xff\xfa\x1f\0\xff\xff\0\x28\xff\xf0k"), BYTES("<\0\xff\0\x28>k")},
        {BYTES("\xff\xfa\x1f\0\x50\0\xff\xff\xff\xf0k"), BYTES("<\0\x50\0\xff>k")},
        {BYTES("\xff\xfa\x1f\0\xff\0\x1e\xff\xf0k"), BYTES("<\0\xff\0\x1e>k")},
        {BYTES("\xff\xfa\x1f\0\x50\0\xff\xff\xf0k"), BYTES("<\0\x50\0\xff>k")},
        {BYTES("\xff\xfa\x1f\0\xff\0\xff\xff\xf0k"), BYTES("<\0\xff\0\xff>k")},
        {BYTES("\xff\xfa\x1f\0\xf0\0\xf0\xff\xf0k"), BYTES("<\0\xf0\0\xf0>k")},
    };
    TelnetCodec telnet =
        enable_remote_option(TELNET_OPTION_NAWS, BYTES("\xff\xfb\x1f"), BYTES("\xff\xfd\x1f"));
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_decodes(&telnet, cases[i][0], cases[i][1], BYTES(""));
}

static void test_invalid_subnegotiation_is_discarded_entirely(void **) {
    TelnetCodec telnet =
        enable_remote_option(TELNET_OPTION_TTYPE, BYTES("\xff\xfb\x18"), BYTES("\xff\xfd\x18"));
    assert_decodes(&telnet, BYTES("\xff\xfa\x63unknown\xff\xff\xf0\xff\xf0k"), BYTES("k"),
                   BYTES(""));
    assert_decodes(&telnet, BYTES("\xff\xfa\x56not agreed\xff\xf0k"), BYTES("k"), BYTES(""));
    assert_decodes(&telnet, BYTES("\xff\xfa\x18stray\xff\xfb\x01\xff\xf0k"), BYTES("k"), BYTES(""));

    assert_decodes(&telnet, BYTES("\xff\xfa\x18"), BYTES(""), BYTES(""));
    for (int i = 0; i <= TELNET_MAX_SUBNEGOTIATION_BYTES; i++)
        assert_decodes(&telnet, BYTES("x"), BYTES(""), BYTES(""));
    assert_decodes(&telnet, BYTES("\xff\xf0k\xff\xfa\x18ok\xff\xf0"), BYTES("k<ok>"), BYTES(""));
}

static void test_client_responses_are_independent_of_input_split(void **) {
    static const char offer[] = "\xff\xfb\x01Na\xff\xfd\x1f\xff\xfd\x18\xff\xfb\x56me"
                                "\xff\xfa\x18\x01\xff\xf0:\xff\xfb\x12";
    for (size_t split_index = 0; split_index < sizeof offer; split_index++) {
        char bytes[sizeof offer];
        memcpy(bytes, offer, sizeof offer);
        TelnetClient client = telnet_client_new("vt100", 255, 300);
        Buffer out = {};
        Buffer data = {};
        buffer_append(&data, bytes, telnet_client_receive(&client, bytes, split_index, &out));
        buffer_append(&data, bytes + split_index,
                      telnet_client_receive(&client, bytes + split_index,
                                            sizeof offer - 1 - split_index, &out));
        assert_bytes_and_clear(&data, BYTES("Name:"));
        assert_bytes_and_clear(
            &out, BYTES("\xff\xfd\x01\xff\xfb\x1f\xff\xfa\x1f\0\xff\xff\x01\x2c\xff\xf0"
                        "\xff\xfb\x18\xff\xfe\x56\xff\xfa\x18\0vt100\xff\xf0\xff\xfd\x12"));
        assert_true(client.is_logged_out);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_commands_are_separated_from_data),
        cmocka_unit_test(test_unchanged_option_state_is_not_acknowledged),
        cmocka_unit_test(test_unknown_and_disallowed_options_are_refused),
        cmocka_unit_test(test_refusal_is_reported_without_response),
        cmocka_unit_test(test_opposite_request_is_queued_until_response),
        cmocka_unit_test(test_announced_option_ignores_missing_and_late_answers),
        cmocka_unit_test(test_negotiation_always_terminates_in_agreement),
        cmocka_unit_test(test_naws_accepts_escaped_and_unescaped_255),
        cmocka_unit_test(test_invalid_subnegotiation_is_discarded_entirely),
        cmocka_unit_test(test_client_responses_are_independent_of_input_split),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
