// A blocking connection to the server, plain or over TLS.
#pragma once

#include <sys/types.h>

#include "base/buffer.h"

// Holds the largest TLS record, so that no decrypted input stays where poll() cannot detect it.
static constexpr int CONNECTION_READ_SIZE = 16 * 1024;

typedef struct {
    const char *host, *port;
    bool uses_tls;
    const char *ca_path; // a PEM file that replaces the system trust store, or null
} Destination;

typedef struct {
    int socket;
    struct ssl_st *ssl;
} ServerConnection;

typedef enum {
    CONNECT_OK,
    CONNECT_UNREACHABLE, // a retry may succeed
    CONNECT_UNTRUSTED,   // a retry cannot succeed
} ConnectResult;

// On failure, appends a message to `error`, and `connection` need not be closed.
[[nodiscard]] ConnectResult connection_connect(ServerConnection *connection,
                                               const Destination *destination, Buffer *error);
// Returns the number of bytes read, which may be 0, or -1 at end of file or on an error.
[[nodiscard]] ssize_t connection_receive(ServerConnection *connection,
                                         char bytes[CONNECTION_READ_SIZE]);
[[nodiscard]] bool connection_send(ServerConnection *connection, const char *bytes, size_t length);
void connection_close(ServerConnection *connection);
