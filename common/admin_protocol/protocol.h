// The protocol between gloamctl and gloamd, over a Unix socket. The client sends one command and
// shuts down its writing side. The response is a status byte, followed by the text to print.
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "base/buffer.h"

// Appended to the database path to form the default socket path.
#define ADMIN_SOCKET_SUFFIX ".gloamctl"

static constexpr char ADMIN_RESPONSE_SUCCESS = '+';
static constexpr char ADMIN_RESPONSE_FAILURE = '-';
static constexpr int ADMIN_MAX_TEXT_BYTES = 500;
static constexpr int ADMIN_MAX_SECONDS = 1'000'000'000; // about 30 years

typedef enum {
    ADMIN_STATUS,
    ADMIN_WHO,
    ADMIN_SAY,
    ADMIN_KICK,
    ADMIN_MUTE,
    ADMIN_UNMUTE,
    ADMIN_BAN,
    ADMIN_UNBAN,
    ADMIN_BANS,
    ADMIN_INVITE,
    ADMIN_PASSWD,
    ADMIN_DELETE,
    ADMIN_BACKUP,
    ADMIN_RELOAD,
    ADMIN_RESTART,
    ADMIN_SHUTDOWN,
    ADMIN_CANCEL_SHUTDOWN,
    ADMIN_COMMAND_COUNT,
} AdminCommandType;

// The syntax of a command. Each argument has its name in the help, or is null if the command lacks
// it.
typedef struct {
    const char *name;
    const char *subject;
    const char *text;        // all remaining operands; in brackets if optional
    const char *time_option; // the option that gives `seconds`
    const char *help;
    bool accepts_force;
} AdminCommandUsage;

extern const AdminCommandUsage admin_command_usage[ADMIN_COMMAND_COUNT];

// The strings are borrowed, and are empty if absent, never null.
typedef struct {
    AdminCommandType type;
    bool wants_json;
    int seconds; // 0 if not given
    const char *subject, *text;
    bool is_forced;       // --force
    bool is_text_literal; // `text` was quoted or given by --reason, so it names no second subject
} AdminCommand;

// Returns ADMIN_COMMAND_COUNT if no command has that name.
AdminCommandType admin_protocol_find_command(const char *name);
void admin_protocol_encode_command(const AdminCommand *command, Buffer *output);
// `command` then borrows from `bytes`. Returns false if the command is unknown or malformed.
[[nodiscard]] bool admin_protocol_decode_command(const Buffer *bytes, AdminCommand *command);

// Appends a complete response. In JSON, it is an object with "ok", then "message" or "error" unless
// `message` is null, then the members of the borrowed object `members` unless that is null.
void admin_protocol_encode_response(Buffer *output, bool has_succeeded, bool wants_json,
                                    const char *message, json_t *members);
// Like json_string(), but replaces invalid UTF-8, which a path or an error message may contain.
json_t *admin_protocol_make_json_string(const char *text);
