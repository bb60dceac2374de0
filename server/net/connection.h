// The transport-independent part of a connection: lifecycle, timeouts, the output backlog and calls
// to the NetHandler. Transports call these functions.
#pragma once

#include "net/input_limiter.h"
#include "net/net_internal.h"

// The operations that each transport implements.
typedef struct {
    // Handles libuv poll `events`. Reads at most once, so that no connection starves the others.
    void (*on_socket_event)(Connection *connection, int events);
    // Returns the number of bytes accepted, which may be 0. Never calls the NetHandler.
    size_t (*write)(Connection *connection, const char *bytes, size_t length);
    // Returns true if `on_socket_event` should be called as soon as the socket is writable.
    bool (*needs_writable_event)(const Connection *connection);
    // Starts the protocol's closing handshake. Called once the backlog is empty.
    void (*shut_down)(Connection *connection);
    // Frees `transport_state` and closes the socket.
    void (*release)(Connection *connection);
    // Required only if the transport calls the NetHandler's `on_authenticate`.
    void (*send_auth_result)(Connection *connection, AuthResult result);
    // Stops or resumes reading. Required only if the transport polls its own socket.
    void (*set_paused)(Connection *connection, bool is_paused);
} Transport;

extern const Transport tcp_transport;

typedef enum {
    CONNECTION_OPENING, // the terminal is not known yet
    CONNECTION_OPEN,
    CONNECTION_CLOSING, // flushing the backlog
    // Waiting for the peer to close. Closing with unread input would reset the connection and lose
    // the final output.
    CONNECTION_LINGERING,
    CONNECTION_CLOSED, // freed in this loop iteration
} ConnectionState;

struct Connection {
    Net *net;
    Connection *prev, *next; // utlist links of net->connections
    const Transport *transport;
    void *transport_state;
    struct TelnetServer *telnet; // owned; null without telnet, and during the TLS handshake
    void *owner;                 // the result of the NetHandler's `on_open`
    Peer peer;
    TerminalCapabilities terminal;
    ConnectionState state;
    bool is_congested, should_reconnect;
    bool has_input_ended;
    bool is_half_closed;           // the socket is at end of file, so it is always readable
    bool is_handed_off;            // the socket stays open across exec()
    bool should_send_resume_token; // `resume_token` is to be sent, and is not the one that the
                                   // client presented
    char *resume_token;            // owned; may be null
    const char *drop_reason;       // logged when the connection is freed

    Buffer backlog; // output that the transport has not accepted
    InputLimiter input_limiter;

    int socket, poll_events, open_handle_count;
    uv_poll_t poll;
    uv_timer_t timer; // the timeout of the handshake, negotiation, end of input or close
};

// Starts the handshake timeout and calls the NetHandler's `on_open`. If that rejects it, the result
// is already closing. `socket` is -1 for a transport that polls its own.
Connection *connection_open(Net *net, const Transport *transport, void *transport_state, int socket,
                            const Peer *peer);
// Closes `connection` once its backlog is flushed, or after one second. Does nothing unless live.
void connection_begin_close(Connection *connection, bool should_reconnect);
// Closes `connection` and discards its backlog. `reason` is a static string to log, or null.
void connection_drop(Connection *connection, const char *reason);

static inline bool connection_is_live(const Connection *connection) {
    return connection->state <= CONNECTION_OPEN;
}

// These three may call the NetHandler, so no function of net.h may call them.
void connection_set_terminal(Connection *connection, TerminalCapabilities terminal);
void connection_deliver_input(Connection *connection, const char *bytes, size_t length);
// Retries writing the backlog.
void connection_flush(Connection *connection);

// Writes immediately, bypassing the write batch. What the transport does not accept is queued.
void connection_write(Connection *connection, const char *bytes, size_t length);
void connection_set_resume_token(Connection *connection, const char *bytes, size_t length);
// Call after anything that may change the result of the transport's `needs_writable_event`.
void connection_update_poll(Connection *connection);
