// Logs the listening addresses of a server that has just started, and how to connect to each.
#pragma once

#include "daemon/server_state.h"

// Also fills in the server's `secure_transports`.
void listener_log_print_listeners(Server *server);
