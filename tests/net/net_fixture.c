#include "net_fixture.h"

#include <errno.h>
#include <linux/sockios.h>
#include <netinet/tcp.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/alloc.h"

static constexpr int PLAYER_COUNT = 52;
static constexpr uint64_t TIMEOUT_SECONDS = 20;

static void *on_open(void *context, Connection *connection, const Peer *peer) {
    NetFixture *fixture = context;
    fixture->open_count++;
    fixture->peer = *peer;
    if (fixture->should_reject) {
        net_send(connection, "full", 4, false);
        return nullptr;
    }
    fixture->connection = connection;
    return fixture;
}

static void on_terminal(void *owner, const TerminalCapabilities *terminal) {
    NetFixture *fixture = owner;
    fixture->terminal = *terminal;
    fixture->terminal_report_count++;
}

static void on_input(void *owner, const char *bytes, size_t length) {
    NetFixture *fixture = owner;
    assert_true(fixture->terminal_report_count > 0);
    buffer_append(&fixture->input, bytes, length);
}

static void on_drain(void *owner) {
    ((NetFixture *)owner)->drain_count++;
}

static void on_close(void *owner) {
    NetFixture *fixture = owner;
    fixture->close_count++;
    fixture->connection = nullptr;
}

static int count_players(void *) {
    return PLAYER_COUNT;
}

static void on_log(void *context, const char *line) {
    buffer_format(&((NetFixture *)context)->log, "%s\n", line);
}

int fixture_set_up(void **state) {
    NetFixture *fixture = *state = NEW(NetFixture);
    fixture->socket = -1;
    fixture->handler = (NetHandler){.on_open = on_open,
                                    .on_terminal = on_terminal,
                                    .on_input = on_input,
                                    .on_drain = on_drain,
                                    .on_close = on_close,
                                    .count_players = count_players,
                                    .on_log = on_log,
                                    .context = fixture};
    uv_loop_init(&fixture->loop);
    Buffer error = {};
    NetSettings settings = {.endpoints[TRANSPORT_TELNET] = "127.0.0.1:0"};
    fixture->net = net_start(&fixture->loop, &settings, &fixture->handler, &error);
    return fixture->net ? 0 : -1;
}

static void close_client(NetFixture *fixture) {
    if (fixture->socket >= 0)
        close(fixture->socket);
    fixture->socket = -1;
}

int fixture_tear_down(void **state) {
    NetFixture *fixture = *state;
    close_client(fixture);
    if (fixture->net)
        net_stop(fixture->net);
    uv_run(&fixture->loop, UV_RUN_DEFAULT);
    int result = uv_loop_close(&fixture->loop);
    buffer_free(&fixture->input);
    buffer_free(&fixture->log);
    buffer_free(&fixture->received);
    free(fixture);
    return result;
}

uint64_t fixture_get_deadline(void) {
    return uv_hrtime() + TIMEOUT_SECONDS * 1'000'000'000;
}

void fixture_run_once(NetFixture *fixture, uint64_t deadline_ns) {
    constexpr size_t MAX_RECEIVE_BYTES = 65'536;
    assert_true(uv_hrtime() < deadline_ns);
    uv_run(&fixture->loop, UV_RUN_NOWAIT);
    if (fixture->socket >= 0 && !fixture->is_reading_disabled) {
        ssize_t length =
            recv(fixture->socket, buffer_reserve(&fixture->received, MAX_RECEIVE_BYTES),
                 MAX_RECEIVE_BYTES, MSG_DONTWAIT);
        fixture->has_server_closed |= length == 0 || (length < 0 && errno != EAGAIN);
        fixture->received.length += length > 0 ? (size_t)length : 0;
    }
    usleep(10);
}

int fixture_get_port(const Net *net, TransportType transport_type) {
    return (int)strtol(strrchr(net_get_endpoint(net, transport_type), ':') + 1, nullptr, 10);
}

int fixture_open_socket(int port) {
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", port, &address);
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    assert_int_equal(connect(fd, (struct sockaddr *)&address, sizeof address), 0);
    return fd;
}

void fixture_connect(NetFixture *fixture) {
    close_client(fixture);
    RUN_UNTIL(fixture, !fixture->connection);
    fixture->open_count = fixture->terminal_report_count = fixture->drain_count =
        fixture->close_count = 0;
    fixture->input.length = fixture->received.length = 0;
    fixture->has_server_closed = false;
    fixture->socket = fixture_open_socket(fixture_get_port(fixture->net, TRANSPORT_TELNET));
    RUN_UNTIL(fixture, fixture->open_count);
}

static bool is_send_queue_empty(int socket) {
    int unsent = 0;
    ioctl(socket, SIOCOUTQNSD, &unsent);
    return unsent == 0;
}

void fixture_send(NetFixture *fixture, ByteSpan bytes) {
    constexpr size_t MAX_SEND_BYTES = 4096;
    for (uint64_t deadline_ns = fixture_get_deadline();
         bytes.length > 0 && !fixture->has_server_closed;) {
        size_t part = bytes.length < MAX_SEND_BYTES ? bytes.length : MAX_SEND_BYTES;
        ssize_t sent = send(fixture->socket, bytes.bytes, part, MSG_DONTWAIT);
        if (sent > 0)
            bytes = (ByteSpan){bytes.bytes + sent, bytes.length - (size_t)sent};
        do
            fixture_run_once(fixture, deadline_ns);
        while (!is_send_queue_empty(fixture->socket) && !fixture->has_server_closed);
    }
}

static void receive_pending_output(NetFixture *fixture) {
    net_send(fixture->connection, "<>", 2, false);
    RUN_UNTIL(fixture, contains_bytes(&fixture->received, BYTES("<>")));
    fixture->received.length -= 2;
}

void fixture_negotiate(NetFixture *fixture, ByteSpan responses) {
    fixture_connect(fixture);
    fixture_send(fixture, responses);
    RUN_UNTIL(fixture, fixture->terminal_report_count);
    receive_pending_output(fixture);
    fixture->received.length = 0;
}

void fixture_assert_received(NetFixture *fixture, ByteSpan expected) {
    receive_pending_output(fixture);
    assert_bytes_and_clear(&fixture->received, expected);
}
