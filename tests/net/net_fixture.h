// A Net on loopback with a handler that records its calls, and one client socket at a time.
#pragma once

#include "byte_literal.h"
#include "net/net.h"

typedef struct {
    uv_loop_t loop;
    Net *net;
    NetHandler handler;
    bool should_reject; // makes `on_open` return null

    // Recorded on the server side.
    Connection *connection;
    Peer peer;
    TerminalCapabilities terminal;
    Buffer input, log;
    int open_count, terminal_report_count, drain_count, close_count;

    // The client side.
    int socket;
    bool is_reading_disabled;
    bool has_server_closed;
    Buffer received;
} NetFixture;

// cmocka setup and teardown. `*state` is a NetFixture that listens for telnet.
int fixture_set_up(void **state);
int fixture_tear_down(void **state);
#define NET_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_set_up, fixture_tear_down)

// Runs one loop iteration and reads the client socket. Fails the test after `deadline_ns`.
void fixture_run_once(NetFixture *fixture, uint64_t deadline_ns);
uint64_t fixture_get_deadline(void);
#define RUN_UNTIL(fixture, condition)                                                              \
    for (uint64_t deadline_ = fixture_get_deadline(); !(condition);)                               \
    fixture_run_once(fixture, deadline_)

int fixture_get_port(const Net *net, TransportType transport_type);
// Returns a connected socket that the server has not yet accepted.
int fixture_open_socket(int port);
// Closes any previous client, resets the recorded state, and connects a new client.
void fixture_connect(NetFixture *fixture);
// Returns when the server has read all of `bytes` or has closed the connection.
void fixture_send(NetFixture *fixture, ByteSpan bytes);
// Connects, sends `responses` and waits until the terminal is reported. Leaves `received` empty.
void fixture_negotiate(NetFixture *fixture, ByteSpan responses);
// Makes the server send a marker, and asserts that the client received `expected` before it.
void fixture_assert_received(NetFixture *fixture, ByteSpan expected);

// The shortest responses that complete the negotiation without a timeout.
#define CHARACTER_MODE_RESPONSES "\xff\xfd\x01\xff\xfd\x03\xff\xfc\x1f\xff\xfc\x18"
#define LINE_MODE_RESPONSES "\xff\xfe\x01\xff\xfe\x03\xff\xfc\x1f\xff\xfc\x18"
