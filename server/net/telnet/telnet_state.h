// The telnet state of one connection, and its serialization for the restart handoff.
#pragma once

#include "net/net.h"
#include "net/telnet/gmcp.h"
#include "net/telnet/mccp.h"
#include "telnet/codec.h"

// MTTS defines three TTYPE responses: the client's name, its terminal, and its capability flags.
static constexpr int MAX_TTYPE_RESPONSES = 3;

typedef struct TelnetServer {
    Connection *connection;
    TelnetCodec codec;
    TerminalCapabilities reported_terminal; // from TTYPE, NAWS and GMCP
    Buffer pending_input;  // held until the terminal is reported and the protocol is verified
    Buffer pending_output; // commands and GMCP messages
    Mccp *mccp;            // null unless output is being compressed
    Gmcp gmcp;
    int ttype_request_count, ttype_response_count;
    enum { UTF8_NOT_REQUESTED, UTF8_REQUESTED, UTF8_ACCEPTED, UTF8_REJECTED } charset_state;
    bool supports_telnet; // the client has sent a negotiation
    bool has_window_size;
    bool is_protocol_verified; // the client is not sending HTTP, SSH or TLS
    bool is_waiting;           // for responses, with the connection's timer running
    bool is_line_mode;         // permanent; ECHO is then used only to hide passwords
    bool is_input_hidden;
} TelnetServer;

[[nodiscard]] TelnetServer *telnet_state_create(Connection *connection);
// `server` may be null.
void telnet_state_free(TelnetServer *server);
// Writes `server`, which must have no pending output or compression, or reads into a new one.
void telnet_state_serialize(TaggedRecord *record, TelnetServer *server);

// Returns true if `option` is enabled on the server's side.
static inline bool telnet_state_is_enabled(const TelnetServer *server, TelnetOption option) {
    return telnet_is_enabled(&server->codec, TELNET_LOCAL, option);
}

// Queues WILL or WONT for `option`, unless it already has that state.
static inline void telnet_state_offer_option(TelnetServer *server, TelnetOption option,
                                             bool enable) {
    telnet_request_option(&server->codec, TELNET_LOCAL, option, enable, &server->pending_output);
}
