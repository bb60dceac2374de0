// The server side of telnet, over TCP or TLS. Separates commands from input, and holds the input
// back until the client's capabilities are known or a timeout expires.
#pragma once

#include "net/net.h"

typedef struct TelnetServer TelnetServer;

// Creates the TelnetServer, which `connection` owns, and sends the initial option requests. Does
// nothing if `connection` is already closing.
void telnet_server_start(Connection *connection);
// Replaces telnet_server_start() for state that was read from a restart handoff. The terminal is
// reported again in a later loop iteration.
void telnet_server_resume(TelnetServer *server);
// Decodes `bytes` in place. `length` must not be 0. May call the NetHandler.
void telnet_server_receive(TelnetServer *server, char *bytes, size_t length);
// Reports the terminal from the responses so far, and delivers the pending input.
void telnet_server_stop_waiting(TelnetServer *server);
