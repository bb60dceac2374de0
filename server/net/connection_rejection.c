#include "net/connection_rejection.h"

#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "net/net_internal.h"

static constexpr uint64_t LINGER_TIMEOUT_MS = 1000;

// Closing a socket before the client's first bytes arrive would reset the connection and discard
// the rejection message, so rejected sockets stay open in this ring for a while.
typedef struct LingeringSockets {
    uv_timer_t timer;
    int sockets[REJECTION_MAX_LINGERING_SOCKETS];
    int count; // exceeds the capacity once the ring has wrapped
} LingeringSockets;

static void append_uint32(Buffer *out, size_t value) {
    uint32_t big_endian = htonl((uint32_t)value);
    buffer_append(out, &big_endian, sizeof big_endian);
}

// RFC 4253, sections 6 and 11.1. Nothing is encrypted before the key exchange.
static void append_ssh_disconnect(Buffer *out, const char *reason) {
    constexpr int MSG_DISCONNECT = 1;
    constexpr size_t DISCONNECT_BY_APPLICATION = 11;
    constexpr size_t FIXED_FIELD_BYTES = 14;
    constexpr size_t BLOCK_BYTES = 8;
    static const char zeros[2 * BLOCK_BYTES];
    size_t length = FIXED_FIELD_BYTES + strlen(reason);
    size_t padding = 2 * BLOCK_BYTES - (sizeof(uint32_t) + length) % BLOCK_BYTES;
    buffer_append_text(out, "SSH-2.0-gloam\r\n");
    append_uint32(out, length + padding);
    buffer_append_byte(out, (int)padding);
    buffer_append_byte(out, MSG_DISCONNECT);
    append_uint32(out, DISCONNECT_BY_APPLICATION);
    append_uint32(out, strlen(reason));
    buffer_append_text(out, reason);
    append_uint32(out, 0); // no language tag
    buffer_append(out, zeros, padding);
}

static void append_rejection(const Net *net, TransportType transport_type, const char *reason,
                             Buffer *out) {
    static const char tls_access_denied_alert[] = {21, 3, 3, 0, 2, 2, 49};
    if (transport_type == TRANSPORT_TELNET)
        buffer_format(out, "%s\r\n", reason);
    else if (transport_type == TRANSPORT_SSH)
        append_ssh_disconnect(out, reason);
    else if (transport_type == TRANSPORT_TLS || net->certificate)
        buffer_append(out, tls_access_denied_alert, sizeof tls_access_denied_alert);
    else
        buffer_format(out,
                      "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n"
                      "Content-Type: text/plain; charset=utf-8\r\n"
                      "X-Content-Type-Options: nosniff\r\nContent-Length: %zu\r\n\r\n%s\n",
                      strlen(reason) + 1, reason);
}

static void close_lingering_sockets(uv_timer_t *timer) {
    LingeringSockets *ring = timer->data;
    for (int i = 0; i < ring->count && i < REJECTION_MAX_LINGERING_SOCKETS; i++)
        close(ring->sockets[i]);
    ring->count = 0;
}

static void add_lingering_socket(Net *net, int socket) {
    LingeringSockets *ring = net->lingering_sockets;
    if (!ring) {
        ring = net->lingering_sockets = NEW(LingeringSockets);
        ring->timer.data = ring;
        uv_timer_init(net->loop, &ring->timer);
    }
    if (ring->count == 2 * REJECTION_MAX_LINGERING_SOCKETS)
        ring->count = REJECTION_MAX_LINGERING_SOCKETS;
    int *slot = &ring->sockets[ring->count % REJECTION_MAX_LINGERING_SOCKETS];
    if (ring->count++ >= REJECTION_MAX_LINGERING_SOCKETS)
        close(*slot);
    *slot = socket;
    uv_timer_start(&ring->timer, close_lingering_sockets, LINGER_TIMEOUT_MS, 0);
}

void rejection_send(Net *net, int socket, TransportType transport_type, const char *reason) {
    Buffer message = {};
    append_rejection(net, transport_type, reason, &message);
    send(socket, message.bytes, message.length, 0);
    buffer_free(&message);
    shutdown(socket, SHUT_WR);
    add_lingering_socket(net, socket);
}

static void on_timer_closed(uv_handle_t *timer) {
    free(timer->data);
}

void rejection_close_all(Net *net) {
    if (!net->lingering_sockets)
        return;
    close_lingering_sockets(&net->lingering_sockets->timer);
    uv_close((uv_handle_t *)&net->lingering_sockets->timer, on_timer_closed);
}
