// Client-side telnet negotiation for a full-screen terminal, used by `gloam` and the bots. It does
// no I/O: bytes to send are appended to `out`. Send keys with telnet_append_data().
#pragma once

#include "telnet/codec.h"

typedef struct {
    TelnetCodec telnet;
    const char *terminal_type; // as in $TERM; borrowed
    int columns, rows;
    // The server sent LOGOUT, so the client must not reconnect.
    bool is_logged_out;
    // Empty until the server sends one.
    char resume_token[TELNET_MAX_SUBNEGOTIATION_BYTES + 1];
} TelnetClient;

[[nodiscard]] TelnetClient telnet_client_new(const char *terminal_type, int columns, int rows);
// Call first. Offers TELNET_OPTION_RESUME_TOKEN, and sends `resume_token` unless it is empty.
void telnet_client_send_resume_token(TelnetClient *client, const char *resume_token, Buffer *out);
// Decodes `bytes` in place, moving the terminal data to the front, and appends negotiation replies
// to `out`. Returns the length of the terminal data.
size_t telnet_client_receive(TelnetClient *client, char *bytes, size_t length, Buffer *out);
void telnet_client_resize(TelnetClient *client, int columns, int rows, Buffer *out);
