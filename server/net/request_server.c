#include "net/request_server.h"

#include <errno.h>
#include <unistd.h>

#include "base/vec.h"

// uv_pipe_t accepts any stream socket, so it serves both Unix and TCP.
struct RequestServer {
    uv_pipe_t listener;
    RequestHandler handler;
    VEC(RequestConnection *) connections;
    bool is_closed;
};

struct RequestConnection {
    RequestServer *server;
    uv_pipe_t stream;
    uv_timer_t timer;
    uv_write_t write;
    Buffer request, response;
    bool has_request;
};

static void free_server_if_unused(RequestServer *server) {
    if (!server->is_closed || server->connections.count > 0)
        return;
    VEC_FREE(server->connections);
    free(server);
}

static void free_connection(uv_handle_t *timer) {
    RequestConnection *connection = timer->data;
    VEC_REMOVE_VALUE(connection->server->connections, connection);
    free_server_if_unused(connection->server);
    explicit_bzero(connection->request.bytes, connection->request.length);
    buffer_free(&connection->request);
    buffer_free(&connection->response);
    free(connection);
}

static void on_stream_closed(uv_handle_t *stream) {
    uv_close((uv_handle_t *)&((RequestConnection *)stream->data)->timer, free_connection);
}

static void close_connection(RequestConnection *connection) {
    if (!uv_is_closing((uv_handle_t *)&connection->stream))
        uv_close((uv_handle_t *)&connection->stream, on_stream_closed);
}

static void on_timeout(uv_timer_t *timer) {
    close_connection(timer->data);
}

static void on_written(uv_write_t *write, int) {
    close_connection(write->handle->data);
}

void request_server_send_response(RequestConnection *connection, Buffer *response) {
    connection->response = *response;
    *response = (Buffer){};
    uv_buf_t bytes = {.base = connection->response.bytes, .len = connection->response.length};
    uv_timer_start(&connection->timer, on_timeout, REQUEST_SERVER_TIMEOUT_MS, 0);
    if (!bytes.len ||
        uv_write(&connection->write, (uv_stream_t *)&connection->stream, &bytes, 1, on_written))
        close_connection(connection);
}

int request_server_duplicate_socket(const RequestConnection *connection) {
    int socket = -1;
    uv_fileno((const uv_handle_t *)&connection->stream, &socket);
    return dup(socket);
}

static void on_allocate(uv_handle_t *stream, size_t, uv_buf_t *buffer) {
    Buffer *request = &((RequestConnection *)stream->data)->request;
    *buffer = (uv_buf_t){.base = request->bytes + request->length,
                         .len = REQUEST_SERVER_MAX_REQUEST_BYTES - request->length};
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *) {
    RequestConnection *connection = stream->data;
    const RequestHandler *handler = &connection->server->handler;
    if (length > 0)
        connection->request.length += (size_t)length;
    connection->has_request = handler->terminator ? strstr(buffer_get_text(&connection->request),
                                                           handler->terminator) != nullptr
                                                  : length == UV_EOF;
    if (connection->has_request) {
        uv_read_stop(stream);
        uv_timer_stop(&connection->timer);
        handler->on_request(handler->context, connection, &connection->request);
    } else if (length < 0) {
        close_connection(connection);
    }
}

static void on_connection(uv_stream_t *listener, int status) {
    if (status < 0)
        return;
    RequestServer *server = listener->data;
    RequestConnection *connection = NEW(RequestConnection);
    *connection =
        (RequestConnection){.server = server, .stream.data = connection, .timer.data = connection};
    // Allocated once, because reallocation would leave a copy of the request that is not wiped.
    buffer_reserve(&connection->request, REQUEST_SERVER_MAX_REQUEST_BYTES + 1);
    VEC_PUSH(server->connections, connection);
    uv_pipe_init(listener->loop, &connection->stream, false);
    uv_timer_init(listener->loop, &connection->timer);
    uv_timer_start(&connection->timer, on_timeout, REQUEST_SERVER_TIMEOUT_MS, 0);
    uv_stream_t *stream = (uv_stream_t *)&connection->stream;
    if (uv_accept(listener, stream) || server->connections.count > REQUEST_SERVER_MAX_CONNECTIONS ||
        uv_read_start(stream, on_allocate, on_read))
        close_connection(connection);
}

RequestServer *request_server_open(uv_loop_t *loop, int socket, RequestHandler handler) {
    RequestServer *server = NEW(RequestServer);
    *server = (RequestServer){.listener.data = server, .handler = handler};
    uv_pipe_init(loop, &server->listener, false);
    uv_pipe_open(&server->listener, socket);
    int error =
        uv_listen((uv_stream_t *)&server->listener, REQUEST_SERVER_MAX_CONNECTIONS, on_connection);
    if (!error)
        return server;
    request_server_close(server);
    errno = -error;
    return nullptr;
}

static void on_listener_closed(uv_handle_t *listener) {
    RequestServer *server = listener->data;
    server->is_closed = true;
    free_server_if_unused(server);
}

void request_server_close(RequestServer *server) {
    if (!server)
        return;
    VEC_EACH (connection, server->connections)
        if (!(*connection)->has_request)
            close_connection(*connection);
    uv_close((uv_handle_t *)&server->listener, on_listener_closed);
}
