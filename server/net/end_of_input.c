#include "net/end_of_input.h"

#include "net/connection.h"
#include "net/telnet/telnet_server.h"

static constexpr uint64_t END_OF_INPUT_TIMEOUT_MS = 60'000;

static void on_timeout(uv_timer_t *timer) {
    net_close(timer->data, false);
}

void end_of_input_notify(Connection *connection) {
    if (connection->state != CONNECTION_OPEN || connection->has_input_ended)
        return;
    connection->has_input_ended = true;
    uv_timer_start(&connection->timer, on_timeout, END_OF_INPUT_TIMEOUT_MS, 0);
    const NetHandler *handler = &connection->net->handler;
    if (handler->on_input_end)
        handler->on_input_end(connection->owner);
    else
        net_close(connection, false);
}

void end_of_input_handle_eof(Connection *connection) {
    if (connection->telnet && connection_is_live(connection) && !connection->is_half_closed)
        telnet_server_stop_waiting(connection->telnet);
    // Only scripts half-close, and they use line mode. In character mode, EOF is a disconnect.
    if (connection->state == CONNECTION_LINGERING || connection->terminal.is_character_mode ||
        !connection->telnet) {
        connection_drop(connection, nullptr);
        return;
    }
    connection->is_half_closed = true;
    end_of_input_notify(connection);
}
