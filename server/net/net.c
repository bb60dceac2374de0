#include "net/net.h"

#include <signal.h>

#include "base/alloc.h"
#include "net/connection.h"
#include "net/connection_rejection.h"
#include "net/tls/certificate.h"

static const TransportFactory *const factories[TRANSPORT_COUNT] = {
    [TRANSPORT_TELNET] = &tcp_transport_factory,
#ifdef GLOAM_TLS
    [TRANSPORT_TLS] = &tls_transport_factory,
#endif
#ifdef GLOAM_WEB
    [TRANSPORT_WEB] = &web_transport_factory,
#endif
#ifdef GLOAM_SSH
    [TRANSPORT_SSH] = &ssh_transport_factory,
#endif
};

static const char *const transport_names[TRANSPORT_COUNT] = {"telnet", "TLS", "web", "SSH"};

bool net_has_transport(TransportType type) {
    return factories[type] != nullptr;
}

const char *net_get_transport_name(TransportType type) {
    return transport_names[type];
}

static bool open_transport(Net *net, TransportType type, Buffer *error) {
    if (!factories[type]) {
        buffer_format(error, "this gloamd was built without %s", transport_names[type]);
        return false;
    }
    if (!net->listeners[type])
        net->listeners[type] = listener_open(net, type, net->settings.endpoints[type], error);
    return net->listeners[type] && (!factories[type]->open || factories[type]->open(net, error));
}

Net *net_start(uv_loop_t *loop, const NetSettings *settings, const NetHandler *handler,
               Buffer *error) {
    signal(SIGPIPE, SIG_IGN);
    Net *net = NEW(Net);
    net->loop = loop;
    net->on_accept = net_accept_socket;
    net->log.start_time_ms = uv_now(loop);
    net->settings = *settings;
    net->handler = *handler;
    net->start_time = time(nullptr);

    // Before any bind(), so that a port which one transport releases is free for another.
    if (settings->inherited_listeners)
        listener_adopt_inherited(net, settings->inherited_listeners);
    bool succeeded = net_load_certificate(settings, &net->certificate, error);
    for (TransportType type = 0; succeeded && type < TRANSPORT_COUNT; type++)
        succeeded = !settings->endpoints[type] || open_transport(net, type, error);
    if (succeeded)
        return net;
    net_stop(net);
    return nullptr;
}

NetStatistics net_get_statistics(const Net *net) {
    return net->statistics;
}

bool net_load_certificate(const NetSettings *settings, Certificate **certificate, Buffer *error) {
    *certificate = nullptr;
    if (!settings->tls_certificate_path && !settings->tls_key_path)
        return true;
#ifdef GLOAM_TLS
    *certificate = certificate_load(settings->tls_certificate_path, settings->tls_key_path, error);
#else
    buffer_append_text(error, "cannot use --tls-cert: this gloamd was built without TLS");
#endif
    return *certificate != nullptr;
}

void net_set_certificate(Net *net, Certificate *certificate) {
#ifdef GLOAM_TLS
    certificate_free(net ? net->certificate : certificate);
#endif
    if (net)
        net->certificate = certificate;
}

void net_accept_socket(Net *net, int socket, Peer peer) {
    const TransportFactory *factory = factories[peer.transport_type];
    if (factory->is_proxy && factory->is_proxy(net, peer.address))
        *peer.address = '\0';
    const char *reason = connection_limiter_check(net, peer.address);
    if (reason)
        rejection_send(net, socket, peer.transport_type, reason);
    else
        factory->accept(net, socket, &peer);
}

static void free_net(Net *net) {
    for (TransportType type = 0; type < TRANSPORT_COUNT; type++)
        if (factories[type] && factories[type]->close)
            factories[type]->close(net);
    net_set_certificate(net, nullptr);
    connection_limiter_free(net);
    rejection_close_all(net);
    buffer_free(&net->write_batch.bytes);
    buffer_free(&net->encode_buffer);
    buffer_free(&net->compress_buffer);
    free(net);
}

void net_stop(Net *net) {
    net->is_stopping = true;
    net->on_last_connection_freed = free_net;
    for (TransportType type = 0; type < TRANSPORT_COUNT; type++) {
        listener_close(net->listeners[type]);
        net->listeners[type] = nullptr;
    }
    for (Connection *connection = net->connections; connection; connection = connection->next)
        net_close(connection, true);
    if (!net->connections)
        free_net(net);
}
