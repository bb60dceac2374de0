// The web transport: runs libwebsockets on the event loop, with sockets that the Listener accepts.
#include <libwebsockets.h>
#include <sys/resource.h>

#include "base/alloc.h"
#include "net/connection_rejection.h"
#include "net/net_internal.h"
#include "net/tls/certificate.h"
#include "net/web/static_files.h"
#include "net/web/upgrade_policy.h"
#include "net/web/websocket.h"

static constexpr unsigned short MAX_REQUEST_HEADER_BYTES = 8192;
static constexpr size_t MAX_READ_BYTES = 4096;

// The maximum size of libwebsockets' descriptor table: Linux's default fs.nr_open.
static constexpr rlim_t MAX_DESCRIPTOR_COUNT = 1 << 20;

typedef struct HttpServer {
    Net *net; // null after the Net is freed
    struct lws_context *context;
    struct lws_vhost *vhost;
    void *loops[1];
    uv_timer_t teardown_timer;
    int teardown_iteration;
    int descriptor_count; // the size of the table that libwebsockets indexes by descriptor
    bool is_loopback_only;
} HttpServer;

// Allocated by libwebsockets for each client.
typedef struct {
    FileTransfer transfer;
    Peer peer;
} HttpClientState;

static const char *get_header(struct lws *client, enum lws_token_indexes name, Buffer *text) {
    int size = lws_hdr_total_length(client, name) + 1;
    char *buffer = buffer_reserve(text, (size_t)size);
    return lws_hdr_copy(client, buffer, size, name) > 0 ? buffer : "";
}

static bool is_serving(const HttpServer *server) {
    return server->net && !server->net->is_stopping;
}

// Fills `*peer`, and returns true if the request may be upgraded to a WebSocket.
static bool authorize_upgrade(const HttpServer *server, struct lws *client, Peer *peer) {
    Buffer origin = {};
    Buffer host = {};
    Buffer forwarded_for = {};
    UpgradeRequest upgrade = {
        .origin = get_header(client, WSI_TOKEN_ORIGIN, &origin),
        .host = get_header(client, WSI_TOKEN_HOST, &host),
        .forwarded_for = get_header(client, WSI_TOKEN_X_FORWARDED_FOR, &forwarded_for),
        .is_loopback_only = server->is_loopback_only,
    };
    socklen_t size = sizeof upgrade.peer_address;
    bool succeeded = getpeername(lws_get_socket_fd(client), &upgrade.peer_address.any, &size) == 0;
    *peer = upgrade_policy_get_peer(&server->net->settings, &upgrade);
    if (!upgrade_policy_is_origin_allowed(&server->net->settings, &upgrade)) {
        net_log(server->net, "refused %s: Origin %s is not allowed for Host %s", peer->address,
                upgrade.origin, upgrade.host);
        succeeded = false;
    }
    buffer_free(&origin);
    buffer_free(&host);
    buffer_free(&forwarded_for);
    return succeeded;
}

// Returns 0 to let libwebsockets continue with the request, or -1 to close the connection.
static int confirm_upgrade(const HttpServer *server, struct lws *client, char *protocol) {
    if (strcasecmp(protocol, "h2c") == 0) {
        // RFC 9110, section 7.8, lets a server ignore an upgrade. libwebsockets has no return value
        // for that, but compares `protocol` again and serves HTTP/1.1 if nothing matches.
        *protocol = '\0';
        return 0;
    }
    if (is_serving(server) && strcasecmp(protocol, "websocket") == 0 &&
        authorize_upgrade(server, client, &(Peer){}))
        return 0;
    return static_files_send_error(client, HTTP_STATUS_FORBIDDEN);
}

static int on_event(struct lws *client, enum lws_callback_reasons reason, void *user, void *in,
                    size_t length) {
    const HttpServer *server = lws_context_user(lws_get_context(client));
    HttpClientState *state = user;
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return static_files_handle_request(client, &state->transfer, in);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return static_files_send_chunk(client, state ? &state->transfer : nullptr);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return confirm_upgrade(server, client, in);
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION:
        return is_serving(server) && authorize_upgrade(server, client, &state->peer) ? 0 : -1;
    case LWS_CALLBACK_ESTABLISHED:
        websocket_open(server->net, client, &state->peer);
        return 0;
    case LWS_CALLBACK_RECEIVE:
        websocket_receive(client, in, length);
        return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return websocket_handle_writable(client);
    case LWS_CALLBACK_TIMER:
        return websocket_send_close(client);
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY:
        websocket_handle_close(server->net, client);
        return 0;
#ifdef GLOAM_TLS
    case LWS_CALLBACK_OPENSSL_LOAD_EXTRA_SERVER_VERIFY_CERTS:
        certificate_configure_context(server->net, user);
        return 0;
#endif
    default:
        return 0;
    }
}

// libwebsockets sizes its descriptor table from the soft RLIMIT_NOFILE, but falls back to 2,560
// entries if that exceeds ten million. So the limit is clamped for the duration of the call.
static void create_context(HttpServer *server, const struct lws_context_creation_info *info) {
    struct rlimit original;
    getrlimit(RLIMIT_NOFILE, &original);
    struct rlimit clamped = original;
    if (clamped.rlim_cur > MAX_DESCRIPTOR_COUNT)
        clamped.rlim_cur = MAX_DESCRIPTOR_COUNT;
    setrlimit(RLIMIT_NOFILE, &clamped);
    server->context = lws_create_context(info);
    setrlimit(RLIMIT_NOFILE, &original);
    server->descriptor_count = (int)clamped.rlim_cur;
}

static bool open_transport(Net *net, Buffer *error) {
    static const struct lws_protocols protocols[] = {
        {.name = "gloam",
         .callback = on_event,
         .per_session_data_size = sizeof(HttpClientState),
         .rx_buffer_size = MAX_READ_BYTES},
        {},
    };
    // Pings more often than the 60-second idle timeout that reverse proxies commonly have.
    static const lws_retry_bo_t ping_policy = {.secs_since_valid_ping = 45,
                                               .secs_since_valid_hangup = 120};
    if (!upgrade_policy_validate_settings(&net->settings, error))
        return false;

    HttpServer *server = net->http_server = NEW(HttpServer);
    *server = (HttpServer){.net = net,
                           .loops = {net->loop},
                           .teardown_timer.data = server,
                           .is_loopback_only = listener_is_loopback(net->listeners[TRANSPORT_WEB])};
    uv_timer_init(net->loop, &server->teardown_timer);
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS,
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .foreign_loops = server->loops,
        .pcontext = &server->context,
        .user = server,
        .uid = -1,
        .gid = -1,
        .alpn = "http/1.1",
        .max_http_header_data = MAX_REQUEST_HEADER_BYTES,
        .retry_and_idle_policy = &ping_policy,
    };
    if (net->certificate)
        info.options |=
            LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT | LWS_SERVER_OPTION_CREATE_VHOST_SSL_CTX;
    lws_set_log_level(0, nullptr);
    create_context(server, &info);
    server->vhost = server->context ? lws_create_vhost(server->context, &info) : nullptr;
    if (!server->vhost)
        buffer_append_text(error, "cannot start libwebsockets; is its libuv plugin installed?");
    return server->vhost != nullptr;
}

static bool is_proxy(const Net *net, const char *text) {
    Address address;
    return address_parse(text, strlen(text), &address) &&
           upgrade_policy_is_trusted_proxy(&net->settings, &address);
}

static void accept_socket(Net *net, int socket, const Peer *peer) {
    // libwebsockets corrupts memory when it fails to adopt a descriptor outside its table.
    if (socket >= net->http_server->descriptor_count) {
        net->statistics.rejection_count++;
        net_log(net, "refused a web connection: descriptor %d exceeds the limit of %d at startup",
                socket, net->http_server->descriptor_count);
        rejection_send(net, socket, TRANSPORT_WEB, SERVER_FULL_MESSAGE);
        return;
    }
    struct lws *client = lws_adopt_socket_vhost(net->http_server->vhost, socket);
    if (client)
        websocket_register_client(net, client, peer->address);
}

static void free_server(uv_handle_t *timer) {
    free(timer->data);
}

// After the first lws_context_destroy(), libwebsockets closes its sockets in one loop iteration and
// its timers in the next, without a callback. Only then may a second call free and unload it.
static void on_teardown_timer(uv_timer_t *timer) {
    constexpr int LAST_ITERATION = 3;
    HttpServer *server = timer->data;
    if (server->teardown_iteration == 0 || server->teardown_iteration == LAST_ITERATION)
        lws_context_destroy(server->context);
    if (server->teardown_iteration++ == LAST_ITERATION)
        uv_close((uv_handle_t *)timer, free_server);
}

static void close_transport(Net *net) {
    if (!net->http_server)
        return;
    net->http_server->net = nullptr;
    uv_timer_start(&net->http_server->teardown_timer, on_teardown_timer, 1, 1);
}

const TransportFactory web_transport_factory = {.open = open_transport,
                                                .accept = accept_socket,
                                                .close = close_transport,
                                                .is_proxy = is_proxy};
