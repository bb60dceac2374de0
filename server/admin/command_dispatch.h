// Listens on the control socket, and passes each gloamctl command to its handler. Event-loop thread
// only.
#pragma once

#include "daemon/server_state.h"

// Opens the server's `admin_server`. On failure, `error` has the cause.
[[nodiscard]] bool command_dispatch_listen(Server *server, Buffer *error);
