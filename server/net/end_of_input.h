// Handles a client that stops sending but may still be reading, as a piped script does. Both
// functions may call the NetHandler.
#pragma once

#include "net/net.h"

// Notifies the owner, and closes `connection` if the owner has not done so within a minute. Calls
// after the first do nothing.
void end_of_input_notify(Connection *connection);
// For a telnet transport that reads end of file, which means either a disconnect or a half-close.
void end_of_input_handle_eof(Connection *connection);
