#include "net/telnet/telnet_server.h"

#include "net/connection.h"
#include "net/telnet/protocol_detection.h"
#include "net/telnet/telnet_option_policy.h"
#include "net/telnet/telnet_output.h"
#include "net/terminal_detection.h"

// Applies to each round of requests.
static constexpr uint64_t RESPONSE_TIMEOUT_MS = 500;
// With more input than this pending, the terminal is reported without waiting for more responses.
static constexpr size_t MAX_PENDING_INPUT_BYTES = 4096;

// An unanswered offer of character mode stays valid, so a late response can change the terminal.
static void report_terminal_and_input(TelnetServer *server) {
    telnet_output_flush(server);
    connection_set_terminal(server->connection, telnet_options_get_terminal(server));
    if (server->is_protocol_verified) {
        connection_deliver_input(server->connection, server->pending_input.bytes,
                                 server->pending_input.length);
        buffer_free(&server->pending_input);
    }
}

void telnet_server_stop_waiting(TelnetServer *server) {
    // A client without telnet has displayed the requests as garbage, so start a new line.
    if (!server->supports_telnet && server->connection->state == CONNECTION_OPENING)
        buffer_append_text(&server->pending_output, "\r\n");
    server->is_waiting = false;
    report_terminal_and_input(server);
}

static void wait_for_responses(TelnetServer *server);

static void on_response_timeout(uv_timer_t *timer) {
    TelnetServer *server = ((Connection *)timer->data)->telnet;
    if (telnet_options_negotiate_input_mode(server, true) && server->supports_telnet) {
        wait_for_responses(server);
        telnet_output_flush(server);
    } else {
        telnet_server_stop_waiting(server);
    }
}

static void wait_for_responses(TelnetServer *server) {
    server->is_waiting = true;
    if (connection_is_live(server->connection))
        uv_timer_start(&server->connection->timer, on_response_timeout, RESPONSE_TIMEOUT_MS, 0);
}

void telnet_server_start(Connection *connection) {
    if (!connection_is_live(connection))
        return;
    TelnetServer *server = connection->telnet = telnet_state_create(connection);
    server->reported_terminal = terminal_detect_default();
    telnet_options_queue_initial_requests(server);
    wait_for_responses(server);
    telnet_output_flush(server);
}

void telnet_server_resume(TelnetServer *server) {
    // Some clients treat the end of a zlib stream as disabling MCCP2, so it is negotiated again.
    if (telnet_state_is_enabled(server, TELNET_OPTION_MCCP2) && mccp_is_available())
        telnet_reoffer_option(&server->codec, TELNET_OPTION_MCCP2, &server->pending_output);
    if (connection_is_live(server->connection))
        uv_timer_start(&server->connection->timer, on_response_timeout,
                       server->is_waiting ? RESPONSE_TIMEOUT_MS : 0, 0);
}

// Returns false if it dropped the connection.
static bool verify_protocol(TelnetServer *server) {
    ProtocolMatch match =
        server->is_protocol_verified
            ? PROTOCOL_TELNET
            : protocol_detect(server->pending_input.bytes, server->pending_input.length);
    if (match == PROTOCOL_OTHER)
        connection_drop(server->connection, "received HTTP, TLS or SSH on the telnet port");
    server->is_protocol_verified = match == PROTOCOL_TELNET || server->supports_telnet;
    return match != PROTOCOL_OTHER;
}

void telnet_server_receive(TelnetServer *server, char *bytes, size_t length) {
    Buffer *pending_input = &server->pending_input;
    server->is_protocol_verified |= pending_input->length == 0 && (uint8_t)bytes[0] == TELNET_IAC;
    size_t data_length = 0;
    for (size_t i = 0; i < length; i++) {
        TelnetEvent event =
            telnet_decode_byte(&server->codec, (uint8_t)bytes[i], &server->pending_output);
        if (event.type == TELNET_EVENT_DATA)
            bytes[data_length++] = (char)event.byte;
        else if (telnet_options_handle_event(server, event))
            wait_for_responses(server);
    }
    if (telnet_options_negotiate_input_mode(server, !server->is_waiting))
        wait_for_responses(server);
    if (server->is_waiting || !server->is_protocol_verified || pending_input->length > 0) {
        buffer_append(pending_input, bytes, data_length);
        data_length = 0;
    }
    if (!verify_protocol(server) || !connection_is_live(server->connection))
        return;

    if (server->is_waiting && telnet_options_expects_responses(server) &&
        pending_input->length <= MAX_PENDING_INPUT_BYTES) {
        telnet_output_flush(server);
        return;
    }
    server->is_waiting = false;
    uv_timer_stop(&server->connection->timer);
    report_terminal_and_input(server);
    connection_deliver_input(server->connection, bytes, data_length);
}
