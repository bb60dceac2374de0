// The Mud Server Status Protocol, which describes this server to MUD listing sites.
#pragma once

#include "net/net.h"

// Appends the complete subnegotiation to `out`.
void mssp_write_status(const Net *net, Buffer *out);
