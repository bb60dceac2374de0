// Private to this module: the Net struct, and the factory that each transport provides.
#pragma once

#include <time.h>

#include "net/connection_limiter.h"
#include "net/listener.h"
#include "net/net.h"
#include "net/net_log.h"
#include "net/write_batch.h"

// Holds the largest TLS record, so that no decrypted input stays where poll() cannot detect it.
static constexpr size_t READ_BUFFER_SIZE = 16 * 1024;

typedef struct {
    // Initializes the transport once its listener is open. May be null.
    bool (*open)(Net *net, Buffer *error);
    // Takes ownership of `socket`. peer->address is empty if the peer is a trusted proxy.
    void (*accept)(Net *net, int socket, const Peer *peer);
    // Called after the last connection is freed, even if `open` was not called. May be null.
    void (*close)(Net *net);
    // Returns true if `address` is a trusted proxy. May be null.
    bool (*is_proxy)(const Net *net, const char *address);
} TransportFactory;

extern const TransportFactory tcp_transport_factory, tls_transport_factory, web_transport_factory,
    ssh_transport_factory;

struct Net {
    uv_loop_t *loop;
    NetSettings settings;
    NetHandler handler;
    time_t start_time; // wall-clock time, for MSSP
    Listener *listeners[TRANSPORT_COUNT];
    void (*on_accept)(Net *net, int socket, Peer peer);
    Connection *connections;                    // a utlist list
    void (*on_last_connection_freed)(Net *net); // null until net_stop()
    struct AddressCounter *address_counters;    // a uthash table; see connection_limiter.h
    struct LingeringSockets *lingering_sockets; // see rejection.h
    NetStatistics statistics;
    bool is_stopping;
    RateLimiter paused_read_limiter; // see input_limiter.h

    struct Certificate *certificate;
    struct ssl_ctx_st *tls_context;
    struct ssh_bind_struct *ssh_bind;
    struct HttpServer *http_server;

    NetLog log;
    WriteBatch write_batch;

    // Scratch buffers that all connections share. Their contents are valid during one call.
    char read_buffer[READ_BUFFER_SIZE];
    Buffer encode_buffer, compress_buffer;
};

// Takes ownership of an accepted `socket`, and passes it to its transport or rejects it.
void net_accept_socket(Net *net, int socket, Peer peer);

// Returns the time to pass to a RateLimiter that allows limit.burst tokens in each minute. It
// advances by one complete refill per minute of `elapsed_ms`, because a continuous refill would
// allow twice the burst within the first minute.
static inline int64_t net_get_minute_window_time(RateLimit limit, uint64_t elapsed_ms) {
    return (int64_t)(elapsed_ms / 60'000) * limit.burst * limit.interval;
}
