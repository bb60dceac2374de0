// Stream server for the admin socket and the metrics endpoint: one request and one response per
// connection. Event-loop thread only.
#pragma once

#include <uv.h>

#include "base/buffer.h"

// A connection that exceeds any of these limits is closed.
static constexpr int REQUEST_SERVER_MAX_CONNECTIONS = 16;
static constexpr size_t REQUEST_SERVER_MAX_REQUEST_BYTES = 8192;
// Applies separately to reading the request and to writing the response.
static constexpr uint64_t REQUEST_SERVER_TIMEOUT_MS = 10'000;

typedef struct RequestServer RequestServer;
typedef struct RequestConnection RequestConnection;

typedef struct {
    const char *terminator; // ends a request; if null, the client half-closes instead
    // Requires one request_server_send_response(), now or later. `request` is valid until then, and
    // is wiped afterwards.
    void (*on_request)(void *context, RequestConnection *connection, Buffer *request);
    void *context;
} RequestHandler;

// Takes ownership of a bound Unix or TCP `socket`. Returns null, with errno set, if listen() fails.
[[nodiscard]] RequestServer *request_server_open(uv_loop_t *loop, int socket,
                                                 RequestHandler handler);
// Sends `response`, which may be empty, and closes `connection`. Takes ownership of its bytes.
void request_server_send_response(RequestConnection *connection, Buffer *response);
// Returns a duplicate of the connection's socket that stays open across exec(), or -1.
[[nodiscard]] int request_server_duplicate_socket(const RequestConnection *connection);
// Stops accepting connections. Requests already received are still answered. `server` may be null.
void request_server_close(RequestServer *server);
