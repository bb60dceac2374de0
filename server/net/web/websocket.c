#include "net/web/websocket.h"

#include <stdio.h>
#include <string.h>

#include "base/alloc.h"
#include "net/connection.h"
#include "net/terminal_detection.h"

static constexpr size_t MAX_MESSAGE_BYTES = 16 * 1024;
static constexpr size_t TEXT_MESSAGE_SIZE = 64;

static const char resume_token_prefix[] = "ticket ";

// Owned by `client` until `connection` is set, and then by `connection`.
typedef struct {
    struct lws *client; // null after libwebsockets has closed it
    Connection *connection;
    char address[INET6_ADDRSTRLEN]; // counted by the limiter until `connection` is set
    bool is_writable;               // libwebsockets allows one write per writable callback
    char text[TEXT_MESSAGE_SIZE];
    size_t text_length;
} WebSocketState;

static Connection *get_connection(struct lws *client) {
    const WebSocketState *state = lws_get_opaque_user_data(client);
    return state ? state->connection : nullptr;
}

static void request_writable_callback(Connection *connection) {
    WebSocketState *state = connection->transport_state;
    lws_callback_on_writable(state->client);
}

static size_t write_bytes(Connection *connection, const char *bytes, size_t length) {
    WebSocketState *state = connection->transport_state;
    size_t written = 0;
    if (state->is_writable) {
        state->is_writable = false;
        written = length < MAX_MESSAGE_BYTES ? length : MAX_MESSAGE_BYTES;
        unsigned char buffer[LWS_PRE + MAX_MESSAGE_BYTES];
        memcpy(buffer + LWS_PRE, bytes, written);
        if (lws_write(state->client, buffer + LWS_PRE, written, LWS_WRITE_BINARY) < 0)
            connection_drop(connection, nullptr);
    }
    if (written < length)
        request_writable_callback(connection);
    return written;
}

static void set_paused(Connection *connection, bool is_paused) {
    WebSocketState *state = connection->transport_state;
    lws_rx_flow_control(state->client, LWS_RXFLOW_REASON_APPLIES | LWS_RXFLOW_REASON_USER_BOOL |
                                           LWS_RXFLOW_REASON_FLAG_PROCESS_NOW |
                                           (is_paused ? 0 : LWS_RXFLOW_REASON_APPLIES_ENABLE_BIT));
}

static void release_state(Connection *connection) {
    WebSocketState *state = connection->transport_state;
    if (state->client) {
        lws_set_opaque_user_data(state->client, nullptr);
        lws_set_timeout(state->client, PENDING_TIMEOUT_KILLED_BY_PARENT, LWS_TO_KILL_SYNC);
    }
    free(state);
}

void websocket_register_client(Net *net, struct lws *client, const char *address) {
    WebSocketState *state = NEW(WebSocketState);
    state->client = client;
    snprintf(state->address, sizeof state->address, "%s", address);
    lws_set_opaque_user_data(client, state);
    connection_limiter_add(net, address);
}

// The limits are checked again, because only now is the address behind a proxy known.
void websocket_open(Net *net, struct lws *client, const Peer *peer) {
    static const Transport transport = {.write = write_bytes,
                                        .shut_down = request_writable_callback,
                                        .release = release_state,
                                        .set_paused = set_paused};
    WebSocketState *state = lws_get_opaque_user_data(client);
    connection_limiter_remove(net, state->address);
    const char *rejection_reason = connection_limiter_check(net, peer->address);
    state->connection = connection_open(net, &transport, state, -1, peer);
    if (rejection_reason) {
        net_send(state->connection, rejection_reason, strlen(rejection_reason), false);
        net_close(state->connection, false);
    }
}

static void handle_size_message(Connection *connection, const char *text) {
    char *rest = nullptr;
    uint16_t columns = (uint16_t)strtol(text, &rest, 10);
    uint16_t rows = (uint16_t)strtol(rest, nullptr, 10);
    TerminalCapabilities terminal = terminal_detect_default();
    terminal_detect_from_name(&terminal, "xterm");
    terminal_set_size(&terminal, columns, rows);
    connection_set_terminal(connection, terminal);
}

static void handle_text_fragment(Connection *connection, const char *bytes, size_t length) {
    WebSocketState *state = connection->transport_state;
    if (state->text_length + length >= sizeof state->text) {
        connection_drop(connection, "WebSocket text message exceeds 63 bytes");
        return;
    }
    if (length > 0)
        memcpy(state->text + state->text_length, bytes, length);
    state->text_length += length;
    if (!lws_is_final_fragment(state->client))
        return;
    state->text[state->text_length] = '\0';
    state->text_length = 0;

    size_t prefix_length = strlen(resume_token_prefix);
    if (strncmp(state->text, resume_token_prefix, prefix_length) == 0)
        connection_set_resume_token(connection, state->text + prefix_length,
                                    strlen(state->text + prefix_length));
    else
        handle_size_message(connection, state->text);
}

void websocket_receive(struct lws *client, const char *bytes, size_t length) {
    Connection *connection = get_connection(client);
    if (!connection || !input_limiter_record_read(connection, length))
        return;
    if (lws_frame_is_binary(client))
        connection_deliver_input(connection, bytes, length);
    else
        handle_text_fragment(connection, bytes, length);
}

static int send_resume_token(struct lws *client, Connection *connection) {
    char buffer[LWS_PRE + TEXT_MESSAGE_SIZE];
    char *text = buffer + LWS_PRE;
    snprintf(text, TEXT_MESSAGE_SIZE, "%s%s", resume_token_prefix, connection->resume_token);
    connection->should_send_resume_token = false;
    lws_callback_on_writable(client);
    return lws_write(client, (unsigned char *)text, strlen(text), LWS_WRITE_TEXT) < 0 ? -1 : 0;
}

int websocket_handle_writable(struct lws *client) {
    Connection *connection = get_connection(client);
    if (!connection || connection->state == CONNECTION_CLOSED)
        return -1;
    if (connection->state == CONNECTION_LINGERING && connection->should_send_resume_token)
        return send_resume_token(client, connection);
    if (connection->state == CONNECTION_LINGERING) {
        // Debian's libwebsockets sends no close code if this callback closes, so a timer does.
        lws_set_timer_usecs(client, 1);
        return 0;
    }
    WebSocketState *state = connection->transport_state;
    state->is_writable = true;
    connection_flush(connection);
    state->is_writable = false;
    return 0;
}

int websocket_send_close(struct lws *client) {
    const Connection *connection = get_connection(client);
    bool is_final = connection && !connection->should_reconnect;
    lws_close_reason(client, is_final ? LWS_CLOSE_STATUS_NORMAL : LWS_CLOSE_STATUS_GOINGAWAY,
                     nullptr, 0);
    return -1;
}

void websocket_handle_close(Net *net, struct lws *client) {
    WebSocketState *state = lws_get_opaque_user_data(client);
    if (!state)
        return;
    lws_set_opaque_user_data(client, nullptr);
    state->client = nullptr;
    if (state->connection) {
        connection_drop(state->connection, nullptr);
        return;
    }
    if (net)
        connection_limiter_remove(net, state->address);
    free(state);
}
