#include "config/option_table.h"

#include <ctype.h>
#include <getopt.h>
#include <string.h>

#include "admin_protocol/protocol.h"
#include "base/alloc.h"
#include "base/database_id.h"

const OptionDefinition option_table[OPT_COUNT] = {
    [OPT_NAME] = {"name", "TEXT", "the server's name, for players and lists",
                  .default_note = "gloam", .example = "gloam"},
    [OPT_GREETING] = {"greeting", "TEXT", "shown before the login", .default_note = "none",
                      .example = "Be kind. Mind the dark."},
    [OPT_SIGN_UP] = {"sign-up", "MODE", "open or invitation", .default_value = "open"},
    [OPT_DB] = {"db", "FILE", "the database", .default_value = DATABASE_DEFAULT_NAME},
    [OPT_WORLD] = {"world", "PATH", "a world directory or a level file", .default_note = "built in",
                   .example = "world"},
    [OPT_SEED] = {"seed", "N", "the world's seed", .default_note = "as stored; at first random",
                  .example = "1"},
    [OPT_FOV] = {"fov", "NAME", "symmetric, classic or permissive", .default_value = "symmetric"},
    [OPT_TURN_TIMEOUT] = {"turn-timeout", "SECONDS", "how long a shared round waits",
                          .default_value = "1.5"},
    [OPT_PLAIN] = {"plain", .help = "line mode, unless a player chooses otherwise",
                   .example = "no"},
    [OPT_LISTEN] = {"listen", "HOST:PORT", "telnet", .default_value = ":4000",
                    .default_note = "all of IPv4 and IPv6"},
    [OPT_SSH] = {"ssh", "HOST:PORT", "SSH", .default_value = ":2222"},
    [OPT_SSH_KEY] = {"ssh-key", "FILE", "the SSH host key, created if missing",
                     .database_suffix = ".ssh-key"},
    // Without a certificate, a public web client would send passwords unencrypted.
    [OPT_WEB] = {"web", "HOST:PORT", "web client", .default_value = "127.0.0.1:4080",
                 .tls_default = ":4080"},
    [OPT_WEB_ORIGINS] = {"web-origins", "LIST", "origins allowed besides the web client's own",
                         .example = "https://example.org"},
    [OPT_TRUSTED_PROXIES] = {"trusted-proxies", "LIST", "addresses that may forward for others",
                             .example = "127.0.0.1, ::1"},
    [OPT_TLS] = {"tls", "HOST:PORT", "telnet over TLS", .tls_default = ":4443"},
    [OPT_TLS_CERT] = {"tls-cert", "FILE", "the certificate chain, as PEM; a reload reads it again",
                      .example = "fullchain.pem"},
    [OPT_TLS_KEY] = {"tls-key", "FILE", "the certificate's private key", .example = "key.pem"},
    [OPT_METRICS] = {"metrics", "HOST:PORT", "Prometheus metrics",
                     .default_value = "127.0.0.1:4090"},
    [OPT_CONTROL] = {"control", "FILE", "the socket for gloamctl, or off",
                     .database_suffix = ADMIN_SOCKET_SUFFIX},
    [OPT_MAX_CONNECTIONS] = {"max-connections", "N", "connections in total",
                             .default_value = "16000"},
    [OPT_MAX_PER_ADDRESS] = {"max-per-address", "N", "connections from one address",
                             .default_value = "64"},
    [OPT_MAX_SIGN_UPS] = {"max-sign-ups", "N", "new heroes per hour from one address",
                          .default_value = "30"},
    [OPT_LOG_LEVEL] = {"log-level", "LEVEL", "info, notice, warning or error",
                       .default_value = "info"},
    [OPT_CONFIG] = {"config", "FILE", .help = "a settings file, which options override"},
    [OPT_BUILDER] = {"builder", .help = "allow /warp and /spawn, and listen only on loopback"},
    [OPT_PRINT_CONFIG] = {"print-config", .help = "print a commented settings file"},
    [OPT_CHECK] = {"check", .help = "check the settings, world and database, and exit"},
    [OPT_EXPORT_WORLD] = {"export-world", "DIR", .help = "write the built-in world there, to edit"},
    [OPT_CHECK_WORLD] = {"check-world", "PATH",
                         .help = "list a world's problems, with file and line"},
    [OPT_SHOW_LEVEL] = {"show-level", "LEVEL", .help = "print that level of the world"},
    [OPT_FROM] = {"from", "X,Y", .help = "only what is seen from that column and row"},
    [OPT_RADIUS] = {"radius", "N", "with a light that reaches this far", .default_value = "6"},
    [OPT_HELP] = {"help", .help = "print this"},
    [OPT_VERSION] = {"version", .help = "print the version"},
};

void option_table_format_help(OptionId option, Buffer *output) {
    const OptionDefinition *definition = &option_table[option];
    Buffer defaults = {};
    if (definition->default_value)
        buffer_append_text(&defaults, definition->default_value);
    if (definition->database_suffix)
        buffer_format(&defaults, "DB%s", definition->database_suffix);
    if (definition->default_note)
        buffer_format(&defaults, "%s%s", defaults.length ? ", " : "", definition->default_note);
    if (definition->tls_default)
        buffer_format(&defaults, "%swith a certificate %s", defaults.length ? "; " : "",
                      definition->tls_default);
    buffer_append_text(output, definition->help);
    if (defaults.length)
        buffer_format(output, " (%s)", buffer_get_text(&defaults));
    buffer_free(&defaults);
}

void option_table_format_example(OptionId option, Buffer *output) {
    const OptionDefinition *definition = &option_table[option];
    if (definition->default_value)
        buffer_append_text(output, definition->default_value);
    else if (definition->database_suffix)
        buffer_format(output, "%s%s", option_table[OPT_DB].default_value,
                      definition->database_suffix);
    else
        buffer_append_text(output,
                           definition->tls_default ? definition->tls_default : definition->example);
}

void option_table_print_help(FILE *output) {
    fputs("Usage: gloamd [option...]\nServes a shared dungeon. Defaults are in brackets.\n\n",
          output);
    for (OptionId option = 0; option < OPT_COUNT; option++) {
        const OptionDefinition *definition = &option_table[option];
        Buffer help = {};
        option_table_format_help(option, &help);
        fprintf(output, "  --%s %-*s  %s\n", definition->name, 20 - (int)strlen(definition->name),
                definition->value_name ? definition->value_name : "", buffer_get_text(&help));
        buffer_free(&help);
    }
    fputs("\nAny HOST:PORT may be 'off'. Given --listen, no other port opens unless asked for.\n"
          "A LIST is separated by commas.\n",
          output);
}

static bool resembles_option(const char *text) {
    return strncmp(text, "--", 2) == 0 && isalpha((unsigned char)text[2]);
}

bool option_table_parse_arguments(RawOption raw_options[OPT_COUNT], int count, char **arguments,
                                  Buffer *error) {
    constexpr int FIRST_CODE = 256; // above the characters that getopt_long() returns
    struct option long_options[OPT_COUNT + 1] = {};
    for (int i = 0; i < OPT_COUNT; i++)
        long_options[i] = (struct option){
            option_table[i].name, option_table[i].value_name != nullptr, nullptr, FIRST_CODE + i};

    optind = 0;
    for (int index = 1;; index = optind) {
        int code = getopt_long(count, arguments, "+:h", long_options, nullptr);
        if (code == -1 && optind >= count)
            return true;
        if (code == -1 || code == '?') {
            buffer_format(error, "'%s' is not an option", arguments[code == -1 ? optind : index]);
            return false;
        }
        // Otherwise `--db --check` would serve a new database named "--check".
        bool is_value_an_option = optarg && optind == index + 2 && resembles_option(optarg);
        if (code == ':' || is_value_an_option || (optarg && !*optarg)) {
            buffer_format(error, "%s needs a value", arguments[index]);
            return false;
        }
        RawOption *option = &raw_options[code == 'h' ? OPT_HELP : code - FIRST_CODE];
        free(option->text);
        option->text = alloc_string(optarg ? optarg : "yes");
    }
}
