#include "admin_protocol/protocol.h"

#include <stdlib.h>
#include <string.h>

#include "text/utf8.h"

const AdminCommandUsage admin_command_usage[ADMIN_COMMAND_COUNT] = {
    [ADMIN_STATUS] = {"status", .help = "how the server is doing"},
    [ADMIN_WHO] = {"who", .help = "who is playing, where and from where"},
    [ADMIN_SAY] = {"say", .text = "TEXT", .help = "tell everyone"},
    [ADMIN_KICK] = {"kick", "WHO", "[REASON]", .help = "disconnect"},
    [ADMIN_MUTE] = {"mute", "WHO", "[REASON]", "for", "silence, by default for good",
                    .accepts_force = true},
    [ADMIN_UNMUTE] = {"unmute", "WHO", .help = "lift a mute"},
    [ADMIN_BAN] = {"ban", "WHO", "[REASON]", "for", "keep out, by default for good",
                   .accepts_force = true},
    [ADMIN_UNBAN] = {"unban", "WHO", .help = "lift a ban"},
    [ADMIN_BANS] = {"bans", .help = "list the bans and mutes"},
    [ADMIN_INVITE] = {"invite", .time_option = "for", .help = "make a code for one sign-up (7d)"},
    [ADMIN_PASSWD] = {"passwd", "NAME", .help = "set a password, read from standard input"},
    [ADMIN_DELETE] = {"delete", "NAME", .help = "remove a hero and all their data"},
    [ADMIN_BACKUP] = {"backup", "FILE", .help = "copy the database to a new file"},
    [ADMIN_RELOAD] = {"reload", .help = "read the world and the certificate again",
                      .accepts_force = true},
    [ADMIN_RESTART] = {"restart", .help = "run gloamd afresh, keeping the players",
                       .accepts_force = true},
    [ADMIN_SHUTDOWN] = {"shutdown", .text = "[REASON]", "in", "save and stop, by default now"},
    [ADMIN_CANCEL_SHUTDOWN] = {"shutdown cancel", .help = "end the countdown to a shutdown"},
};

AdminCommandType admin_protocol_find_command(const char *name) {
    AdminCommandType type = 0;
    while (type < ADMIN_COMMAND_COUNT && strcmp(name, admin_command_usage[type].name) != 0)
        type++;
    return type;
}

// The fields of a request, each terminated by a NUL. During an upgrade, gloamctl and gloamd are of
// different releases, so the decoder ignores extra fields, and treats missing ones from FIELD_FLAGS
// on as empty.
enum {
    FIELD_COMMAND,
    FIELD_FORMAT,
    FIELD_SECONDS,
    FIELD_SUBJECT,
    FIELD_TEXT,
    FIELD_FLAGS,
    FIELD_COUNT
};

#define FLAG_FORCED "f"
#define FLAG_TEXT_LITERAL "l"

void admin_protocol_encode_command(const AdminCommand *command, Buffer *output) {
    buffer_format(output, "%s%c%s%c%d%c%s%c%s%c%s%s%c", admin_command_usage[command->type].name, 0,
                  command->wants_json ? "json" : "text", 0, command->seconds, 0, command->subject,
                  0, command->text, 0, command->is_forced ? FLAG_FORCED : "",
                  command->is_text_literal ? FLAG_TEXT_LITERAL : "", 0);
}

bool admin_protocol_decode_command(const Buffer *bytes, AdminCommand *command) {
    const char *fields[FIELD_COUNT] = {[FIELD_FLAGS] = ""};
    size_t offset = 0;
    for (int i = 0; i < FIELD_COUNT && (i < FIELD_FLAGS || offset < bytes->length); i++) {
        if (offset == bytes->length || !memchr(bytes->bytes + offset, 0, bytes->length - offset))
            return false;
        fields[i] = bytes->bytes + offset;
        offset += strlen(fields[i]) + 1;
    }
    long seconds = strtol(fields[FIELD_SECONDS], nullptr, 10);
    *command = (AdminCommand){
        .type = admin_protocol_find_command(fields[FIELD_COMMAND]),
        .wants_json = strcmp(fields[FIELD_FORMAT], "json") == 0,
        .seconds = (int)seconds,
        .subject = fields[FIELD_SUBJECT],
        .text = fields[FIELD_TEXT],
        .is_forced = strstr(fields[FIELD_FLAGS], FLAG_FORCED) != nullptr,
        .is_text_literal = strstr(fields[FIELD_FLAGS], FLAG_TEXT_LITERAL) != nullptr,
    };
    return command->type < ADMIN_COMMAND_COUNT && seconds >= 0 && seconds <= ADMIN_MAX_SECONDS;
}

json_t *admin_protocol_make_json_string(const char *text) {
    Buffer valid_text = {};
    while (*text)
        utf8_append_char(&valid_text, utf8_decode_next(&text));
    json_t *string = json_string(buffer_get_text(&valid_text));
    buffer_free(&valid_text);
    return string;
}

static int append_json_chunk(const char *bytes, size_t length, void *output) {
    buffer_append(output, bytes, length);
    return 0;
}

static void encode_json_body(Buffer *output, bool has_succeeded, const char *message,
                             json_t *members) {
    json_t *body = json_pack("{s:b}", "ok", has_succeeded);
    if (message)
        json_object_set_new(body, has_succeeded ? "message" : "error",
                            admin_protocol_make_json_string(message));
    if (members)
        json_object_update(body, members);
    json_dump_callback(body, append_json_chunk, output, JSON_COMPACT | JSON_REAL_PRECISION(15));
    json_decref(body);
}

void admin_protocol_encode_response(Buffer *output, bool has_succeeded, bool wants_json,
                                    const char *message, json_t *members) {
    buffer_append_byte(output, has_succeeded ? ADMIN_RESPONSE_SUCCESS : ADMIN_RESPONSE_FAILURE);
    if (wants_json)
        encode_json_body(output, has_succeeded, message, members);
    else
        buffer_append_text(output, message);
    if (output->bytes[output->length - 1] != '\n')
        buffer_append_byte(output, '\n');
}
