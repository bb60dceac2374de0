#include "base/count_of.h"
#include "net_fixture.h"

#include <netinet/tcp.h>
#include <sys/resource.h>
#include <unistd.h>

#include "net/connection.h"
#include "net/connection_rejection.h"

static constexpr size_t FRAME_BYTES = 1000;
static constexpr size_t MEBIBYTE = 1024 * 1024;

// Each frame repeats one letter, so that lost or duplicated bytes are detected.
static void send_frame(NetFixture *fixture, size_t number) {
    char frame[FRAME_BYTES];
    memset(frame, 'a' + (int)(number % 26), sizeof frame);
    net_send(fixture->connection, frame, sizeof frame, false);
}

static size_t send_until_congested(NetFixture *fixture) {
    fixture_negotiate(fixture, BYTES(CHARACTER_MODE_RESPONSES));
    size_t frame_count = 0;
    while (!net_is_congested(fixture->connection))
        send_frame(fixture, frame_count++);
    return frame_count;
}

static void assert_received_frames(const NetFixture *fixture, size_t frame_count) {
    assert_int_equal(fixture->received.length, frame_count * FRAME_BYTES);
    for (size_t i = 0; i < fixture->received.length; i++)
        assert_int_equal(fixture->received.bytes[i], 'a' + i / FRAME_BYTES % 26);
}

static void test_congested_connection_drains_without_loss(void **state) {
    NetFixture *fixture = *state;
    size_t frame_count = send_until_congested(fixture);
    assert_true(frame_count * FRAME_BYTES < MEBIBYTE);
    assert_int_equal(fixture->drain_count, 0);
    RUN_UNTIL(fixture, fixture->received.length >= frame_count * FRAME_BYTES);
    assert_received_frames(fixture, frame_count);
    assert_int_equal(fixture->drain_count, 1);
    assert_false(net_is_congested(fixture->connection));
}

static void test_backlog_overflow_drops_connection_after_send_returns(void **state) {
    NetFixture *fixture = *state;
    send_until_congested(fixture);
    for (size_t i = 0; i < 2 * MEBIBYTE / FRAME_BYTES; i++)
        send_frame(fixture, i);
    assert_int_equal(fixture->close_count, 0);
    RUN_UNTIL(fixture, fixture->close_count);
    assert_true(
        contains_bytes(&fixture->log, BYTES("dropped 127.0.0.1: output backlog exceeds 1 MiB")));
}

static void test_disconnect_with_backlog_reports_one_close(void **state) {
    NetFixture *fixture = *state;
    send_until_congested(fixture);
    close(fixture->socket);
    fixture->socket = -1;
    send_frame(fixture, 0);
    net_close(fixture->connection, false);
    net_close(fixture->connection, true);
    net_stop(fixture->net);
    fixture->net = nullptr;
    uv_run(&fixture->loop, UV_RUN_DEFAULT);
    assert_int_equal(fixture->close_count, 1);
}

static void test_close_flushes_backlog_despite_unread_input(void **state) {
    NetFixture *fixture = *state;
    size_t frame_count = send_until_congested(fixture);
    assert_int_equal(send(fixture->socket, "late", 4, 0), 4);
    net_close(fixture->connection, true);
    RUN_UNTIL(fixture, fixture->has_server_closed);
    assert_received_frames(fixture, frame_count);
    assert_int_equal(fixture->input.length, 0);
}

static void test_close_times_out_if_client_never_reads(void **state) {
    NetFixture *fixture = *state;
    send_until_congested(fixture);
    fixture->is_reading_disabled = true;
    net_close(fixture->connection, true);
    RUN_UNTIL(fixture, fixture->close_count);
}

static void test_close_without_reconnect_sends_logout(void **state) {
    NetFixture *fixture = *state;
    fixture_negotiate(fixture, BYTES(CHARACTER_MODE_RESPONSES));
    net_close(fixture->connection, false);
    RUN_UNTIL(fixture, fixture->has_server_closed);
    assert_bytes_and_clear(&fixture->received, BYTES("\xff\xfb\x12"));
}

static void test_rejected_client_receives_only_the_reason(void **state) {
    NetFixture *fixture = *state;
    fixture->should_reject = true;
    fixture_connect(fixture);
    fixture_send(fixture, BYTES(CHARACTER_MODE_RESPONSES));
    RUN_UNTIL(fixture, fixture->has_server_closed);
    assert_bytes_and_clear(&fixture->received, BYTES("full"));
    assert_int_equal(fixture->terminal_report_count + fixture->close_count, 0);
}

static void test_paste_is_read_in_chunks_and_flood_is_dropped(void **state) {
    NetFixture *fixture = *state;
    static uint8_t paste[MEBIBYTE];
    memset(paste, 'j', sizeof paste);
    fixture_negotiate(fixture, BYTES(CHARACTER_MODE_RESPONSES));
    assert_int_equal(send(fixture->socket, paste, 20000, 0), 20000);
    RUN_UNTIL(fixture, fixture->input.length > 0);
    assert_in_range(fixture->input.length, 1, 4096);

    fixture_send(fixture, (ByteSpan){paste, sizeof paste});
    RUN_UNTIL(fixture, fixture->input.length == sizeof paste + 20000);
    assert_int_equal(fixture->close_count, 0);
    for (int i = 0; i < 3; i++)
        fixture_send(fixture, (ByteSpan){paste, sizeof paste});
    RUN_UNTIL(fixture, fixture->close_count);
    assert_true(contains_bytes(&fixture->log, BYTES("4 MiB")));
}

static void test_paused_connections_share_one_read_per_millisecond(void **state) {
    constexpr int CLIENT_COUNT = 8;
    constexpr int BYTES_PER_CLIENT = 128 * 1024;
    constexpr int BURST_BYTES = 24 * 1024;
    constexpr int READ_BYTES = 4096;
    NetFixture *fixture = *state;
    static uint8_t paste[BYTES_PER_CLIENT];
    memset(paste, 'j', sizeof paste);
    int sockets[CLIENT_COUNT];
    uint64_t start = uv_now(&fixture->loop);
    for (int i = 0; i < CLIENT_COUNT; i++) {
        sockets[i] = fixture_open_socket(fixture_get_port(fixture->net, TRANSPORT_TELNET));
        setsockopt(sockets[i], SOL_SOCKET, SO_SNDBUF, &(int){2 * BYTES_PER_CLIENT}, sizeof(int));
        assert_int_equal(send(sockets[i], paste, BYTES_PER_CLIENT, MSG_DONTWAIT), BYTES_PER_CLIENT);
    }
    RUN_UNTIL(fixture, fixture->input.length == (size_t)CLIENT_COUNT * BYTES_PER_CLIENT);
    assert_true(uv_now(&fixture->loop) - start >=
                CLIENT_COUNT * (BYTES_PER_CLIENT - BURST_BYTES) / READ_BYTES / 2);
    for (int i = 0; i < CLIENT_COUNT; i++)
        close(sockets[i]);
}

static void test_accepted_socket_has_nodelay_and_keepalive(void **state) {
    NetFixture *fixture = *state;
    fixture_connect(fixture);
    int no_delay = 0;
    int keep_alive = 0;
    socklen_t size = sizeof(int);
    getsockopt(fixture->connection->socket, IPPROTO_TCP, TCP_NODELAY, &no_delay, &size);
    getsockopt(fixture->connection->socket, SOL_SOCKET, SO_KEEPALIVE, &keep_alive, &size);
    assert_true(no_delay && keep_alive);
    assert_false(fixture->peer.is_secure_transport);
}

static void test_descriptor_exhaustion_delays_accept_without_busy_loop(void **state) {
    NetFixture *fixture = *state;
    fixture->socket = fixture_open_socket(fixture_get_port(fixture->net, TRANSPORT_TELNET));
    struct rlimit original_limit;
    getrlimit(RLIMIT_NOFILE, &original_limit);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, original_limit.rlim_max});
    uint64_t start = uv_hrtime();
    for (int iteration = 0; iteration < 6; iteration++)
        uv_run(&fixture->loop, UV_RUN_ONCE);
    uint64_t elapsed_ms = (uv_hrtime() - start) / 1000000;
    setrlimit(RLIMIT_NOFILE, &original_limit);

    assert_true(elapsed_ms >= 100);
    assert_true(contains_bytes(&fixture->log, BYTES("Too many open files")));
    RUN_UNTIL(fixture, fixture->open_count);
}

static void assert_cannot_listen(NetFixture *fixture, const char *endpoint,
                                 const char *expected_error) {
    Buffer error = {};
    NetSettings settings = {.endpoints[TRANSPORT_TELNET] = endpoint};
    assert_null(net_start(&fixture->loop, &settings, &fixture->handler, &error));
    assert_non_null(strstr(buffer_get_text(&error), endpoint));
    assert_non_null(strstr(buffer_get_text(&error), expected_error));
    buffer_free(&error);
}

static void test_malformed_or_used_endpoint_is_reported(void **state) {
    NetFixture *fixture = *state;
    assert_cannot_listen(fixture, net_get_endpoint(fixture->net, TRANSPORT_TELNET),
                         "the port is already in use");
    const char *malformed[] = {"4000", "127.0.0.1:", "127.0.0.1:65536", "127.0.0.1:-1",
                               "127.0.0.1:4x"};
    for (int i = 0; i < COUNT_OF(malformed); i++)
        assert_cannot_listen(fixture, malformed[i], "expected HOST:PORT");
}

static void test_ipv6_endpoint_uses_brackets(void **state) {
    NetFixture *fixture = *state;
    struct sockaddr_in6 address;
    uv_ip6_addr("::1", 0, &address);
    fixture->socket = socket(AF_INET6, SOCK_STREAM, 0);
    if (bind(fixture->socket, (struct sockaddr *)&address, sizeof address) < 0)
        skip();

    Buffer error = {};
    net_stop(fixture->net);
    NetSettings settings = {.endpoints[TRANSPORT_TELNET] = "[::1]:0"};
    fixture->net = net_start(&fixture->loop, &settings, &fixture->handler, &error);
    assert_memory_equal(net_get_endpoint(fixture->net, TRANSPORT_TELNET), "[::1]:", 6);
    uv_ip6_addr("::1", fixture_get_port(fixture->net, TRANSPORT_TELNET), &address);
    assert_int_equal(connect(fixture->socket, (struct sockaddr *)&address, sizeof address), 0);
    RUN_UNTIL(fixture, fixture->open_count);
    assert_string_equal(fixture->peer.address, "::1");
}

// Admits one end of a socket pair as a connection from `address`, and returns the other end.
static int accept_from_address(NetFixture *fixture, const char *address) {
    int sockets[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, sockets), 0);
    Peer peer = {.transport_type = TRANSPORT_TELNET};
    snprintf(peer.address, sizeof peer.address, "%s", address);
    net_accept_socket(fixture->net, sockets[0], peer);
    return sockets[1];
}

static void test_address_at_limit_is_rejected_until_a_connection_closes(void **state) {
    NetFixture *fixture = *state;
    fixture->net->settings.max_per_address = 1;
    int first = accept_from_address(fixture, "2001:db8::1");
    for (int i = 0; i < 3 * REJECTION_MAX_LINGERING_SOCKETS; i++) {
        int refused = accept_from_address(fixture, "2001:db8::2");
        char response[100] = {};
        assert_true(read(refused, response, sizeof response - 1) > 0);
        assert_non_null(strstr(response, "too many connections from your address"));
        close(refused);
    }
    assert_int_equal(fixture->open_count, 1);
    close(first);
    RUN_UNTIL(fixture, fixture->close_count == 1);
    close(accept_from_address(fixture, "2001:db8::2"));
    assert_int_equal(fixture->open_count, 2);
}

static void test_flood_limit_resets_after_one_minute(void **state) {
    NetFixture *fixture = *state;
    fixture_negotiate(fixture, BYTES(CHARACTER_MODE_RESPONSES));
    fixture->connection->input_limiter.start_time_ms -= 60'000;
    assert_true(input_limiter_record_read(fixture->connection, 4 * MEBIBYTE));
    fixture->connection->input_limiter.start_time_ms -= 60'000;
    assert_true(input_limiter_record_read(fixture->connection, 4 * MEBIBYTE));
    assert_false(input_limiter_record_read(fixture->connection, 1));
}

static void test_suppressed_log_lines_are_counted_in_next_minute(void **state) {
    NetFixture *fixture = *state;
    for (int i = 0; i < 13; i++)
        net_log(fixture->net, "%d", i);
    fixture->net->log.start_time_ms -= 30'000;
    net_log(fixture->net, "same minute");
    assert_bytes_and_clear(&fixture->log, BYTES("0\n1\n2\n3\n4\n5\n6\n7\n8\n9\n"));
    fixture->net->log.start_time_ms -= 30'000;
    net_log(fixture->net, "next minute");
    assert_bytes_and_clear(&fixture->log,
                           BYTES("suppressed 4 log lines about connection errors\nnext minute\n"));
}

static void test_write_batch_is_flushed_in_order_before_close(void **state) {
    NetFixture *fixture = *state;
    fixture_negotiate(fixture, BYTES(CHARACTER_MODE_RESPONSES));
    size_t frame_count = 0;
    net_begin_batch(fixture->net);
    while (frame_count < WRITE_BATCH_CAPACITY + 3)
        send_frame(fixture, frame_count++);
    net_close(fixture->connection, true);
    net_end_batch(fixture->net);
    RUN_UNTIL(fixture, fixture->has_server_closed);
    assert_received_frames(fixture, frame_count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NET_TEST(test_congested_connection_drains_without_loss),
        NET_TEST(test_backlog_overflow_drops_connection_after_send_returns),
        NET_TEST(test_disconnect_with_backlog_reports_one_close),
        NET_TEST(test_close_flushes_backlog_despite_unread_input),
        NET_TEST(test_close_times_out_if_client_never_reads),
        NET_TEST(test_close_without_reconnect_sends_logout),
        NET_TEST(test_rejected_client_receives_only_the_reason),
        NET_TEST(test_paste_is_read_in_chunks_and_flood_is_dropped),
        NET_TEST(test_paused_connections_share_one_read_per_millisecond),
        NET_TEST(test_accepted_socket_has_nodelay_and_keepalive),
        NET_TEST(test_descriptor_exhaustion_delays_accept_without_busy_loop),
        NET_TEST(test_address_at_limit_is_rejected_until_a_connection_closes),
        NET_TEST(test_malformed_or_used_endpoint_is_reported),
        NET_TEST(test_ipv6_endpoint_uses_brackets),
        NET_TEST(test_flood_limit_resets_after_one_minute),
        NET_TEST(test_suppressed_log_lines_are_counted_in_next_minute),
        NET_TEST(test_write_batch_is_flushed_in_order_before_close),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
