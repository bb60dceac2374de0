// The server's option negotiation: what it requests, how it handles each response, and which
// terminal capabilities result. Never calls the NetHandler.
#pragma once

#include "net/telnet/telnet_state.h"

void telnet_options_queue_initial_requests(TelnetServer *server);
// Handles any event except TELNET_EVENT_DATA. Returns true if the response timeout should restart.
[[nodiscard]] bool telnet_options_handle_event(TelnetServer *server, TelnetEvent event);
// Offers character mode or enters line mode, as far as the responses allow. `has_timed_out` means
// that no more are expected. Returns true if it queued a new offer.
[[nodiscard]] bool telnet_options_negotiate_input_mode(TelnetServer *server, bool has_timed_out);
// Returns true if a request that affects the terminal's capabilities is unanswered.
bool telnet_options_expects_responses(const TelnetServer *server);
TerminalCapabilities telnet_options_get_terminal(const TelnetServer *server);
// In character mode the client never echoes, so this only records `is_hidden`.
void telnet_options_hide_input(TelnetServer *server, bool is_hidden);
