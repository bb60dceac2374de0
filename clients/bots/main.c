// gloam-bots: a load generator that measures the server's key-to-frame latency.
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/process_limits.h"
#include "load_test.h"

static constexpr int EXIT_USAGE = 2;

static const char help[] =
    "Usage: gloam-bots [option...] HOST [PORT]\n"
    "Bots log in or sign up over telnet (port 4000), then walk and fight. Latency is measured "
    "from\n"
    "when a key was due to the frame that responds to it. Use it only on a server of your own.\n"
    "\n"
    "  --bots N         number of bots (10)\n"
    "  --rate N         keys per second per bot (5)\n"
    "  --seconds N      duration, from when all are logged in (10)\n"
    "  --chat PERCENT   percentage of keys that follow a chat message (0)\n"
    "  --prefix TEXT    name prefix, to which a number is appended (Bot)\n"
    "  --password TEXT  password of every bot; 8 characters or more to sign up (clockwork-toy)\n"
    "  --help           print this\n"
    "  --version        print the version\n";

static double parse_number(const char *name, const char *text, double minimum, double maximum) {
    char *end = nullptr;
    double number = strtod(text, &end);
    if (*text && !*end && number >= minimum && number <= maximum)
        return number;
    fprintf(stderr, "gloam-bots: %s must be from %g to %g, not '%s'\n", name, minimum, maximum,
            text);
    exit(EXIT_USAGE);
}

static void apply_option(LoadTestSettings *settings, int code) {
    switch (code) {
    case 'b':
        settings->bot_count = (int)parse_number("--bots", optarg, 1, 60000);
        break;
    case 'r':
        settings->keys_per_second = parse_number("--rate", optarg, 0.1, 25);
        break;
    case 's':
        settings->duration_seconds = parse_number("--seconds", optarg, 0.1, 86400);
        break;
    case 'c':
        settings->chat_percent = (int)parse_number("--chat", optarg, 0, 100);
        break;
    case 'n':
        settings->name_prefix = optarg;
        break;
    case 'p':
        settings->password = optarg;
        break;
    case 'h':
    case 'v':
        fputs(code == 'h' ? help : "gloam-bots " GLOAM_VERSION "\n", stdout);
        exit(EXIT_SUCCESS);
    default:
        exit(EXIT_USAGE);
    }
}

int main(int argc, char **argv) {
    static const struct option options[] = {{"bots", required_argument, nullptr, 'b'},
                                            {"rate", required_argument, nullptr, 'r'},
                                            {"seconds", required_argument, nullptr, 's'},
                                            {"chat", required_argument, nullptr, 'c'},
                                            {"prefix", required_argument, nullptr, 'n'},
                                            {"password", required_argument, nullptr, 'p'},
                                            {"help", no_argument, nullptr, 'h'},
                                            {"version", no_argument, nullptr, 'v'},
                                            {}};
    LoadTestSettings settings = {.name_prefix = "Bot",
                                 .password = "clockwork-toy",
                                 .bot_count = 10,
                                 .keys_per_second = 5,
                                 .duration_seconds = 10};
    for (int code; (code = getopt_long(argc, argv, "h", options, nullptr)) != -1;)
        apply_option(&settings, code);
    if (argc - optind < 1 || argc - optind > 2) {
        fputs("gloam-bots: expected HOST [PORT]; try --help\n", stderr);
        return EXIT_USAGE;
    }
    settings.host = argv[optind];
    settings.port = argv[optind + 1] ? argv[optind + 1] : "4000";
    parse_number("PORT", settings.port, 1, 65535);

    signal(SIGPIPE, SIG_IGN);
    process_raise_descriptor_limit();
    return load_test_run(&settings) ? EXIT_SUCCESS : EXIT_FAILURE;
}
