#include "config/settings.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <strings.h>

#include "base/count_of.h"
#include "config/config_file.h"
#include "net/address.h"
#include "text/utf8.h"

static constexpr size_t NAME_MAX_BYTES = 100;
static constexpr size_t GREETING_MAX_BYTES = 1000;
static constexpr uint64_t LIMIT_MAX = 1'000'000; // for the --max-* options
static constexpr double MIN_TURN_TIMEOUT_SECONDS = 0.05;
// An idle hero counts as away after 30 s, so a longer timeout would have no effect.
static constexpr double MAX_TURN_TIMEOUT_SECONDS = 30;

static constexpr char BUILDER_ADDRESS[] = "127.0.0.1:4000";

// Only the first error is reported.
typedef struct {
    const RawOption *raw_options;
    Buffer *error;
    bool has_failed;
} SettingsParser;

static void report_error(SettingsParser *parser, const char *message) {
    if (!parser->has_failed)
        buffer_append_text(parser->error, message);
    parser->has_failed = true;
}

static void report_invalid_value(SettingsParser *parser, OptionId option, const char *expected) {
    const RawOption *raw_option = &parser->raw_options[option];
    if (parser->has_failed)
        return;
    parser->has_failed = true;
    if (raw_option->line_number)
        buffer_format(parser->error, "%s:%d: ", parser->raw_options[OPT_CONFIG].text,
                      raw_option->line_number);
    buffer_format(parser->error, "%s%s must be %s, not '%s'", raw_option->line_number ? "" : "--",
                  option_table[option].name, expected, raw_option->text);
}

static bool is_given(const SettingsParser *parser, OptionId option) {
    return parser->raw_options[option].text != nullptr;
}

// Returns the given value, or else the default, or else null.
static const char *get_text(const SettingsParser *parser, OptionId option) {
    const OptionDefinition *definition = &option_table[option];
    if (is_given(parser, option))
        return parser->raw_options[option].text;
    return definition->tls_default && is_given(parser, OPT_TLS_CERT) ? definition->tls_default
                                                                     : definition->default_value;
}

// Returns 0 if the option has no valid value.
static uint64_t parse_integer(SettingsParser *parser, OptionId option, uint64_t minimum,
                              uint64_t maximum) {
    const char *text = get_text(parser, option);
    if (!text)
        return 0;
    char *end = nullptr;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    if (isdigit((unsigned char)*text) && !*end && !errno && value >= minimum && value <= maximum)
        return value;
    char expected[80];
    snprintf(expected, sizeof expected, "an integer from %" PRIu64 " to %" PRIu64, minimum,
             maximum);
    report_invalid_value(parser, option, expected);
    return 0;
}

static int parse_limit(SettingsParser *parser, OptionId option) {
    return (int)parse_integer(parser, option, 1, LIMIT_MAX);
}

// Returns the value's index in the null-terminated `choices`, or 0 if there is no valid value.
static int parse_choice(SettingsParser *parser, OptionId option, const char *const *choices) {
    const char *text = get_text(parser, option);
    for (int i = 0; choices[i]; i++)
        if (!text || strcasecmp(text, choices[i]) == 0)
            return i;
    Buffer expected = {};
    buffer_append_text(&expected, choices[0]);
    for (int i = 1; choices[i]; i++)
        buffer_format(&expected, "%s%s", choices[i + 1] ? ", " : " or ", choices[i]);
    report_invalid_value(parser, option, buffer_get_text(&expected));
    buffer_free(&expected);
    return 0;
}

static bool parse_switch(SettingsParser *parser, OptionId option) {
    static const char *const choices[] = {"no", "yes", "false", "true", "off",
                                          "on", "0",   "1",     nullptr};
    return parse_choice(parser, option, choices) % 2;
}

// Returns null for an absent or empty value.
static const char *parse_display_text(SettingsParser *parser, OptionId option, size_t max_length) {
    const char *text = get_text(parser, option);
    if (!text || !*text)
        return nullptr;
    if (strlen(text) > max_length || !utf8_is_printable_string(text)) {
        char expected[80];
        snprintf(expected, sizeof expected,
                 "at most %zu bytes of UTF-8, with no invisible characters", max_length);
        report_invalid_value(parser, option, expected);
    }
    return text;
}

static int parse_turn_timeout_ms(SettingsParser *parser) {
    char *end = nullptr;
    double seconds = strtod(get_text(parser, OPT_TURN_TIMEOUT), &end);
    if (!*end && seconds >= MIN_TURN_TIMEOUT_SECONDS && seconds <= MAX_TURN_TIMEOUT_SECONDS)
        return (int)lround(seconds * 1000);
    report_invalid_value(parser, OPT_TURN_TIMEOUT, "from 0.05 to 30 seconds");
    return 0;
}

static bool is_off(const char *text) {
    return strcasecmp(text, "off") == 0;
}

// Only a numeric address is accepted, because a name may resolve to any address.
static bool is_loopback_endpoint(const char *endpoint) {
    size_t length = (size_t)(strrchr(endpoint, ':') - endpoint);
    size_t bracket_length = length >= 2 && endpoint[0] == '[' && endpoint[length - 1] == ']';
    Address address;
    return address_parse(endpoint + bracket_length, length - 2 * bracket_length, &address) &&
           address_is_loopback(&address);
}

// Returns null if the listener is off. Giving --listen or --builder disables the defaults of all
// the others.
static const char *parse_address(SettingsParser *parser, OptionId option) {
    const char *text = get_text(parser, option);
    bool is_builder_mode = is_given(parser, OPT_BUILDER);
    if (!is_given(parser, option) && is_builder_mode)
        return option == OPT_LISTEN ? BUILDER_ADDRESS : nullptr;
    if (!is_given(parser, option))
        return is_given(parser, OPT_LISTEN) ? nullptr : text;
    if (is_off(text))
        return nullptr;
    if (!address_has_port(text))
        report_invalid_value(parser, option,
                             "HOST:PORT, :PORT or off, with a port from 0 to 65535");
    else if (is_builder_mode && !is_loopback_endpoint(text))
        report_invalid_value(parser, option,
                             "a loopback address with --builder, such as 127.0.0.1:PORT");
    return text;
}

// The result may borrow from `default_path`.
static const char *parse_side_file_path(const SettingsParser *parser, OptionId option,
                                        Buffer *default_path) {
    buffer_format(default_path, "%s%s", get_text(parser, OPT_DB),
                  option_table[option].database_suffix);
    return is_given(parser, option) ? get_text(parser, option) : buffer_get_text(default_path);
}

static void parse_listeners(SettingsParser *parser, NetSettings *net) {
    static const OptionId options[TRANSPORT_COUNT] = {[TRANSPORT_TELNET] = OPT_LISTEN,
                                                      [TRANSPORT_TLS] = OPT_TLS,
                                                      [TRANSPORT_WEB] = OPT_WEB,
                                                      [TRANSPORT_SSH] = OPT_SSH};
    bool has_listener = false;
    for (TransportType transport = 0; transport < TRANSPORT_COUNT; transport++) {
        // A transport that this build lacks has no default.
        if (net_has_transport(transport) || is_given(parser, options[transport]))
            net->endpoints[transport] = parse_address(parser, options[transport]);
        has_listener |= net->endpoints[transport] != nullptr;
    }
    if (!has_listener)
        report_error(parser, "no transport is enabled: set one of --listen, --tls, --ssh or --web");
    else if (is_given(parser, OPT_TLS_CERT) != is_given(parser, OPT_TLS_KEY))
        report_error(parser, "--tls-cert and --tls-key must be given together");
    else if (net->endpoints[TRANSPORT_TLS] && !is_given(parser, OPT_TLS_CERT))
        report_error(parser, "--tls needs --tls-cert and --tls-key");
}

static void parse_network_settings(SettingsParser *parser, ServerSettings *settings) {
    NetSettings *net = &settings->net;
    net->tls_certificate_path = get_text(parser, OPT_TLS_CERT);
    net->tls_key_path = get_text(parser, OPT_TLS_KEY);
    net->ssh_host_key_path =
        parse_side_file_path(parser, OPT_SSH_KEY, &settings->default_ssh_key_path);
    net->trusted_proxies = get_text(parser, OPT_TRUSTED_PROXIES);
    net->web_origins = get_text(parser, OPT_WEB_ORIGINS);
    net->server_name = parse_display_text(parser, OPT_NAME, NAME_MAX_BYTES);
    net->server_description = parse_display_text(parser, OPT_GREETING, GREETING_MAX_BYTES);
    net->max_connections = parse_limit(parser, OPT_MAX_CONNECTIONS);
    net->max_per_address = parse_limit(parser, OPT_MAX_PER_ADDRESS);
    parse_listeners(parser, net);
    // A proxy would connect remote players from loopback.
    settings->is_builder_mode = is_given(parser, OPT_BUILDER);
    if (settings->is_builder_mode && (net->trusted_proxies || net->web_origins))
        report_error(parser,
                     "--builder cannot be combined with --trusted-proxies or --web-origins");
    settings->metrics_address = parse_address(parser, OPT_METRICS);
    const char *control_path =
        parse_side_file_path(parser, OPT_CONTROL, &settings->default_control_path);
    settings->control_path = is_off(control_path) ? nullptr : control_path;
}

static void parse_game_settings(SettingsParser *parser, ServerSettings *settings) {
    static const char *const fov_names[] = {[FOV_SYMMETRIC] = "symmetric",
                                            [FOV_CLASSIC] = "classic",
                                            [FOV_PERMISSIVE] = "permissive",
                                            nullptr};
    static const char *const sign_up_modes[] = {"open", "invitation", nullptr};
    settings->database_path = get_text(parser, OPT_DB);
    settings->world_path = get_text(parser, OPT_WORLD);
    settings->has_seed = is_given(parser, OPT_SEED);
    settings->game.seed = parse_integer(parser, OPT_SEED, 0, UINT64_MAX);
    settings->game.fov_algorithm = (FovAlgorithm)parse_choice(parser, OPT_FOV, fov_names);
    settings->game.turn_timeout_ms = parse_turn_timeout_ms(parser);
    settings->defaults_to_line_mode = parse_switch(parser, OPT_PLAIN);
    settings->requires_invitation = parse_choice(parser, OPT_SIGN_UP, sign_up_modes);
    settings->max_sign_ups_per_hour = parse_limit(parser, OPT_MAX_SIGN_UPS);
    settings->log_level = (LogLevel)parse_choice(parser, OPT_LOG_LEVEL, log_level_names);
}

// The value counts columns and rows from 1, as text editors do.
static Point parse_position(SettingsParser *parser, OptionId option) {
    const char *text = get_text(parser, option);
    if (!text)
        return (Point){};
    char *end = nullptr;
    long x = strtol(text, &end, 10);
    long y = *end == ',' ? strtol(end + 1, &end, 10) : 0;
    if (!*end && x >= 1 && x <= LEVEL_MAX_SIDE && y >= 1 && y <= LEVEL_MAX_SIDE)
        return (Point){(int)x - 1, (int)y - 1};
    report_invalid_value(parser, option, "a column and a row, counted from 1, such as 7,3");
    return (Point){};
}

static void parse_actions(SettingsParser *parser, ServerSettings *settings) {
    settings->should_print_help = is_given(parser, OPT_HELP);
    settings->should_print_version = is_given(parser, OPT_VERSION);
    settings->should_print_config = is_given(parser, OPT_PRINT_CONFIG);
    settings->should_check = is_given(parser, OPT_CHECK);
    settings->export_directory = get_text(parser, OPT_EXPORT_WORLD);
    settings->check_world_path = get_text(parser, OPT_CHECK_WORLD);
    settings->should_show_level = is_given(parser, OPT_SHOW_LEVEL);
    settings->preview.level_id = get_text(parser, OPT_SHOW_LEVEL);
    settings->preview.has_viewpoint = is_given(parser, OPT_FROM);
    settings->preview.viewpoint = parse_position(parser, OPT_FROM);
    settings->preview.light_radius = (int)parse_integer(parser, OPT_RADIUS, 0, FOV_MAX_RADIUS);
    if (settings->preview.has_viewpoint ? !settings->should_show_level
                                        : is_given(parser, OPT_RADIUS))
        report_error(parser, "--radius needs --from, and that needs --show-level");
}

// Each of these replaces serving, so a second one would be ignored.
static void check_single_action(SettingsParser *parser) {
    static const OptionId actions[] = {OPT_PRINT_CONFIG, OPT_CHECK, OPT_EXPORT_WORLD,
                                       OPT_CHECK_WORLD, OPT_SHOW_LEVEL};
    const char *first_name = nullptr;
    for (int i = 0; i < COUNT_OF(actions) && !parser->has_failed; i++) {
        if (!is_given(parser, actions[i]))
            continue;
        const char *name = option_table[actions[i]].name;
        if (first_name) {
            buffer_format(parser->error, "--%s cannot be combined with --%s", first_name, name);
            parser->has_failed = true;
        }
        first_name = name;
    }
}

bool settings_parse(ServerSettings *settings, int count, char **arguments, Buffer *error) {
    *settings = (ServerSettings){.arguments = arguments};
    RawOption *raw_options = settings->raw_options;
    if (!option_table_parse_arguments(raw_options, count, arguments, error))
        return false;
    const char *config_path = raw_options[OPT_CONFIG].text;
    if (config_path && !config_file_read(raw_options, config_path, error)) {
        error->length--; // removes the final newline
        return false;
    }
    SettingsParser parser = {.raw_options = raw_options, .error = error};
    parse_network_settings(&parser, settings);
    parse_game_settings(&parser, settings);
    parse_actions(&parser, settings);
    check_single_action(&parser);
    return !parser.has_failed;
}

void settings_free(ServerSettings *settings) {
    for (OptionId option = 0; option < OPT_COUNT; option++)
        free(settings->raw_options[option].text);
    buffer_free(&settings->default_ssh_key_path);
    buffer_free(&settings->default_control_path);
}
