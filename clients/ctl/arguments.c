#include "arguments.h"

#include <ctype.h>
#include <getopt.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/count_of.h"
#include "base/vec.h"
#include "reason_validation.h"
#include "socket_lookup.h"

static constexpr int EXIT_USAGE = 2;

// The parts of the command line whose meaning depends on the command. The strings are borrowed.
typedef struct {
    VEC(char *) operands;    // ends with a null pointer
    const char *time_option; // "for" or "in", if one was given
    const char *reason;      // --reason
    bool has_cancel_option;
} CommandLine;

[[noreturn, gnu::format(printf, 1, 2)]] static void exit_with_usage_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("gloamctl: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs(" (see gloamctl --help)\n", stderr);
    va_end(arguments);
    exit(EXIT_USAGE);
}

static const char *format_synopsis(const AdminCommandUsage *usage, Buffer *line) {
    line->length = 0;
    buffer_append_text(line, usage->name);
    if (usage->time_option)
        buffer_format(line, " [--%s TIME]", usage->time_option);
    if (usage->subject)
        buffer_format(line, " %s", usage->subject);
    if (usage->text)
        buffer_format(line, " %s", usage->text);
    return buffer_get_text(line);
}

static void print_help(Buffer *line) {
    puts("Usage: gloamctl [option...] COMMAND [argument...]\nManages a running gloamd.\n");
    for (AdminCommandType type = 0; type < ADMIN_COMMAND_COUNT; type++)
        printf("  %-31s %s\n", format_synopsis(&admin_command_usage[type], line),
               admin_command_usage[type].help);
    puts("\nWHO is a hero's name or an address. TIME is seconds, or is like 10m, 2h or 7d.\n\n"
         "  --socket FILE  the server's socket (the one here, or in " PACKAGE_DIRECTORY ")\n"
         "  --reason TEXT  a REASON that would otherwise look like a time, a name or a command\n"
         "  --force        ban or mute an unused name; reload or restart a world with problems\n"
         "  --json         answer in JSON\n"
         "  --help         print this\n"
         "  --version      print the version");
}

static int parse_duration(const char *text) {
    static const struct {
        const char *unit;
        int seconds;
    } units[] = {{"", 1}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}, {"w", 604800}};
    char *unit = nullptr;
    long number = strtol(text, &unit, 10);
    for (int i = 0; i < COUNT_OF(units) && isdigit((unsigned char)*text); i++)
        if (strcmp(unit, units[i].unit) == 0 && number <= ADMIN_MAX_SECONDS / units[i].seconds)
            return (int)number * units[i].seconds;
    exit_with_usage_error("'%s' is not a time such as 90, 10m, 2h or 7d, of at most 30 years",
                          text);
}

static void set_option_once(const char **target, const char *value, const char *description) {
    if (*target)
        exit_with_usage_error("%s is given twice", description);
    *target = value;
}

static CommandLine parse_options(Arguments *arguments, int count, char **words) {
    static const struct option long_options[] = {
        {"socket", required_argument, nullptr, 's'}, {"json", no_argument, nullptr, 'j'},
        {"for", required_argument, nullptr, 't'},    {"in", required_argument, nullptr, 't'},
        {"reason", required_argument, nullptr, 'r'}, {"force", no_argument, nullptr, 'f'},
        {"cancel", no_argument, nullptr, 'c'},       {"help", no_argument, nullptr, 'h'},
        {"version", no_argument, nullptr, 'v'},      {}};
    // The "-" has operands returned in order, with this code. Without it, POSIXLY_CORRECT in the
    // environment would make a reason of every option that follows the command name.
    constexpr int operand_code = 1;
    CommandLine line = {};
    for (int code, index = 0;
         (code = getopt_long(count, words, "-ch", long_options, &index)) != -1;) {
        switch (code) {
        case operand_code:
            VEC_PUSH(line.operands, optarg);
            break;
        case 's':
            set_option_once(&arguments->socket_path, optarg, "--socket");
            break;
        case 'j':
            arguments->command.wants_json = true;
            break;
        case 't':
            set_option_once(&line.time_option, long_options[index].name, "a time");
            arguments->command.seconds = parse_duration(optarg);
            break;
        case 'r':
            set_option_once(&line.reason, optarg, "--reason");
            break;
        case 'f':
            arguments->command.is_forced = true;
            break;
        case 'c':
            line.has_cancel_option = true;
            break;
        case 'h':
            print_help(&arguments->text);
            exit(EXIT_SUCCESS);
        case 'v':
            puts("gloamctl " GLOAM_VERSION);
            exit(EXIT_SUCCESS);
        default:
            exit(EXIT_USAGE);
        }
    }
    for (int i = optind; i < count; i++) // those after "--"
        VEC_PUSH(line.operands, words[i]);
    VEC_PUSH(line.operands, nullptr);
    return line;
}

static void read_password(Buffer *password) {
    char *line = buffer_reserve(password, BUFSIZ);
    if (!isatty(STDIN_FILENO)) {
        password->length = fgets(line, BUFSIZ, stdin) ? strcspn(line, "\r\n") : 0;
        return;
    }
    char *entered = getpass("New password: ");
    buffer_append_text(password, entered ? entered : "");
    entered = getpass("Repeat password: ");
    if (!entered || strcmp(entered, buffer_get_text(password)) != 0)
        exit_with_usage_error("the passwords differ");
    explicit_bzero(entered, strlen(entered));
}

static void confirm_deletion(const char *name) {
    if (!isatty(STDIN_FILENO))
        return;
    fprintf(stderr, "Delete %s for good? [y/N] ", name);
    if (tolower(getchar()) != 'y')
        exit(EXIT_FAILURE);
}

static void parse_subject(Arguments *arguments, const char *word) {
    if (arguments->command.type == ADMIN_BACKUP && (!*word || strcmp(word, "-") == 0))
        exit_with_usage_error("FILE must be a path, not '%s': the server writes the backup itself",
                              word);
    // The server has a working directory of its own.
    if (arguments->command.type == ADMIN_BACKUP && *word != '/') {
        char working_directory[PATH_MAX];
        if (!getcwd(working_directory, sizeof working_directory))
            exit_with_usage_error(
                "cannot get the working directory: FILE must be an absolute path");
        buffer_format(&arguments->subject, "%s/", working_directory);
    }
    buffer_append_text(&arguments->subject, word);
    if (arguments->subject.length >= PATH_MAX)
        exit_with_usage_error("an argument has at most %d bytes", PATH_MAX - 1);
}

static bool skip_keyword(char ***operand, const char *keyword) {
    bool is_match = **operand && strcasecmp(**operand, keyword) == 0;
    *operand += is_match;
    return is_match;
}

// Returns the operands that follow the command name.
static char **parse_command_type(AdminCommand *command, const CommandLine *line) {
    char **operand = line->operands.items;
    if (!*operand)
        exit_with_usage_error("expected a command");
    command->type = admin_protocol_find_command(*operand);
    if (command->type == ADMIN_COMMAND_COUNT)
        exit_with_usage_error("'%s' is not a command", *operand);
    operand++;
    if (command->type != ADMIN_SHUTDOWN)
        return operand;
    if (skip_keyword(&operand, "cancel") || line->has_cancel_option)
        command->type = ADMIN_CANCEL_SHUTDOWN;
    else if (!line->time_option)
        skip_keyword(&operand, "now");
    return operand;
}

static bool accepts_reason(const AdminCommandUsage *usage) {
    return usage->text && *usage->text == '[';
}

static void check_options(const AdminCommand *command, const CommandLine *line) {
    const AdminCommandUsage *usage = &admin_command_usage[command->type];
    const char *time_option = line->time_option;
    if (time_option && usage->time_option && strcmp(time_option, usage->time_option) != 0)
        exit_with_usage_error("%s takes --%s TIME, not --%s", usage->name, usage->time_option,
                              time_option);
    if (time_option && !usage->time_option)
        exit_with_usage_error("%s does not take --%s", usage->name, time_option);
    if (time_option && command->seconds == 0 && command->type != ADMIN_SHUTDOWN)
        exit_with_usage_error("--%s must be at least a second", time_option);
    if (line->reason && !accepts_reason(usage))
        exit_with_usage_error("%s does not take --reason", usage->name);
    if (command->is_forced && !usage->accepts_force)
        exit_with_usage_error("%s does not take --force", usage->name);
    if (line->has_cancel_option && command->type != ADMIN_CANCEL_SHUTDOWN)
        exit_with_usage_error("%s does not take --cancel", usage->name);
}

// `words` are the operands that were joined into `text`.
static void check_reason(AdminCommandType type, const CommandLine *line, char **words,
                         const char *text) {
    const char *time_option = admin_command_usage[type].time_option;
    if (reason_resembles_time(words, line->time_option != nullptr)) {
        if (!time_option)
            exit_with_usage_error("'%s' looks like a time: use ban --for TIME, or --reason TEXT",
                                  text);
        exit_with_usage_error(
            "'%s' looks like a time: give --%s TIME, as in --%s 10m, or --reason TEXT", text,
            time_option, time_option);
    }
    if (type == ADMIN_SHUTDOWN && reason_resembles_command(words))
        exit_with_usage_error(
            "'%s' looks like a command: use shutdown cancel, --in TIME or --reason TEXT", text);
}

static void parse_operands(Arguments *arguments, const CommandLine *line, char **operand) {
    AdminCommand *command = &arguments->command;
    const AdminCommandUsage *usage = &admin_command_usage[command->type];
    Buffer *text = &arguments->text;
    if (usage->subject && *operand)
        parse_subject(arguments, *operand++);
    if (*operand && (!usage->text || line->reason))
        exit_with_usage_error("'%s' is an extra argument; expected: %s", *operand,
                              format_synopsis(usage, text));
    buffer_append_text(text, line->reason ? line->reason : "");
    for (char **word = operand; *word; word++)
        buffer_format(text, "%s%s", text->length ? " " : "", *word);
    if ((usage->subject && !arguments->subject.length) ||
        (usage->text && !accepts_reason(usage) && !text->length))
        exit_with_usage_error("expected: %s", format_synopsis(usage, text));
    if (accepts_reason(usage))
        check_reason(command->type, line, operand, buffer_get_text(text));
    command->is_text_literal = line->reason || (*operand && strchr(*operand, ' '));
}

void arguments_parse(Arguments *arguments, int count, char **words) {
    AdminCommand *command = &arguments->command;
    CommandLine line = parse_options(arguments, count, words);
    char **operands = parse_command_type(command, &line);
    check_options(command, &line);
    parse_operands(arguments, &line, operands);
    VEC_FREE(line.operands);

    command->subject = buffer_get_text(&arguments->subject);
    if (command->type == ADMIN_PASSWD)
        read_password(&arguments->text);
    if (command->type == ADMIN_DELETE)
        confirm_deletion(command->subject);
    if (arguments->text.length > ADMIN_MAX_TEXT_BYTES)
        exit_with_usage_error("the text has more than %d bytes", ADMIN_MAX_TEXT_BYTES);
    command->text = buffer_get_text(&arguments->text);
}

void arguments_free(Arguments *arguments) {
    explicit_bzero(arguments->text.bytes, arguments->text.length);
    buffer_free(&arguments->subject);
    buffer_free(&arguments->text);
}
