#include "net/listener.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <netinet/tcp.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "net/address.h"
#include "net/net_internal.h"
#include "net/net_log.h"

// If a host name resolves to more addresses, the rest are ignored.
static constexpr int MAX_SOCKETS = 4;
// Further connections wait for the next loop iteration, so that players are served in between.
static constexpr int MAX_ACCEPTS_PER_ITERATION = 16;
// How long accepting pauses when descriptors or memory run out.
static constexpr uint64_t ACCEPT_RETRY_DELAY_MS = 100;

typedef struct {
    uv_poll_t poll; // first, so that a pointer to it converts to the ListeningSocket
    int socket;
    Address address;
} ListeningSocket;

struct Listener {
    Net *net; // null once closed
    TransportType transport_type;
    ListeningSocket sockets[MAX_SOCKETS];
    int socket_count, open_handle_count;
    bool is_handed_off;
    uv_timer_t retry_timer;
    Buffer endpoint;
};

// One listening socket in the restart handoff.
typedef struct {
    TransportType transport_type;
    int socket;
    const char *endpoint; // as configured, before name resolution
} ListenerRecord;

static constexpr int TAG_LISTENER = 1;

static void set_socket_option(int socket, int level, int name, int value) {
    setsockopt(socket, level, name, &value, sizeof value);
}

static void configure_socket(int socket) {
    set_socket_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
    // Without this, the kernel would queue megabytes of stale frames for a slow reader.
    set_socket_option(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, 16 * 1024);
    // Detects an unreachable peer within two minutes.
    set_socket_option(socket, SOL_SOCKET, SO_KEEPALIVE, 1);
    set_socket_option(socket, IPPROTO_TCP, TCP_KEEPIDLE, 60);
    set_socket_option(socket, IPPROTO_TCP, TCP_KEEPINTVL, 15);
    set_socket_option(socket, IPPROTO_TCP, TCP_KEEPCNT, 4);
}

static void on_acceptable(uv_poll_t *poll, int status, int events);

static void start_polling(uv_timer_t *retry_timer) {
    Listener *listener = retry_timer->data;
    for (int i = 0; i < listener->socket_count; i++)
        uv_poll_start(&listener->sockets[i].poll, UV_READABLE, on_acceptable);
}

static void on_acceptable(uv_poll_t *poll, int, int) {
    Listener *listener = poll->data;
    const ListeningSocket *listening = (ListeningSocket *)poll;
    for (int i = 0; i < MAX_ACCEPTS_PER_ITERATION && listener->net; i++) {
        Address peer_address = {};
        socklen_t size = sizeof peer_address;
        int socket =
            accept4(listening->socket, &peer_address.any, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (socket < 0) {
            if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM) {
                net_log(listener->net, "accept() failed, retrying shortly: %s", strerror(errno));
                uv_poll_stop(poll);
                uv_timer_start(&listener->retry_timer, start_polling, ACCEPT_RETRY_DELAY_MS, 0);
            }
            return;
        }
        configure_socket(socket);
        Peer peer = {.transport_type = listener->transport_type,
                     .is_secure_transport = listener->transport_type != TRANSPORT_TELNET};
        address_format(&peer_address, peer.address);
        listener->net->on_accept(listener->net, socket, peer);
    }
}

static void adopt_socket(Listener *listener, int socket, Address address) {
    ListeningSocket *listening = &listener->sockets[listener->socket_count++];
    *listening = (ListeningSocket){.poll.data = listener, .socket = socket, .address = address};
    uv_poll_init(listener->net->loop, &listening->poll, socket);
    listener->open_handle_count++;
}

// Returns 0 or an errno value. All of a listener's sockets use the port of its first.
static int add_socket(Listener *listener, Address address) {
    for (int i = 0; i < listener->socket_count; i++)
        if (address_is_same_host(&address, &listener->sockets[i].address))
            return 0;
    if (listener->socket_count > 0)
        *address_get_port_field(&address) = *address_get_port_field(&listener->sockets[0].address);

    int fd = address_listen(&address);
    if (fd < 0)
        return errno;
    adopt_socket(listener, fd, address);
    return 0;
}

// Returns null on success, or an error message.
static const char *add_sockets(Listener *listener, const char *endpoint) {
    Address addresses[MAX_SOCKETS];
    const char *error_message = nullptr;
    int count = address_resolve(endpoint, addresses, MAX_SOCKETS, &error_message);
    for (int i = 0; i < count; i++) {
        int error_number = add_socket(listener, addresses[i]);
        if (error_number == EADDRINUSE)
            return "the port is already in use";
        if (error_number)
            error_message = strerror(error_number);
        // On a machine without IPv6, the remaining addresses are sufficient.
        if (error_number && error_number != EAFNOSUPPORT && error_number != EADDRNOTAVAIL)
            return error_message;
    }
    return listener->socket_count > 0 ? nullptr : error_message;
}

static Listener *create_listener(Net *net, TransportType transport_type) {
    Listener *listener = NEW(Listener);
    *listener = (Listener){.net = net,
                           .transport_type = transport_type,
                           .retry_timer.data = listener,
                           .open_handle_count = 1};
    uv_timer_init(net->loop, &listener->retry_timer);
    return listener;
}

static Listener *start_listener(Listener *listener) {
    address_format_with_port(&listener->sockets[0].address, &listener->endpoint);
    start_polling(&listener->retry_timer);
    return listener;
}

Listener *listener_open(Net *net, TransportType transport_type, const char *endpoint,
                        Buffer *error) {
    Listener *listener = create_listener(net, transport_type);
    const char *error_message = add_sockets(listener, endpoint);
    if (!error_message)
        return start_listener(listener);
    buffer_format(error, "cannot listen on %s: %s", endpoint, error_message);
    listener_close(listener);
    return nullptr;
}

static void serialize_listener(TaggedRecord *record, ListenerRecord *listener) {
    RECORD_SERIALIZE_ENUM(record, 1, &listener->transport_type, TRANSPORT_COUNT);
    record_serialize_int(record, 2, &listener->socket, 0, INT_MAX);
    listener->endpoint = record_serialize_text(record, 3, listener->endpoint);
}

void net_serialize_listener(TaggedRecord *listeners, TransportType transport_type,
                            const char *endpoint, int socket) {
    ListenerRecord listener = {transport_type, socket, endpoint};
    RECORD_SERIALIZE_NESTED(listeners, TAG_LISTENER, serialize_listener, &listener);
}

static void hand_off_listener(Listener *listener, TaggedRecord *listeners) {
    for (int i = 0; listener && i < listener->socket_count; i++) {
        listener->is_handed_off = true;
        fcntl(listener->sockets[i].socket, F_SETFD, 0);
        net_serialize_listener(listeners, listener->transport_type,
                               listener->net->settings.endpoints[listener->transport_type],
                               listener->sockets[i].socket);
    }
    listener_close(listener);
}

void net_hand_off_listeners(Net *net, Buffer *listeners) {
    TaggedRecord record = record_open_writer(listeners);
    for (TransportType transport_type = 0; transport_type < TRANSPORT_COUNT; transport_type++) {
        hand_off_listener(net->listeners[transport_type], &record);
        net->listeners[transport_type] = nullptr;
    }
    record_finish(&record);
}

static void adopt_inherited_socket(Net *net, TransportType transport_type, int socket) {
    Address address = {};
    getsockname(socket, &address.any, &(socklen_t){sizeof address});
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    if (!net->listeners[transport_type])
        net->listeners[transport_type] = create_listener(net, transport_type);
    adopt_socket(net->listeners[transport_type], socket, address);
}

void listener_adopt_inherited(Net *net, Buffer *listeners) {
    TaggedRecord record = record_open_buffer_reader(listeners);
    for (; record_enter(&record, TAG_LISTENER, false); record_leave(&record)) {
        ListenerRecord inherited = {};
        serialize_listener(&record, &inherited);
        const char *configured = inherited.transport_type < TRANSPORT_COUNT
                                     ? net->settings.endpoints[inherited.transport_type]
                                     : nullptr;
        if (configured && strcmp(inherited.endpoint, configured) == 0)
            adopt_inherited_socket(net, inherited.transport_type, inherited.socket);
        else
            close(inherited.socket);
    }
    record_finish(&record);
    for (TransportType transport_type = 0; transport_type < TRANSPORT_COUNT; transport_type++)
        if (net->listeners[transport_type])
            start_listener(net->listeners[transport_type]);
}

const char *net_get_endpoint(const Net *net, TransportType transport_type) {
    return net->listeners[transport_type] ? net->listeners[transport_type]->endpoint.bytes
                                          : nullptr;
}

bool listener_is_loopback(const Listener *listener) {
    for (int i = 0; i < listener->socket_count; i++)
        if (!address_is_loopback(&listener->sockets[i].address))
            return false;
    return true;
}

static void on_handle_closed(uv_handle_t *handle) {
    Listener *listener = handle->data;
    if (--listener->open_handle_count > 0)
        return;
    buffer_free(&listener->endpoint);
    free(listener);
}

void listener_close(Listener *listener) {
    if (!listener)
        return;
    listener->net = nullptr;
    for (int i = 0; i < listener->socket_count; i++) {
        uv_close((uv_handle_t *)&listener->sockets[i].poll, on_handle_closed);
        if (!listener->is_handed_off)
            close(listener->sockets[i].socket);
    }
    uv_close((uv_handle_t *)&listener->retry_timer, on_handle_closed);
}
