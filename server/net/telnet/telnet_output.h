// Encodes and compresses the output of a telnet connection. Never calls the NetHandler.
#pragma once

#include "net/telnet/telnet_state.h"

// Sends the pending output followed by `bytes`, in one write.
void telnet_output_send(TelnetServer *server, const char *bytes, size_t length, bool is_prompt);
// Sends the pending output.
void telnet_output_flush(TelnetServer *server);
// Does nothing if the client has not enabled `package`.
void telnet_output_queue_gmcp(TelnetServer *server, const char *package, const char *json);
void telnet_output_start_compression(TelnetServer *server);
// Sends the pending output, and ends the zlib stream if there is one.
void telnet_output_end_compression(TelnetServer *server);
// Sends the last output before a close: any resume token, and LOGOUT unless `should_reconnect`.
void telnet_output_finish(TelnetServer *server, bool should_reconnect);
