// The SSH transport. It offers one shell channel: libssh rejects every request without a callback.
//
// Any libssh call, even a write, may read the socket and run the callbacks. So the callbacks only
// record events, and only on_socket_event() passes them to the NetHandler.
#include <libssh/callbacks.h>
#include <libssh/server.h>
#include <unistd.h>

#include "base/alloc.h"
#include "net/connection.h"
#include "net/end_of_input.h"
#include "net/ssh/auth.h"
#include "net/ssh/host_key.h"
#include "net/terminal_detection.h"

// libssh buffers without limit, so it is given at most this much, and only when its buffer is
// empty.
static constexpr uint32_t MAX_WRITE_BYTES = 16 * 1024;
// Limits the input that is read while output is blocked, because each packet may queue a response.
static constexpr size_t MAX_BLOCKED_INPUT_BYTES = 1024 * 1024;

// libssh skips the names that it does not implement; the ML-KEM hybrids need version 0.12. The
// large Diffie-Hellman groups are omitted because they block the loop for tens of milliseconds.
static constexpr char KEY_EXCHANGE_METHODS[] =
    "mlkem768x25519-sha256,mlkem768nistp256-sha256,"
    "sntrup761x25519-sha512,sntrup761x25519-sha512@openssh.com,"
    "curve25519-sha256,curve25519-sha256@libssh.org,ecdh-sha2-nistp256";

typedef struct {
    ssh_session session;
    ssh_channel channel;
    struct ssh_server_callbacks_struct session_callbacks;
    struct ssh_channel_callbacks_struct channel_callbacks;
    struct ssh_counter_struct counters;
    size_t blocked_input_bytes;
    SshAuth auth;
    bool has_exchanged_keys, has_shell, is_write_blocked;

    // Recorded by the callbacks.
    TerminalCapabilities terminal;
    Buffer pending_input;
    bool has_pending_events, has_input_ended, is_channel_closed;
} SshState;

static int on_resize(ssh_session, ssh_channel, int columns, int rows, int, int, void *data) {
    SshState *state = data;
    terminal_set_size(&state->terminal, columns, rows);
    state->has_pending_events = true;
    return SSH_OK;
}

static int on_pty(ssh_session session, ssh_channel channel, const char *type, int columns, int rows,
                  int width, int height, void *data) {
    SshState *state = data;
    state->terminal = terminal_detect_default();
    terminal_detect_from_name(&state->terminal, type);
    return on_resize(session, channel, columns, rows, width, height, data);
}

static int on_shell(ssh_session, ssh_channel, void *data) {
    SshState *state = data;
    state->has_shell = state->has_pending_events = true;
    return SSH_OK;
}

static int on_data(ssh_session, ssh_channel, void *bytes, uint32_t length, int is_stderr,
                   void *data) {
    SshState *state = data;
    if (state->has_shell && !is_stderr)
        buffer_append(&state->pending_input, bytes, length);
    state->has_pending_events = true;
    return (int)length;
}

static void on_eof(ssh_session, ssh_channel, void *data) {
    SshState *state = data;
    state->has_input_ended = state->has_pending_events = true;
}

static void on_close(ssh_session, ssh_channel, void *data) {
    SshState *state = data;
    state->is_channel_closed = state->has_pending_events = true;
}

static ssh_channel on_channel_open(ssh_session session, void *data) {
    SshState *state = data;
    if (state->channel)
        return nullptr;
    state->channel = ssh_channel_new(session);
    state->channel_callbacks = (struct ssh_channel_callbacks_struct){
        .size = sizeof state->channel_callbacks,
        .userdata = state,
        .channel_pty_request_function = on_pty,
        .channel_pty_window_change_function = on_resize,
        .channel_shell_request_function = on_shell,
        .channel_data_function = on_data,
        .channel_eof_function = on_eof,
        .channel_close_function = on_close,
    };
    ssh_set_channel_callbacks(state->channel, &state->channel_callbacks);
    return state->channel;
}

static bool has_pending_output(const SshState *state) {
    return ssh_get_status(state->session) & SSH_WRITE_PENDING;
}

// Must follow every libssh call, which may have read any amount of input or closed the socket.
static void update_after_library_call(Connection *connection) {
    SshState *state = connection->transport_state;
    size_t length = state->counters.in_bytes;
    state->counters.in_bytes = 0;
    state->blocked_input_bytes =
        has_pending_output(state) ? state->blocked_input_bytes + length : 0;
    if (ssh_get_status(state->session) & (SSH_CLOSED | SSH_CLOSED_ERROR) ||
        ssh_get_fd(state->session) != connection->socket)
        connection_drop(connection, nullptr);
    else if (state->blocked_input_bytes > MAX_BLOCKED_INPUT_BYTES)
        connection_drop(connection, "SSH input exceeds 1 MiB while output is blocked");
    input_limiter_record_read(connection, length);
    connection_update_poll(connection);
}

static void dispatch_events(Connection *connection) {
    SshState *state = connection->transport_state;
    state->has_pending_events = false;
    if (state->has_shell)
        connection_set_terminal(connection, state->terminal);
    // The NetHandler may write, which may append more input, while it is still reading this buffer.
    Buffer input = state->pending_input;
    state->pending_input = (Buffer){};
    connection_deliver_input(connection, input.bytes, input.length);
    if (state->pending_input.bytes)
        buffer_free(&input);
    else
        state->pending_input = (Buffer){input.bytes, 0, input.capacity};
    if (state->has_input_ended && state->pending_input.length == 0)
        end_of_input_notify(connection);
    if (state->is_channel_closed && !has_pending_output(state) &&
        connection->state != CONNECTION_LINGERING)
        connection_drop(connection, nullptr);
}

static void on_socket_event(Connection *connection, int) {
    SshState *state = connection->transport_state;
    if (!state->has_shell && !connection_is_live(connection)) {
        connection_drop(connection, nullptr);
        return;
    }
    if (!state->has_exchanged_keys) {
        int result = ssh_handle_key_exchange(state->session);
        if (result == SSH_ERROR)
            connection_drop(connection, "SSH key exchange failed");
        state->has_exchanged_keys = result == SSH_OK;
    }
    if (state->auth.is_authenticated) {
        auth_free(&state->auth);
        ssh_execute_message_callbacks(state->session);
    } else if (state->has_exchanged_keys) {
        auth_process_requests(&state->auth, state->session, connection);
    }
    update_after_library_call(connection);
    dispatch_events(connection);
}

static size_t write_bytes(Connection *connection, const char *bytes, size_t length) {
    SshState *state = connection->transport_state;
    int written = 0;
    if (state->has_shell && !has_pending_output(state) &&
        ssh_channel_window_size(state->channel) > 0) {
        written = ssh_channel_write(state->channel, bytes,
                                    length < MAX_WRITE_BYTES ? (uint32_t)length : MAX_WRITE_BYTES);
        if (written < 0)
            connection_drop(connection, nullptr);
        update_after_library_call(connection);
    }
    state->is_write_blocked = written <= 0;
    return state->is_write_blocked ? 0 : (size_t)written;
}

// Pending events also request it: a writable socket causes on_socket_event() to run immediately.
static bool needs_writable_event(const Connection *connection) {
    const SshState *state = connection->transport_state;
    return state->has_pending_events || has_pending_output(state) ||
           (connection->backlog.length > 0 && !state->is_write_blocked);
}

static void shut_down(Connection *connection) {
    SshState *state = connection->transport_state;
    if (!state->has_shell) {
        connection_drop(connection, nullptr);
        return;
    }
    ssh_channel_request_send_exit_status(state->channel, 0);
    ssh_channel_close(state->channel);
    update_after_library_call(connection);
}

static void release_state(Connection *connection) {
    SshState *state = connection->transport_state;
    auth_free(&state->auth);
    ssh_free(state->session);
    buffer_free(&state->pending_input);
    free(state);
}

static void send_auth_result(Connection *connection, AuthResult result) {
    SshState *state = connection->transport_state;
    auth_send_result(&state->auth, result);
    if (state->auth.is_authenticated)
        ssh_set_server_callbacks(state->session, &state->session_callbacks);
    update_after_library_call(connection);
}

static bool open_transport(Net *net, Buffer *error) {
    ssh_key key = host_key_load(net->settings.ssh_host_key_path, net->settings.is_dry_run, error);
    if (!key)
        return false;
    net->ssh_bind = ssh_bind_new();
    ssh_bind_options_set(net->ssh_bind, SSH_BIND_OPTIONS_PROCESS_CONFIG, &(bool){false});
    ssh_bind_options_set(net->ssh_bind, SSH_BIND_OPTIONS_KEY_EXCHANGE, KEY_EXCHANGE_METHODS);
    if (ssh_bind_options_set(net->ssh_bind, SSH_BIND_OPTIONS_IMPORT_KEY, key) == SSH_OK)
        return true;
    buffer_format(error, "cannot use the SSH host key %s: %s", net->settings.ssh_host_key_path,
                  ssh_get_error(net->ssh_bind));
    ssh_key_free(key);
    return false;
}

static void accept_socket(Net *net, int socket, const Peer *peer) {
    static const Transport transport = {.on_socket_event = on_socket_event,
                                        .write = write_bytes,
                                        .needs_writable_event = needs_writable_event,
                                        .shut_down = shut_down,
                                        .release = release_state,
                                        .send_auth_result = send_auth_result};
    ssh_session session = ssh_new();
    if (ssh_bind_accept_fd(net->ssh_bind, session, socket) != SSH_OK) {
        if (ssh_get_fd(session) != socket)
            close(socket);
        ssh_free(session);
        return;
    }
    // Compressed input would bypass the input limits. The value "no" still offers zlib.
    ssh_options_set(session, SSH_OPTIONS_COMPRESSION, "none");
    ssh_set_blocking(session, 0);

    SshState *state = NEW(SshState);
    *state = (SshState){
        .session = session,
        .session_callbacks = {.size = sizeof state->session_callbacks,
                              .userdata = state,
                              .channel_open_request_session_function = on_channel_open},
        .terminal = terminal_detect_default(),
        .has_pending_events = true, // the server sends its identification string first
    };
    // A client that requests no pty is treated as a pipe.
    state->terminal.is_character_mode = state->terminal.supports_full_screen = false;
    state->terminal.palette = PALETTE_NONE;
    ssh_set_counters(session, &state->counters, nullptr);
    connection_open(net, &transport, state, socket, peer);
}

static void close_transport(Net *net) {
    ssh_bind_free(net->ssh_bind);
}

const TransportFactory ssh_transport_factory = {
    .open = open_transport, .accept = accept_socket, .close = close_transport};
