// The baseline for server benchmarks: a minimal libuv server that responds to each read with
// RESPONSE_BYTES. The response draws an '@' in alternating columns, so that gloam-bots counts it as
// a frame.
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "base/alloc.h"
#include "base/process_limits.h"

static constexpr size_t RESPONSE_BYTES = 150;
static constexpr int LISTEN_BACKLOG = 4096;

typedef struct {
    uv_tcp_t socket;
    bool is_in_right_column;
} BaselineClient;

static void send_response(BaselineClient *client) {
    static const char frame[] = "\033[5;5H@\b";
    char bytes[RESPONSE_BYTES] = {};
    memcpy(bytes, frame, sizeof frame);
    client->is_in_right_column = !client->is_in_right_column;
    bytes[4] = client->is_in_right_column ? '6' : '5';
    uv_try_write((uv_stream_t *)&client->socket, &(uv_buf_t){bytes, sizeof bytes}, 1);
}

static void on_allocate(uv_handle_t *, size_t, uv_buf_t *buffer) {
    static char input[4096];
    *buffer = uv_buf_init(input, sizeof input);
}

static void on_closed(uv_handle_t *handle) {
    free(handle);
}

static void on_read(uv_stream_t *socket, ssize_t length, const uv_buf_t *) {
    if (length < 0)
        uv_close((uv_handle_t *)socket, on_closed);
    else if (length > 0)
        send_response((BaselineClient *)socket);
}

static void on_connection(uv_stream_t *listener, int status) {
    if (status < 0)
        return;
    BaselineClient *client = NEW(BaselineClient);
    uv_tcp_init(listener->loop, &client->socket);
    uv_accept(listener, (uv_stream_t *)&client->socket);
    uv_tcp_nodelay(&client->socket, true);
    uv_read_start((uv_stream_t *)&client->socket, on_allocate, on_read);
    send_response(client);
}

int main(void) {
    signal(SIGPIPE, SIG_IGN);
    process_raise_descriptor_limit();
    struct sockaddr_in address;
    int address_size = sizeof address;
    uv_tcp_t listener;
    uv_ip4_addr("127.0.0.1", 0, &address);
    uv_tcp_init(uv_default_loop(), &listener);
    if (uv_tcp_bind(&listener, (struct sockaddr *)&address, 0) ||
        uv_listen((uv_stream_t *)&listener, LISTEN_BACKLOG, on_connection) ||
        uv_tcp_getsockname(&listener, (struct sockaddr *)&address, &address_size))
        return EXIT_FAILURE;
    fprintf(stderr, "listening on 127.0.0.1:%d\n", ntohs(address.sin_port));
    return uv_run(uv_default_loop(), UV_RUN_DEFAULT);
}
