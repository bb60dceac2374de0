#include "relay.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/count_of.h"
#include "telnet/client.h"
#include "tty.h"

// Ctrl-], as in telnet.
static constexpr int DISCONNECT_KEY = 0x1d;
static constexpr size_t MAX_KEY_READ_BYTES = 1024;

static bool is_enabled_on_server(const TelnetClient *client, TelnetOption option) {
    return telnet_is_enabled(&client->telnet, TELNET_REMOTE, option);
}

static bool relay_server_output(ServerConnection *connection, TelnetClient *client, Buffer *out) {
    char bytes[CONNECTION_READ_SIZE];
    ssize_t length = connection_receive(connection, bytes);
    if (length < 0)
        return false;
    size_t data_length = telnet_client_receive(client, bytes, (size_t)length, out);
    // An option change always produces a response.
    if (out->length > 0)
        tty_set_mode(is_enabled_on_server(client, TELNET_OPTION_SGA),
                     !is_enabled_on_server(client, TELNET_OPTION_ECHO));
    client->is_logged_out |= !tty_write(bytes, data_length);
    return true;
}

static bool relay_keys(Buffer *out, size_t *sent_byte_count) {
    char keys[MAX_KEY_READ_BYTES];
    ssize_t length = read(STDIN_FILENO, keys, sizeof keys);
    if (length <= 0 || memchr(keys, DISCONNECT_KEY, (size_t)length))
        return false;
    telnet_append_data(out, keys, (size_t)length);
    *sent_byte_count += (size_t)length;
    return true;
}

static void update_window_size(TelnetClient *client, Buffer *out) {
    int columns = 0;
    int rows = 0;
    tty_get_size(&columns, &rows);
    telnet_client_resize(client, columns, rows, out);
}

RelayResult relay_run(ServerConnection *connection, Buffer *resume_token) {
    const char *terminal_type = getenv("TERM");
    TelnetClient client = telnet_client_new(terminal_type ? terminal_type : "unknown", 0, 0);
    Buffer out = {};
    update_window_size(&client, &out);
    telnet_client_send_resume_token(&client, buffer_get_text(resume_token), &out);
    sigset_t empty_mask;
    sigemptyset(&empty_mask);

    bool is_connected = connection_send(connection, out.bytes, out.length);
    out.length = 0;
    bool has_quit = false;
    size_t sent_byte_count = 0;
    while (is_connected && !has_quit) {
        struct pollfd descriptors[] = {{connection->socket, POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}};
        if (ppoll(descriptors, COUNT_OF(descriptors), nullptr, &empty_mask) < 0)
            update_window_size(&client, &out);
        else if (descriptors[1].revents)
            has_quit = !relay_keys(&out, &sent_byte_count);
        else
            is_connected = relay_server_output(connection, &client, &out);
        is_connected = is_connected && connection_send(connection, out.bytes, out.length);
        out.length = 0;
        has_quit |= client.is_logged_out;
    }
    bool has_typed = sent_byte_count > 0 || resume_token->length > 0;
    resume_token->length = 0;
    // The count lets the server tell whether any key was lost as the connection closed.
    if (*client.resume_token || has_typed)
        buffer_format(resume_token, "%s %zu",
                      *client.resume_token ? client.resume_token : NO_RESUME_TOKEN,
                      sent_byte_count);
    tty_restore_screen();
    tty_disable_echo();
    buffer_free(&out);
    return has_quit ? RELAY_QUIT : RELAY_CONNECTION_LOST;
}
