// Tells a client, in its transport's protocol, why its connection is rejected.
#pragma once

#include "net/net.h"

// Rejected sockets that are kept open at once. Beyond this, the oldest is closed immediately.
static constexpr int REJECTION_MAX_LINGERING_SOCKETS = 32;

// Takes ownership of `socket`. A TLS client receives only an alert, without `reason`.
void rejection_send(Net *net, int socket, TransportType transport_type, const char *reason);
// Closes every rejected socket that is still open.
void rejection_close_all(Net *net);
