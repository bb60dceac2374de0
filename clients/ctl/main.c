// gloamctl: sends one command to a running gloamd, and prints the response.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "admin_protocol/unix_socket.h"
#include "arguments.h"
#include "socket_lookup.h"
#include "text/utf8.h"

static int connect_to_socket(const char *path, Buffer *error) {
    int fd = unix_socket_connect(path);
    if (fd >= 0)
        return fd;
    const char *error_message = strerror(errno);
    if (errno == ENOENT || errno == ECONNREFUSED)
        error_message = "no server is running there";
    else if (errno == EACCES)
        error_message = "permission denied: only the server's user and root may connect";
    buffer_format(error, "cannot connect to %s: %s", path, error_message);
    return -1;
}

static int connect_to_default_socket(Buffer *error) {
    Buffer path = {};
    int fd =
        socket_lookup_find(&path, error) ? connect_to_socket(buffer_get_text(&path), error) : -1;
    if (fd < 0)
        buffer_append_text(error, "; for another socket, give --socket FILE");
    buffer_free(&path);
    return fd;
}

static bool exchange_messages(int fd, const AdminCommand *command, Buffer *response) {
    Buffer encoded = {};
    admin_protocol_encode_command(command, &encoded);
    send(fd, encoded.bytes, encoded.length, MSG_NOSIGNAL);
    explicit_bzero(encoded.bytes, encoded.length);
    buffer_free(&encoded);
    shutdown(fd, SHUT_WR);
    for (ssize_t length; (length = read(fd, buffer_reserve(response, BUFSIZ), BUFSIZ)) > 0;)
        response->length += (size_t)length;
    close(fd);
    return response->length > 0;
}

// Replaces control characters, so that text from a player or a file cannot control the terminal.
static void print_sanitized(const char *text, FILE *output) {
    while (*text) {
        int32_t character = utf8_decode_next(&text);
        char bytes[UTF8_MAX_CHAR_BYTES];
        bool is_safe = character == '\n' || utf8_is_printable(character);
        fwrite(bytes, 1, utf8_encode_char(is_safe ? character : '?', bytes), output);
    }
}

static bool run_command(const Arguments *arguments, Buffer *response, Buffer *error) {
    bool wants_json = arguments->command.wants_json;
    int fd = arguments->socket_path ? connect_to_socket(arguments->socket_path, error)
                                    : connect_to_default_socket(error);
    if (fd < 0 || !exchange_messages(fd, &arguments->command, response)) {
        if (fd >= 0)
            buffer_append_text(error,
                               "the server closed the connection without a response; see its log");
        admin_protocol_encode_response(response, false, wants_json, buffer_get_text(error),
                                       nullptr);
    }
    bool has_succeeded = *response->bytes == ADMIN_RESPONSE_SUCCESS;
    if (!has_succeeded && !wants_json)
        fputs("gloamctl: ", stderr);
    print_sanitized(buffer_get_text(response) + 1, has_succeeded || wants_json ? stdout : stderr);
    return has_succeeded && fflush(stdout) == 0;
}

int main(int count, char **argument_values) {
    Arguments arguments = {};
    arguments_parse(&arguments, count, argument_values);
    Buffer response = {}, error = {};
    bool has_succeeded = run_command(&arguments, &response, &error);
    buffer_free(&response);
    buffer_free(&error);
    arguments_free(&arguments);
    return has_succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
