// The transport for telnet over unencrypted TCP.
#include <errno.h>
#include <unistd.h>

#include "net/connection.h"
#include "net/end_of_input.h"
#include "net/telnet/telnet_server.h"

static constexpr size_t MAX_READ_BYTES = 4096;

static bool is_transient_error(void) {
    return errno == EAGAIN || errno == EINTR;
}

static void on_socket_event(Connection *connection, int events) {
    if (!(events & UV_READABLE))
        return;
    char *read_buffer = connection->net->read_buffer;
    ssize_t length = recv(connection->socket, read_buffer, MAX_READ_BYTES, 0);
    if (length == 0)
        end_of_input_handle_eof(connection);
    else if (length < 0 && !is_transient_error())
        connection_drop(connection, nullptr);
    else if (length > 0 && input_limiter_record_read(connection, (size_t)length))
        telnet_server_receive(connection->telnet, read_buffer, (size_t)length);
}

static size_t write_bytes(Connection *connection, const char *bytes, size_t length) {
    ssize_t written = send(connection->socket, bytes, length, 0);
    if (written < 0 && !is_transient_error())
        connection_drop(connection, nullptr);
    return written < 0 ? 0 : (size_t)written;
}

static bool needs_writable_event(const Connection *connection) {
    return connection->backlog.length > 0;
}

static void shut_down(Connection *connection) {
    shutdown(connection->socket, SHUT_WR);
}

static void release_state(Connection *connection) {
    if (!connection->is_handed_off)
        close(connection->socket);
}

const Transport tcp_transport = {.on_socket_event = on_socket_event,
                                 .write = write_bytes,
                                 .needs_writable_event = needs_writable_event,
                                 .shut_down = shut_down,
                                 .release = release_state};

static void accept_socket(Net *net, int socket, const Peer *peer) {
    telnet_server_start(connection_open(net, &tcp_transport, nullptr, socket, peer));
}

const TransportFactory tcp_transport_factory = {.accept = accept_socket};
