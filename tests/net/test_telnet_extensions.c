#include "net_fixture.h"

#include <stdlib.h>
#include <time.h>

static void test_prompt_ends_with_eor_if_enabled_else_ga(void **state) {
    NetFixture *fixture = *state;
    fixture_negotiate(fixture, BYTES(LINE_MODE_RESPONSES));
    net_send(fixture->connection, "text ", 5, false);
    net_send(fixture->connection, "Name:", 5, true);
    fixture_assert_received(fixture, BYTES("text Name:\xff\xf9"));
    fixture_send(fixture, BYTES("\xff\xfd\x19"));
    net_send(fixture->connection, "Name:", 5, true);
    fixture_assert_received(fixture, BYTES("Name:\xff\xef"));
}

static void test_gmcp_is_sent_only_if_enabled(void **state) {
    NetFixture *fixture = *state;
    fixture_negotiate(fixture, BYTES(CHARACTER_MODE_RESPONSES));
    assert_false(net_supports_gmcp(fixture->connection));
    net_queue_gmcp(fixture->connection, "Char.Vitals", "{}");
    fixture_assert_received(fixture, BYTES(""));

    fixture_send(fixture, BYTES("\xff\xfd\xc9\xff\xfa\xc9"
                                "Core.Hello {}\xff\xf0"));
    assert_true(net_supports_gmcp(fixture->connection));
    net_queue_gmcp(fixture->connection, "Char.Vitals", "{\"hp\":9}");
    fixture_assert_received(fixture, BYTES("\xff\xfa\xc9"
                                           "Char.Vitals {\"hp\":9}\xff\xf0"));
    assert_int_equal(fixture->input.length, 0);
}

static void test_charset_requests_utf8_and_applies_response(void **state) {
    NetFixture *fixture = *state;
    fixture_negotiate(fixture, BYTES(CHARACTER_MODE_RESPONSES));
    fixture_send(fixture, BYTES("\xff\xfd\x2a"));
    fixture_assert_received(fixture, BYTES("\xff\xfa\x2a\x01;UTF-8\xff\xf0"));
    assert_true(fixture->terminal.supports_utf8);
    fixture_send(fixture, BYTES("\xff\xfa\x2a\x03\xff\xf0"));
    assert_false(fixture->terminal.supports_utf8);
}

static void test_mssp_status_is_sent_immediately(void **state) {
    NetFixture *fixture = *state;
    fixture_connect(fixture);
    RUN_UNTIL(fixture, contains_bytes(&fixture->received, BYTES("\xff\xfb\x46")));
    fixture->received.length = 0;
    fixture_send(fixture, BYTES("\xff\xfd\x46"));
    RUN_UNTIL(fixture, contains_bytes(&fixture->received, BYTES("\xff\xf0")));
    ByteSpan start = BYTES("\xff\xfa\x46\1NAME\2gloam\1PLAYERS\00252\1UPTIME\2");
    assert_memory_equal(fixture->received.bytes, start.bytes, start.length);
    assert_in_range(strtoll(fixture->received.bytes + start.length, nullptr, 10),
                    time(nullptr) - 60, time(nullptr));
}

#ifdef GLOAM_MCCP
#include <zlib.h>

// Inflates the bytes after the marker that starts compression. Returns the result of inflate().
static int inflate_received(NetFixture *fixture, Buffer *inflated, Buffer *trailing) {
    constexpr uInt OUTPUT_CAPACITY = 1 << 16;
    ByteSpan marker = BYTES("\xff\xfa\x56\xff\xf0");
    assert_memory_equal(fixture->received.bytes, marker.bytes, marker.length);
    z_stream stream = {.next_in = (Bytef *)fixture->received.bytes + marker.length,
                       .avail_in = (uInt)(fixture->received.length - marker.length),
                       .next_out = (Bytef *)buffer_reserve(inflated, OUTPUT_CAPACITY),
                       .avail_out = OUTPUT_CAPACITY};
    inflateInit(&stream);
    int result = inflate(&stream, Z_SYNC_FLUSH);
    inflated->length = stream.total_out;
    buffer_append(trailing, stream.next_in, stream.avail_in);
    inflateEnd(&stream);
    return result;
}

static void test_mccp_compresses_until_client_disables_it(void **state) {
    NetFixture *fixture = *state;
    fixture_negotiate(fixture, BYTES(CHARACTER_MODE_RESPONSES));
    fixture_send(fixture, BYTES("\xff\xfd\x56k"));
    net_send(fixture->connection, "one\xff", 4, false);
    fixture_send(fixture, BYTES("k"));
    Buffer inflated = {};
    Buffer trailing = {};
    assert_int_equal(inflate_received(fixture, &inflated, &trailing), Z_OK);
    assert_bytes_and_clear(&inflated, BYTES("one\xff\xff"));

    fixture_send(fixture, BYTES("\xff\xfe\x56\xff\xfd\x56"));
    net_send(fixture->connection, "two", 3, false);
    RUN_UNTIL(fixture, contains_bytes(&fixture->received, BYTES("two")));
    assert_int_equal(inflate_received(fixture, &inflated, &trailing), Z_STREAM_END);
    assert_bytes_and_clear(&inflated, BYTES("one\xff\xff\xff\xfc\x56"));
    assert_bytes_and_clear(&trailing, BYTES("\xff\xfc\x56two"));
    assert_bytes_and_clear(&fixture->input, BYTES("kk"));
}

static void test_mccp_ends_stream_on_close(void **state) {
    NetFixture *fixture = *state;
    fixture_negotiate(fixture, BYTES(CHARACTER_MODE_RESPONSES));
    fixture_send(fixture, BYTES("\xff\xfd\x56"));
    net_send(fixture->connection, "bye", 3, false);
    net_close(fixture->connection, true);
    RUN_UNTIL(fixture, fixture->has_server_closed);
    Buffer inflated = {};
    Buffer trailing = {};
    assert_int_equal(inflate_received(fixture, &inflated, &trailing), Z_STREAM_END);
    assert_bytes_and_clear(&inflated, BYTES("bye"));
    assert_bytes_and_clear(&trailing, BYTES(""));
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        NET_TEST(test_prompt_ends_with_eor_if_enabled_else_ga),
        NET_TEST(test_gmcp_is_sent_only_if_enabled),
        NET_TEST(test_charset_requests_utf8_and_applies_response),
        NET_TEST(test_mssp_status_is_sent_immediately),
#ifdef GLOAM_MCCP
        NET_TEST(test_mccp_compresses_until_client_disables_it),
        NET_TEST(test_mccp_ends_stream_on_close),
#endif
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
