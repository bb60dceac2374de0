#include "net/telnet/telnet_option_policy.h"

#include <string.h>

#include "base/count_of.h"
#include "net/connection.h"
#include "net/telnet/mssp.h"
#include "net/telnet/telnet_output.h"
#include "net/terminal_detection.h"

// RFC 2066.
enum { CHARSET_REQUEST = 1, CHARSET_ACCEPTED = 2, CHARSET_REJECTED = 3 };

void telnet_options_queue_initial_requests(TelnetServer *server) {
    // Without BINARY from the client, inetutils interprets some UTF-8 bytes as its escape key.
    static const TelnetOption remote_options[] = {TELNET_OPTION_NAWS, TELNET_OPTION_TTYPE,
                                                  TELNET_OPTION_BINARY};
    for (int i = 0; i < COUNT_OF(remote_options); i++)
        telnet_request_option(&server->codec, TELNET_REMOTE, remote_options[i], true,
                              &server->pending_output);
    static const TelnetOption local_options[] = {TELNET_OPTION_BINARY, TELNET_OPTION_CHARSET,
                                                 TELNET_OPTION_EOR, TELNET_OPTION_GMCP,
                                                 TELNET_OPTION_MSSP};
    for (int i = 0; i < COUNT_OF(local_options); i++)
        telnet_state_offer_option(server, local_options[i], true);
    telnet_state_offer_option(server, TELNET_OPTION_MCCP2, mccp_is_available());
    telnet_allow_option(&server->codec, TELNET_LOCAL, TELNET_OPTION_ECHO);
    telnet_allow_option(&server->codec, TELNET_LOCAL, TELNET_OPTION_SGA);
    telnet_allow_option(&server->codec, TELNET_REMOTE, TELNET_OPTION_SGA);
    telnet_allow_option(&server->codec, TELNET_REMOTE, TELNET_OPTION_RESUME_TOKEN);
}

static bool expects_terminal_type(const TelnetServer *server) {
    return telnet_is_pending(&server->codec, TELNET_REMOTE, TELNET_OPTION_TTYPE) ||
           server->ttype_response_count < server->ttype_request_count;
}

// A client that has sent its terminal type without a window size will not send one.
static bool expects_window_size(const TelnetServer *server) {
    return !server->has_window_size && server->ttype_response_count == 0 &&
           (telnet_is_pending(&server->codec, TELNET_REMOTE, TELNET_OPTION_NAWS) ||
            telnet_is_enabled(&server->codec, TELNET_REMOTE, TELNET_OPTION_NAWS));
}

bool telnet_options_expects_responses(const TelnetServer *server) {
    return telnet_is_pending(&server->codec, TELNET_LOCAL, TELNET_OPTION_ECHO) ||
           (!server->is_line_mode &&
            telnet_is_pending(&server->codec, TELNET_LOCAL, TELNET_OPTION_SGA)) ||
           expects_terminal_type(server) || server->charset_state == UTF8_REQUESTED ||
           expects_window_size(server);
}

static void enter_line_mode(TelnetServer *server) {
    server->is_line_mode = true;
    telnet_force_option(&server->codec, TELNET_OPTION_ECHO, server->is_input_hidden,
                        &server->pending_output);
    telnet_state_offer_option(server, TELNET_OPTION_SGA, false);
}

// MUD clients mask their input while ECHO is on, and Mudlet stops doing so after five quick
// changes. So SGA is offered only if the client's name allows character mode, and ECHO only if
// every other response does too.
bool telnet_options_negotiate_input_mode(TelnetServer *server, bool has_timed_out) {
    if (!server->reported_terminal.supports_full_screen)
        enter_line_mode(server);
    if (server->is_line_mode)
        return false;
    size_t previous_length = server->pending_output.length;
    bool is_identified = has_timed_out || !expects_terminal_type(server);
    // A client that has not responded may still apply the options, or may only be slow.
    if (is_identified &&
        (telnet_state_is_enabled(server, TELNET_OPTION_SGA) || !server->supports_telnet))
        telnet_state_offer_option(server, TELNET_OPTION_ECHO, true);
    if (is_identified || server->ttype_response_count > 0)
        telnet_state_offer_option(server, TELNET_OPTION_SGA, true);
    return server->pending_output.length > previous_length;
}

void telnet_options_hide_input(TelnetServer *server, bool is_hidden) {
    server->is_input_hidden = is_hidden;
    if (server->supports_telnet && !server->connection->terminal.is_character_mode) {
        enter_line_mode(server);
        telnet_output_flush(server);
    }
}

TerminalCapabilities telnet_options_get_terminal(const TelnetServer *server) {
    TerminalCapabilities terminal = server->reported_terminal;
    terminal.is_character_mode = terminal.supports_full_screen =
        !server->is_line_mode && telnet_state_is_enabled(server, TELNET_OPTION_ECHO) &&
        telnet_state_is_enabled(server, TELNET_OPTION_SGA);
    if (server->charset_state >= UTF8_ACCEPTED)
        terminal.supports_utf8 = server->charset_state == UTF8_ACCEPTED;
    if (!server->supports_telnet)
        terminal.palette = PALETTE_NONE;
    return terminal;
}

static void request_terminal_types(TelnetServer *server, int total_count) {
    for (; server->ttype_request_count < total_count; server->ttype_request_count++)
        telnet_append_subnegotiation(&server->pending_output, TELNET_OPTION_TTYPE,
                                     &(uint8_t){TTYPE_SEND}, 1);
}

static void handle_terminal_type(TelnetServer *server, const uint8_t *bytes, size_t length) {
    if (length == 0 || bytes[0] != TTYPE_IS || server->ttype_response_count == MAX_TTYPE_RESPONSES)
        return;
    char name[TELNET_MAX_SUBNEGOTIATION_BYTES] = {};
    memcpy(name, bytes + 1, length - 1);
    if (server->ttype_response_count++ > 0) {
        terminal_detect_from_detail(&server->reported_terminal, name);
        return;
    }
    terminal_detect_from_name(&server->reported_terminal, name);
    // Another request would make Windows telnet switch to the next terminal that it emulates.
    if (strcasecmp(name, "ANSI") != 0)
        request_terminal_types(server, MAX_TTYPE_RESPONSES);
}

static void handle_charset(TelnetServer *server, uint8_t command) {
    if (command == CHARSET_REQUEST)
        telnet_append_subnegotiation(&server->pending_output, TELNET_OPTION_CHARSET,
                                     &(uint8_t){CHARSET_REJECTED}, 1);
    else if (server->charset_state == UTF8_REQUESTED)
        server->charset_state = command == CHARSET_ACCEPTED ? UTF8_ACCEPTED : UTF8_REJECTED;
}

static void handle_subnegotiation(TelnetServer *server, TelnetOption option) {
    const uint8_t *payload = server->codec.subnegotiation;
    size_t length = server->codec.subnegotiation_length;
    if (option == TELNET_OPTION_NAWS && length == 4) {
        terminal_set_size(&server->reported_terminal, payload[0] << 8 | payload[1],
                          payload[2] << 8 | payload[3]);
        server->has_window_size = true;
    } else if (option == TELNET_OPTION_TTYPE) {
        handle_terminal_type(server, payload, length);
    } else if (option == TELNET_OPTION_CHARSET && length > 0) {
        handle_charset(server, payload[0]);
    } else if (option == TELNET_OPTION_GMCP) {
        // A terminal type takes precedence over Core.Hello, because it is more specific.
        TerminalCapabilities *terminal =
            server->ttype_response_count == 0 ? &server->reported_terminal : nullptr;
        gmcp_handle_message(&server->gmcp, buffer_get_text(&server->codec.gmcp_message), terminal,
                            &server->pending_output);
        buffer_free(&server->codec.gmcp_message);
    } else if (option == TELNET_OPTION_RESUME_TOKEN &&
               server->connection->state == CONNECTION_OPENING) {
        connection_set_resume_token(server->connection, (const char *)payload, length);
    }
}

static void handle_option_enabled(TelnetServer *server, TelnetOption option) {
    if (option == TELNET_OPTION_TTYPE) {
        request_terminal_types(server, 1);
    } else if (option == TELNET_OPTION_CHARSET) {
        static const char request[] = {CHARSET_REQUEST, ';', 'U', 'T', 'F', '-', '8'};
        telnet_append_subnegotiation(&server->pending_output, TELNET_OPTION_CHARSET, request,
                                     sizeof request);
        server->charset_state = UTF8_REQUESTED;
    } else if (option == TELNET_OPTION_MSSP) {
        mssp_write_status(server->connection->net, &server->pending_output);
    } else if (option == TELNET_OPTION_MCCP2) {
        telnet_output_start_compression(server);
    }
}

static void handle_option_disabled(TelnetServer *server, TelnetOption option) {
    if (option == TELNET_OPTION_ECHO || option == TELNET_OPTION_SGA) {
        enter_line_mode(server);
    } else if (option == TELNET_OPTION_GMCP) {
        gmcp_free(&server->gmcp);
    } else if (option == TELNET_OPTION_MSSP || (option == TELNET_OPTION_MCCP2 && server->mccp)) {
        // Enabling these costs the server more than the client, so neither can be enabled again.
        telnet_state_offer_option(server, option, false);
        if (option == TELNET_OPTION_MCCP2)
            telnet_output_end_compression(server);
        else
            telnet_output_flush(server);
    }
}

bool telnet_options_handle_event(TelnetServer *server, TelnetEvent event) {
    if (event.type == TELNET_EVENT_NONE || event.type == TELNET_EVENT_COMMAND)
        return false;
    bool is_first_response = !server->supports_telnet;
    int previous_request_count = server->ttype_request_count;
    server->supports_telnet = true;

    if (event.type == TELNET_EVENT_SUBNEGOTIATION)
        handle_subnegotiation(server, event.option);
    else if (event.type == TELNET_EVENT_ENABLED)
        handle_option_enabled(server, event.option);
    else if (event.side == TELNET_LOCAL)
        handle_option_disabled(server, event.option);
    return is_first_response || server->ttype_request_count > previous_request_count;
}
