// The table of gloamd's options and their defaults. It drives the command line, the settings file,
// --help (and so the manual page) and --print-config.
#pragma once

#include <stdio.h>

#include "base/buffer.h"

typedef enum {
    OPT_NAME,
    OPT_GREETING,
    OPT_SIGN_UP,
    OPT_DB,
    OPT_WORLD,
    OPT_SEED,
    OPT_FOV,
    OPT_TURN_TIMEOUT,
    OPT_PLAIN,
    OPT_LISTEN,
    OPT_SSH,
    OPT_SSH_KEY,
    OPT_WEB,
    OPT_WEB_ORIGINS,
    OPT_TRUSTED_PROXIES,
    OPT_TLS,
    OPT_TLS_CERT,
    OPT_TLS_KEY,
    OPT_METRICS,
    OPT_CONTROL,
    OPT_MAX_CONNECTIONS,
    OPT_MAX_PER_ADDRESS,
    OPT_MAX_SIGN_UPS,
    OPT_LOG_LEVEL,
    // The rest are valid only on the command line.
    OPT_CONFIG,
    OPT_BUILDER,
    OPT_PRINT_CONFIG,
    OPT_CHECK,
    OPT_EXPORT_WORLD,
    OPT_CHECK_WORLD,
    OPT_SHOW_LEVEL,
    OPT_FROM,
    OPT_RADIUS,
    OPT_HELP,
    OPT_VERSION,
    OPT_COUNT,
} OptionId;

// Every field after `help` may be null.
typedef struct {
    const char *name;
    const char *value_name; // null for a switch
    const char *help;
    const char *default_value;   // parsed as if the operator had given it
    const char *tls_default;     // replaces `default_value` if there is a certificate
    const char *database_suffix; // the default is the database path with this appended
    const char *default_note;    // for the help: describes the default, or what applies without one
    const char *example;         // for the settings file, if there is no default to show
} OptionDefinition;

extern const OptionDefinition option_table[OPT_COUNT];

// The unparsed value of one option.
typedef struct {
    char *text;      // owned; null if not given, and "yes" for a switch on the command line
    int line_number; // in the settings file, or 0 for the command line
} RawOption;

// On failure, `error` has the cause.
[[nodiscard]] bool option_table_parse_arguments(RawOption raw_options[OPT_COUNT], int count,
                                                char **arguments, Buffer *error);
// Appends the option's help text, with its default in parentheses.
void option_table_format_help(OptionId option, Buffer *output);
// Appends a valid value for a setting: its default, if it has one.
void option_table_format_example(OptionId option, Buffer *output);
void option_table_print_help(FILE *output);
