// Counts connections, in total and per address group, so that those above a limit can be rejected
// before they cost a handshake. An empty `address` counts only towards the total.
#pragma once

#include "net/net.h"

static constexpr char SERVER_FULL_MESSAGE[] = "The server is full. Try again later.";

// Returns null if another connection from `address` is allowed. Otherwise logs and counts the
// rejection, and returns its reason, which is valid until the next call.
[[nodiscard]] const char *connection_limiter_check(Net *net, const char *address);
void connection_limiter_add(Net *net, const char *address);
void connection_limiter_remove(Net *net, const char *address);
void connection_limiter_free(Net *net);
