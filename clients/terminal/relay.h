// Copies data between the terminal and one server connection until either closes.
#pragma once

#include "connection.h"

// Replaces the code of a resume token after a connection that ended without issuing one.
#define NO_RESUME_TOKEN "none"

typedef enum { RELAY_QUIT, RELAY_CONNECTION_LOST } RelayResult;

// Presents `resume_token` to the server, and replaces it with the token for the next connection, if
// any. Returns with the terminal's echo disabled.
[[nodiscard]] RelayResult relay_run(ServerConnection *connection, Buffer *resume_token);
