// The transport for telnet over TLS.
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <unistd.h>

#include "net/connection.h"
#include "net/end_of_input.h"
#include "net/telnet/telnet_server.h"
#include "net/tls/certificate.h"

// Returns true if `result` is success. Drops `connection` unless the call only has to be retried.
static bool check_result(Connection *connection, int result) {
    if (result == 1)
        return true;
    int error = SSL_get_error(connection->transport_state, result);
    if (error != SSL_ERROR_WANT_READ && error != SSL_ERROR_WANT_WRITE)
        connection_drop(connection, error == SSL_ERROR_SSL
                                        ? ERR_reason_error_string(ERR_peek_error())
                                        : nullptr);
    return false;
}

static void on_socket_event(Connection *connection, int) {
    SSL *ssl = connection->transport_state;
    // SSL_get_error() reads the thread's error queue, which other connections and libraries share.
    ERR_clear_error();
    if (!connection->telnet && connection_is_live(connection)) {
        if (check_result(connection, SSL_do_handshake(ssl)))
            telnet_server_start(connection);
        return;
    }
    char *read_buffer = connection->net->read_buffer;
    size_t length = 0;
    int result = SSL_read_ex(ssl, read_buffer, READ_BUFFER_SIZE, &length);
    if (SSL_get_error(ssl, result) == SSL_ERROR_ZERO_RETURN)
        end_of_input_handle_eof(connection);
    else if (check_result(connection, result) && input_limiter_record_read(connection, length))
        telnet_server_receive(connection->telnet, read_buffer, length);
}

static size_t write_bytes(Connection *connection, const char *bytes, size_t length) {
    SSL *ssl = connection->transport_state;
    size_t written = 0;
    ERR_clear_error();
    if (!SSL_is_init_finished(ssl) ||
        !check_result(connection, SSL_write_ex(ssl, bytes, length, &written)))
        return 0;
    return written;
}

static bool needs_writable_event(const Connection *connection) {
    const SSL *ssl = connection->transport_state;
    return SSL_want_write(ssl) || (connection->backlog.length > 0 && SSL_is_init_finished(ssl));
}

static void shut_down(Connection *connection) {
    SSL_shutdown(connection->transport_state);
    shutdown(connection->socket, SHUT_WR);
}

static void release_state(Connection *connection) {
    SSL_free(connection->transport_state);
    close(connection->socket);
}

static bool open_transport(Net *net, Buffer *error) {
    if (!net->certificate) {
        buffer_append_text(error, "--tls requires --tls-cert and --tls-key");
        return false;
    }
    net->tls_context = SSL_CTX_new(TLS_server_method());
    certificate_configure_context(net, net->tls_context);
    SSL_CTX_set_options(net->tls_context, SSL_OP_IGNORE_UNEXPECTED_EOF);
    // Reads one record per loop iteration, even if the record contains no application data.
    SSL_CTX_clear_mode(net->tls_context, SSL_MODE_AUTO_RETRY);
    SSL_CTX_set_mode(net->tls_context, SSL_MODE_ENABLE_PARTIAL_WRITE |
                                           SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER |
                                           SSL_MODE_RELEASE_BUFFERS);
    return true;
}

static void accept_socket(Net *net, int socket, const Peer *peer) {
    static const Transport transport = {.on_socket_event = on_socket_event,
                                        .write = write_bytes,
                                        .needs_writable_event = needs_writable_event,
                                        .shut_down = shut_down,
                                        .release = release_state};
    SSL *ssl = SSL_new(net->tls_context);
    SSL_set_fd(ssl, socket);
    SSL_set_accept_state(ssl);
    connection_open(net, &transport, ssl, socket, peer);
}

static void close_transport(Net *net) {
    SSL_CTX_free(net->tls_context);
}

const TransportFactory tls_transport_factory = {
    .open = open_transport, .accept = accept_socket, .close = close_transport};
