// gloam: a terminal client that checks certificates and reconnects.
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include "base/int_math.h"
#include "relay.h"
#include "tty.h"

static constexpr int EXIT_USAGE = 2;
// About two minutes in total.
static constexpr int MAX_RETRY_COUNT = 20;
static constexpr int INITIAL_BACKOFF_MS = 250;
static constexpr int MAX_BACKOFF_MS = 8000;
// A connection that lasts this long resets the retry count.
static constexpr int STABLE_CONNECTION_SECONDS = 10;

static const char default_port[] = "4000";
static const char default_tls_port[] = "4443";

static const char help[] =
    "Usage: gloam [option...] HOST [PORT]\n"
    "Plays on a gloam server, on port 4000 or with TLS on 4443. Ctrl-] disconnects.\n"
    "\n"
    "  --tls      encrypt, and check the server's certificate; port 4443 implies it\n"
    "  --ca FILE  trust the certificates in FILE instead of the system's; implies --tls\n"
    "  --help     print this\n"
    "  --version  print the version\n";

[[noreturn]] static void exit_with_usage_error(const char *message) {
    fprintf(stderr, "gloam: %s; try --help\n", message);
    exit(EXIT_USAGE);
}

static Destination parse_arguments(int argc, char **argv) {
    static const struct option options[] = {{"tls", no_argument, nullptr, 't'},
                                            {"ca", required_argument, nullptr, 'c'},
                                            {"help", no_argument, nullptr, 'h'},
                                            {"version", no_argument, nullptr, 'v'},
                                            {}};
    Destination destination = {};
    for (int code; (code = getopt_long(argc, argv, "h", options, nullptr)) != -1;) {
        if (code == '?')
            exit(EXIT_USAGE);
        if (code == 'h' || code == 'v') {
            fputs(code == 'h' ? help : "gloam " GLOAM_VERSION "\n", stdout);
            exit(EXIT_SUCCESS);
        }
        destination.uses_tls = true;
        if (code == 'c')
            destination.ca_path = optarg;
    }
    if (argc - optind < 1 || argc - optind > 2)
        exit_with_usage_error("expected HOST [PORT]");
    destination.host = argv[optind];
    destination.port = argv[optind + 1];
    if (!destination.port)
        destination.port = destination.uses_tls ? default_tls_port : default_port;

    char *end = nullptr;
    long port = strtol(destination.port, &end, 10);
    if (*end || port < 1 || port > 65535)
        exit_with_usage_error("PORT must be from 1 to 65535");
    destination.uses_tls |= strcmp(destination.port, default_tls_port) == 0;
    return destination;
}

static bool has_resume_token(Buffer *resume_token) {
    return resume_token->length > 0 &&
           strncmp(buffer_get_text(resume_token), NO_RESUME_TOKEN " ", sizeof NO_RESUME_TOKEN) != 0;
}

static void wait_before_retry(int retry_count, bool should_keep_input) {
    int delay_ms = min_int(INITIAL_BACKOFF_MS << retry_count, MAX_BACKOFF_MS);
    nanosleep(&(struct timespec){delay_ms / 1000, delay_ms % 1000 * 1'000'000L}, nullptr);
    // Keys that were typed for the game must not reach the login prompt.
    if (!should_keep_input)
        tcflush(STDIN_FILENO, TCIFLUSH);
}

// Returns true when the player quits, or false, with a message in `error`, when it stops retrying.
static bool run_with_reconnection(const Destination *destination, Buffer *resume_token,
                                  Buffer *error) {
    bool has_connected = false;
    for (int retry_count = 0; retry_count < MAX_RETRY_COUNT;
         wait_before_retry(retry_count++, has_resume_token(resume_token))) {
        ServerConnection connection;
        error->length = 0;
        ConnectResult result = connection_connect(&connection, destination, error);
        if (result == CONNECT_UNREACHABLE && has_connected)
            continue;
        if (result != CONNECT_OK)
            return false;

        has_connected = true;
        time_t start_time = time(nullptr);
        RelayResult relay_result = relay_run(&connection, resume_token);
        connection_close(&connection);
        if (relay_result == RELAY_QUIT)
            return true;
        if (time(nullptr) - start_time >= STABLE_CONNECTION_SECONDS ||
            has_resume_token(resume_token))
            retry_count = 0;
        fputs("\nConnection lost. Reconnecting; Ctrl-C gives up.\n", stderr);
        buffer_append_text(error, "the server repeatedly closed the connection");
    }
    return false;
}

int main(int argc, char **argv) {
    Destination destination = parse_arguments(argc, argv);
    if (!tty_open())
        exit_with_usage_error("standard input is not a terminal");
    Buffer resume_token = {}, error = {};
    bool succeeded = run_with_reconnection(&destination, &resume_token, &error);
    tcflush(STDIN_FILENO, TCIFLUSH); // keys that were typed for the game must not reach the shell
    tty_restore();
    buffer_free(&resume_token);
    if (!succeeded)
        fprintf(stderr, "gloam: cannot connect to %s port %s: %s\n", destination.host,
                destination.port, buffer_get_text(&error));
    buffer_free(&error);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
