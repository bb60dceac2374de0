#include "net/telnet/telnet_state.h"

#include "base/alloc.h"

TelnetServer *telnet_state_create(Connection *connection) {
    TelnetServer *server = NEW(TelnetServer);
    server->connection = connection;
    return server;
}

void telnet_state_free(TelnetServer *server) {
    if (!server)
        return;
    mccp_free(server->mccp);
    gmcp_free(&server->gmcp);
    buffer_free(&server->codec.gmcp_message);
    buffer_free(&server->pending_input);
    buffer_free(&server->pending_output);
    free(server);
}

static void serialize_terminal(TaggedRecord *record, TerminalCapabilities *terminal) {
    record_serialize_int(record, 1, &terminal->columns, 1, TERMINAL_MAX_COLUMNS);
    record_serialize_int(record, 2, &terminal->rows, 1, TERMINAL_MAX_ROWS);
    record_serialize_bool(record, 3, &terminal->is_character_mode);
    record_serialize_bool(record, 4, &terminal->supports_full_screen);
    record_serialize_bool(record, 5, &terminal->supports_utf8);
    record_serialize_bool(record, 6, &terminal->has_screen_reader);
    RECORD_SERIALIZE_ENUM(record, 7, &terminal->palette, PALETTE_256);
}

void telnet_state_serialize(TaggedRecord *record, TelnetServer *server) {
    RECORD_SERIALIZE_NESTED(record, 1, telnet_serialize, &server->codec);
    RECORD_SERIALIZE_NESTED(record, 2, serialize_terminal, &server->reported_terminal);
    record_serialize_buffer(record, 3, &server->pending_input);
    record_serialize_int(record, 4, &server->ttype_request_count, 0, MAX_TTYPE_RESPONSES);
    record_serialize_int(record, 5, &server->ttype_response_count, 0, MAX_TTYPE_RESPONSES);
    RECORD_SERIALIZE_ENUM(record, 6, &server->charset_state, UTF8_REJECTED);
    record_serialize_bool(record, 7, &server->supports_telnet);
    record_serialize_bool(record, 8, &server->has_window_size);
    record_serialize_bool(record, 9, &server->is_protocol_verified);
    record_serialize_bool(record, 10, &server->is_waiting);
    record_serialize_bool(record, 11, &server->is_line_mode);
    record_serialize_bool(record, 12, &server->is_input_hidden);
    RECORD_SERIALIZE_NESTED(record, 13, gmcp_serialize, &server->gmcp);
}
