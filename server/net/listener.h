// The listening sockets of one transport. Passes each accepted socket to the Net's `on_accept`.
#pragma once

#include "net/net.h"

typedef struct Listener Listener;

// Listens on every address to which `endpoint`, "HOST:PORT", resolves. On failure, returns null and
// appends a message to `error`.
[[nodiscard]] Listener *listener_open(Net *net, TransportType transport_type, const char *endpoint,
                                      Buffer *error);
bool listener_is_loopback(const Listener *listener);
// Stops accepting, and frees `listener` in a later loop iteration. `listener` may be null.
void listener_close(Listener *listener);
// Fills net->listeners from the output of net_hand_off_listeners(). Closes each inherited socket
// whose endpoint is no longer configured.
void listener_adopt_inherited(Net *net, Buffer *listeners);
