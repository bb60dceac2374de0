#include "net/telnet/telnet_output.h"

#include <string.h>

#include "net/connection.h"

// Above this, GMCP messages are sent without waiting for a frame.
static constexpr size_t MAX_PENDING_OUTPUT_BYTES = 16 * 1024;

// Empties `encoded`.
static void write_encoded(TelnetServer *server, Buffer *encoded, bool ends_stream) {
    Buffer *output = encoded;
    if (server->mccp && (encoded->length > 0 || ends_stream)) {
        output = &server->connection->net->compress_buffer;
        mccp_compress(server->mccp, encoded, ends_stream, output);
    }
    write_batch_add(server->connection, output->bytes, output->length);
    encoded->length = output->length = 0;
}

void telnet_output_send(TelnetServer *server, const char *bytes, size_t length, bool is_prompt) {
    Buffer *encoded = &server->connection->net->encode_buffer;
    buffer_append(encoded, server->pending_output.bytes, server->pending_output.length);
    server->pending_output.length = 0;
    telnet_append_data(encoded, bytes, length);
    if (is_prompt && server->supports_telnet && !server->connection->terminal.is_character_mode)
        telnet_append_command(
            encoded, telnet_state_is_enabled(server, TELNET_OPTION_EOR) ? TELNET_EOR : TELNET_GA);
    write_encoded(server, encoded, false);
}

void telnet_output_flush(TelnetServer *server) {
    write_encoded(server, &server->pending_output, false);
}

void telnet_output_queue_gmcp(TelnetServer *server, const char *package, const char *json) {
    if (!gmcp_is_enabled(&server->gmcp, package))
        return;
    gmcp_write_message(&server->pending_output, package, json);
    if (server->pending_output.length > MAX_PENDING_OUTPUT_BYTES)
        telnet_output_flush(server);
}

void telnet_output_start_compression(TelnetServer *server) {
    telnet_append_subnegotiation(&server->pending_output, TELNET_OPTION_MCCP2, nullptr, 0);
    telnet_output_flush(server);
    server->mccp = mccp_create();
}

void telnet_output_end_compression(TelnetServer *server) {
    write_encoded(server, &server->pending_output, true);
    mccp_free(server->mccp);
    server->mccp = nullptr;
}

void telnet_output_finish(TelnetServer *server, bool should_reconnect) {
    const Connection *connection = server->connection;
    if (connection->should_send_resume_token)
        telnet_append_subnegotiation(&server->pending_output, TELNET_OPTION_RESUME_TOKEN,
                                     connection->resume_token, strlen(connection->resume_token));
    if (server->supports_telnet && !should_reconnect)
        telnet_state_offer_option(server, TELNET_OPTION_LOGOUT, true);
    telnet_output_end_compression(server);
}
