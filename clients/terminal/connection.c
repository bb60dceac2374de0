#include "connection.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#ifdef GLOAM_TLS
#include <openssl/err.h>
#include <openssl/ssl.h>
#endif

static constexpr int SOCKET_TIMEOUT_SECONDS = 10;
static constexpr int ACK_TIMEOUT_MS = 30'000;

static int connect_to_address(const struct addrinfo *address) {
    int fd = socket(address->ai_family, SOCK_STREAM, 0);
    if (fd < 0)
        return -1;
    struct timeval timeout = {.tv_sec = SOCKET_TIMEOUT_SECONDS};
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    // Unacknowledged keys end the connection, so that the client reconnects.
    setsockopt(fd, IPPROTO_TCP, TCP_USER_TIMEOUT, &(int){ACK_TIMEOUT_MS}, sizeof(int));
    if (connect(fd, address->ai_addr, address->ai_addrlen) == 0)
        return fd;
    int error = errno == EINPROGRESS ? ETIMEDOUT : errno;
    close(fd);
    errno = error;
    return -1;
}

static int connect_to_host(const Destination *destination, Buffer *error) {
    struct addrinfo *list = nullptr;
    int status = getaddrinfo(destination->host, destination->port,
                             &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &list);
    if (status) {
        buffer_append_text(error, gai_strerror(status));
        return -1;
    }
    int fd = -1;
    for (const struct addrinfo *address = list; address && fd < 0; address = address->ai_next)
        fd = connect_to_address(address);
    if (fd < 0)
        buffer_append_text(error, strerror(errno));
    freeaddrinfo(list);
    return fd;
}

#ifdef GLOAM_TLS
static ConnectResult start_tls(ServerConnection *connection, const Destination *destination,
                               Buffer *error) {
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, nullptr);
    // With it, a read would block after a record that contains no application data.
    SSL_CTX_clear_mode(context, SSL_MODE_AUTO_RETRY);
    int load_result = destination->ca_path ? SSL_CTX_load_verify_file(context, destination->ca_path)
                                           : SSL_CTX_set_default_verify_paths(context);
    SSL *ssl = connection->ssl = SSL_new(context);
    SSL_CTX_free(context);
    if (load_result != 1) {
        buffer_format(error, "cannot read certificates from %s",
                      destination->ca_path ? destination->ca_path : "the system trust store");
        return CONNECT_UNTRUSTED;
    }

    // A host name is verified and sent as SNI. An IP address may only be verified.
    if (!X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl), destination->host) &&
        !(SSL_set1_host(ssl, destination->host) &&
          SSL_set_tlsext_host_name(ssl, destination->host))) {
        buffer_format(error, "'%s' is not a valid TLS host name", destination->host);
        return CONNECT_UNTRUSTED;
    }
    SSL_set_fd(ssl, connection->socket);
    ERR_clear_error();
    if (SSL_connect(ssl) == 1)
        return CONNECT_OK;
    long verify_result = SSL_get_verify_result(ssl);
    if (verify_result == X509_V_OK) {
        buffer_append_text(error, "TLS handshake failed");
        return CONNECT_UNREACHABLE;
    }
    buffer_format(error, "certificate verification failed: %s",
                  X509_verify_cert_error_string(verify_result));
    return CONNECT_UNTRUSTED;
}
#else
static ConnectResult start_tls(ServerConnection *, const Destination *, Buffer *error) {
    buffer_append_text(error, "this gloam was built without TLS");
    return CONNECT_UNTRUSTED;
}
#endif

ConnectResult connection_connect(ServerConnection *connection, const Destination *destination,
                                 Buffer *error) {
    *connection = (ServerConnection){.socket = connect_to_host(destination, error)};
    if (connection->socket < 0)
        return CONNECT_UNREACHABLE;
    ConnectResult result =
        destination->uses_tls ? start_tls(connection, destination, error) : CONNECT_OK;
    if (result != CONNECT_OK)
        connection_close(connection);
    return result;
}

ssize_t connection_receive(ServerConnection *connection, char bytes[CONNECTION_READ_SIZE]) {
#ifdef GLOAM_TLS
    if (connection->ssl) {
        int length = SSL_read(connection->ssl, bytes, CONNECTION_READ_SIZE);
        if (length > 0)
            return length;
        return SSL_get_error(connection->ssl, length) == SSL_ERROR_WANT_READ ? 0 : -1;
    }
#endif
    ssize_t length = read(connection->socket, bytes, CONNECTION_READ_SIZE);
    return length > 0 ? length : -1;
}

bool connection_send(ServerConnection *connection, const char *bytes, size_t length) {
    if (length == 0)
        return true;
#ifdef GLOAM_TLS
    if (connection->ssl)
        return SSL_write(connection->ssl, bytes, (int)length) > 0;
#endif
    return write(connection->socket, bytes, length) == (ssize_t)length;
}

void connection_close(ServerConnection *connection) {
#ifdef GLOAM_TLS
    SSL_free(connection->ssl);
#endif
    close(connection->socket);
}
