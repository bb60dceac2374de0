// An echo server on all four transports, for tests that need exact or bulk output.
//
//     net_echo CERTIFICATE KEY SSH_KEY PROXIES ORIGINS HANDSHAKE_MS
//
// An empty CERTIFICATE disables TLS. Prints the bound addresses on one line, then one line per
// event. Echoes its input, except for these commands:
//     S  streams numbered lines as fast as they drain, then closes
//     F  floods the client, ignoring congestion
//     Q  closes, and tells the client not to reconnect
//     R  closes, and lets the client reconnect
#include <stdio.h>
#include <string.h>

#include "base/alloc.h"
#include "net/net.h"

static constexpr int STREAM_LINE_COUNT = 400'000;
static constexpr int LINES_PER_SEND = 5000;
static constexpr int FLOOD_SEND_COUNT = 200;

typedef struct {
    Connection *connection;
    int sent_line_count;
} EchoClient;

static void send_lines(EchoClient *client) {
    Buffer lines = {};
    for (int i = 0; i < LINES_PER_SEND; i++)
        buffer_format(&lines, "%07d\n", client->sent_line_count++);
    net_send(client->connection, lines.bytes, lines.length, false);
    buffer_free(&lines);
}

static void stream_lines(void *owner) {
    EchoClient *client = owner;
    while (client->sent_line_count < STREAM_LINE_COUNT && !net_is_congested(client->connection))
        send_lines(client);
    if (!net_is_congested(client->connection))
        net_close(client->connection, false);
}

static void *on_open(void *, Connection *connection, const Peer *peer) {
    printf("opened %s %s\n", peer->address, peer->is_secure_transport ? "private" : "plain");
    EchoClient *client = NEW(EchoClient);
    client->connection = connection;
    return client;
}

static void on_authenticate(void *owner, const Credentials *credentials) {
    bool is_guest = strcmp(credentials->name, "guest") == 0;
    net_send_auth_result(((EchoClient *)owner)->connection,
                         is_guest ? AUTH_ACCEPTED : AUTH_REJECTED);
}

static void on_terminal(void *, const TerminalCapabilities *terminal) {
    printf("terminal %dx%d %s\n", terminal->columns, terminal->rows,
           terminal->supports_full_screen ? "screen" : "lines");
}

static void on_input(void *owner, const char *bytes, size_t length) {
    EchoClient *client = owner;
    if (*bytes == 'S')
        stream_lines(client);
    else if (*bytes == 'F')
        for (int i = 0; i < FLOOD_SEND_COUNT; i++)
            send_lines(client);
    else if (*bytes == 'Q' || *bytes == 'R')
        net_close(client->connection, *bytes == 'R');
    else
        net_send(client->connection, bytes, length, false);
}

static void on_input_end(void *owner) {
    EchoClient *client = owner;
    if (client->sent_line_count == 0)
        net_close(client->connection, false);
}

static void on_close(void *owner) {
    puts("closed");
    free(owner);
}

static int count_players(void *) {
    return 0;
}

static void on_log(void *, const char *line) {
    puts(line);
}

static void on_stop(uv_signal_t *signal, int) {
    net_stop(signal->data);
    uv_close((uv_handle_t *)signal, nullptr);
}

int main(int argc, char **argv) {
    if (argc != 7)
        return EXIT_FAILURE;
    const char *any_port = "127.0.0.1:0";
    bool uses_tls = *argv[1];
    NetSettings settings = {
        .endpoints = {[TRANSPORT_TELNET] = any_port,
                      [TRANSPORT_TLS] = uses_tls ? any_port : nullptr,
                      any_port,
                      any_port},
        .tls_certificate_path = uses_tls ? argv[1] : nullptr,
        .tls_key_path = uses_tls ? argv[2] : nullptr,
        .ssh_host_key_path = argv[3],
        .trusted_proxies = argv[4],
        .web_origins = argv[5],
        .handshake_timeout_ms = (unsigned)strtoul(argv[6], nullptr, 10),
    };
    NetHandler handler = {.on_open = on_open,
                          .on_authenticate = on_authenticate,
                          .on_terminal = on_terminal,
                          .on_input = on_input,
                          .on_input_end = on_input_end,
                          .on_drain = stream_lines,
                          .on_close = on_close,
                          .count_players = count_players,
                          .on_log = on_log};
    setvbuf(stdout, nullptr, _IOLBF, 0);

    uv_loop_t *loop = uv_default_loop();
    Buffer error = {};
    uv_signal_t stop = {.data = net_start(loop, &settings, &handler, &error)};
    if (stop.data) {
        uv_signal_init(loop, &stop);
        uv_signal_start(&stop, on_stop, SIGTERM);
        for (TransportType transport_type = 0; transport_type < TRANSPORT_COUNT; transport_type++)
            printf("%s ", settings.endpoints[transport_type]
                              ? net_get_endpoint(stop.data, transport_type)
                              : "off:0");
    }
    puts(buffer_get_text(&error));
    buffer_free(&error);
    uv_run(loop, UV_RUN_DEFAULT);
    return uv_loop_close(loop) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
