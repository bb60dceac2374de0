#include "net/connection.h"

#include <string.h>
#include <utlist.h>

#include "base/alloc.h"
#include "net/net_log.h"
#include "net/telnet/telnet_state.h"

// Above this, the connection is congested until the backlog is empty.
static constexpr size_t BACKLOG_SOFT_LIMIT_BYTES = 4 * 1024;
// Above this, the connection is dropped.
static constexpr size_t BACKLOG_HARD_LIMIT_BYTES = 1024 * 1024;
// Long enough for a user to accept an SSH host key and type a password.
static constexpr unsigned DEFAULT_HANDSHAKE_TIMEOUT_MS = 60'000;
static constexpr unsigned CLOSE_TIMEOUT_MS = 1000;

static void on_handle_closed(uv_handle_t *handle) {
    Connection *connection = handle->data;
    if (--connection->open_handle_count > 0)
        return;
    Net *net = connection->net;
    if (connection->drop_reason)
        net_log(net, "dropped %s: %s", connection->peer.address, connection->drop_reason);
    if (connection->owner)
        net->handler.on_close(connection->owner);

    connection_limiter_remove(net, connection->peer.address);
    connection->transport->release(connection);
    DL_DELETE(net->connections, connection);
    telnet_state_free(connection->telnet);
    buffer_free(&connection->backlog);
    free(connection->resume_token);
    free(connection);
    if (!net->connections && net->on_last_connection_freed)
        net->on_last_connection_freed(net);
}

void connection_drop(Connection *connection, const char *reason) {
    if (connection->state == CONNECTION_CLOSED)
        return;
    connection->state = CONNECTION_CLOSED;
    connection->drop_reason = reason;
    uv_close((uv_handle_t *)&connection->timer, on_handle_closed);
    uv_close((uv_handle_t *)&connection->input_limiter.resume_timer, on_handle_closed);
    if (connection->socket >= 0)
        uv_close((uv_handle_t *)&connection->poll, on_handle_closed);
}

static void on_timeout(uv_timer_t *timer) {
    Connection *connection = timer->data;
    connection_drop(connection, connection_is_live(connection) ? "handshake timed out" : nullptr);
}

static void on_socket_event(uv_poll_t *poll, int status, int events) {
    Connection *connection = poll->data;
    if (status < 0) {
        connection_drop(connection, nullptr);
        return;
    }
    const NetHandler *handler = &connection->net->handler;
    connection->transport->on_socket_event(connection, events);
    connection_flush(connection);
    if (handler->on_socket_handled)
        handler->on_socket_handled(handler->context);
}

void connection_update_poll(Connection *connection) {
    if (connection->socket < 0 || connection->state == CONNECTION_CLOSED)
        return;
    // While lingering, reading the end of file again is what closes the connection.
    bool is_at_eof = connection->is_half_closed && connection->state != CONNECTION_LINGERING;
    int events = (connection->input_limiter.is_paused || is_at_eof ? 0 : UV_READABLE) |
                 (connection->transport->needs_writable_event(connection) ? UV_WRITABLE : 0);
    if (events != connection->poll_events)
        uv_poll_start(&connection->poll, events, on_socket_event);
    connection->poll_events = events;
}

Connection *connection_open(Net *net, const Transport *transport, void *transport_state, int socket,
                            const Peer *peer) {
    Connection *connection = NEW(Connection);
    *connection = (Connection){
        .net = net,
        .transport = transport,
        .transport_state = transport_state,
        .peer = *peer,
        .socket = socket,
        .open_handle_count = socket >= 0 ? 3 : 2,
        .poll.data = connection,
        .timer.data = connection,
        .input_limiter = {.start_time_ms = uv_now(net->loop), .resume_timer.data = connection},
    };
    DL_PREPEND(net->connections, connection);
    connection_limiter_add(net, peer->address);

    if (socket >= 0)
        uv_poll_init(net->loop, &connection->poll, socket);
    uv_timer_init(net->loop, &connection->timer);
    uv_timer_init(net->loop, &connection->input_limiter.resume_timer);
    unsigned timeout_ms = net->settings.handshake_timeout_ms ? net->settings.handshake_timeout_ms
                                                             : DEFAULT_HANDSHAKE_TIMEOUT_MS;
    uv_timer_start(&connection->timer, on_timeout, timeout_ms, 0);
    connection_update_poll(connection);

    connection->owner = net->handler.on_open(net->handler.context, connection, &connection->peer);
    if (!connection->owner)
        connection_begin_close(connection, false);
    return connection;
}

static bool is_same_terminal(const TerminalCapabilities *a, const TerminalCapabilities *b) {
    return a->columns == b->columns && a->rows == b->rows &&
           a->is_character_mode == b->is_character_mode &&
           a->supports_full_screen == b->supports_full_screen &&
           a->supports_utf8 == b->supports_utf8 && a->has_screen_reader == b->has_screen_reader &&
           a->palette == b->palette;
}

void connection_set_terminal(Connection *connection, TerminalCapabilities terminal) {
    if (!connection_is_live(connection) || is_same_terminal(&terminal, &connection->terminal))
        return;
    if (connection->state == CONNECTION_OPENING)
        uv_timer_stop(&connection->timer);
    connection->state = CONNECTION_OPEN;
    connection->terminal = terminal;
    connection->net->handler.on_terminal(connection->owner, &connection->terminal);
}

void connection_deliver_input(Connection *connection, const char *bytes, size_t length) {
    if (connection->state == CONNECTION_OPEN && length > 0)
        connection->net->handler.on_input(connection->owner, bytes, length);
}

void connection_set_resume_token(Connection *connection, const char *bytes, size_t length) {
    free(connection->resume_token);
    connection->resume_token = memcpy(NEW_ARRAY(char, length + 1), bytes, length);
}

void connection_write(Connection *connection, const char *bytes, size_t length) {
    if (!connection_is_live(connection))
        return;
    connection->net->statistics.bytes_sent += length;
    Buffer *backlog = &connection->backlog;
    size_t written = backlog->length ? 0 : connection->transport->write(connection, bytes, length);
    if (backlog->length + length - written > BACKLOG_HARD_LIMIT_BYTES) {
        connection_drop(connection, "output backlog exceeds 1 MiB");
        return;
    }
    buffer_append(backlog, bytes + written, length - written);
    connection->is_congested |= backlog->length > BACKLOG_SOFT_LIMIT_BYTES;
    connection_update_poll(connection);
}

static void shut_down_if_flushed(Connection *connection) {
    if (connection->state == CONNECTION_CLOSING && connection->backlog.length == 0) {
        connection->state = CONNECTION_LINGERING;
        connection->transport->shut_down(connection);
    }
    connection_update_poll(connection);
}

void connection_flush(Connection *connection) {
    Buffer *backlog = &connection->backlog;
    if (connection->state != CONNECTION_CLOSED && backlog->length > 0) {
        size_t written = connection->transport->write(connection, backlog->bytes, backlog->length);
        backlog->length -= written;
        if (written > 0)
            memmove(backlog->bytes, backlog->bytes + written, backlog->length);
    }
    if (connection->is_congested && backlog->length == 0) {
        connection->is_congested = false;
        buffer_free(backlog);
        if (connection->state == CONNECTION_OPEN)
            connection->net->handler.on_drain(connection->owner);
    }
    shut_down_if_flushed(connection);
}

void connection_begin_close(Connection *connection, bool should_reconnect) {
    if (!connection_is_live(connection))
        return;
    connection->state = CONNECTION_CLOSING;
    connection->should_reconnect = should_reconnect;
    uv_timer_start(&connection->timer, on_timeout, CLOSE_TIMEOUT_MS, 0);
    shut_down_if_flushed(connection);
}
