#include "session/commands/command_line.h"

#include "session/commands/account_commands.h"
#include "session/commands/action_commands.h"
#include "session/commands/chat_commands.h"
#include "session/commands/command_table.h"
#include "session/commands/spectator.h"
#include "session/core/name_matcher.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"

static bool is_chat_command(const CommandEntry *entry) {
    return entry && (entry->handler == chat_commands_speak ||
                     entry->handler == chat_commands_tell || entry->handler == chat_commands_reply);
}

// An alarm drops the other commands that were typed ahead. These are kept because a password may
// follow them, or because the player would assume that the chat was sent.
static bool is_kept_after_alarm(const CommandEntry *entry) {
    return is_chat_command(entry) || (entry && entry->handler == account_commands_run);
}

// Chat continues spectating, as does a watch command until it succeeds. Any other command ends it.
// Returns false for a line of line mode that may be conversation instead, such as "stop that".
static bool update_spectating(Session *session, const CommandEntry *entry, const char *argument,
                              bool is_explicit) {
    MessageId word = entry ? entry->word : MESSAGE_ID_NONE;
    bool is_party_list = word == LABEL_WORD_PARTY && !*argument;
    if (!session->spectated || word == LABEL_WORD_WATCH ||
        (is_chat_command(entry) && !is_party_list))
        return true;
    if (is_explicit || (!*argument && (word == LABEL_WORD_STOP || word == LABEL_WORD_QUIT))) {
        spectator_stop(session);
        return true;
    }
    OUTPUT_INFO(session, LABEL_WATCHING_TYPED, .who.hero_name = session->spectated->account.name);
    return false;
}

static void drop_stale_line(Session *session) {
    if (!session->input.has_reported_stale_lines)
        OUTPUT_INFO(session, LABEL_LINES_DROPPED);
    session->input.has_reported_stale_lines = true;
}

// The argument is not echoed, since it may be a password.
static void reject_argument(Session *session, const char *word) {
    OUTPUT_ERROR(session, LABEL_TAKES_NO_ARGUMENT, .text = word);
}

void command_line_run(Session *session, const char *line) {
    bool is_explicit = !*line || *line == '/' || session_is_full_screen(session);
    line += *line == '/';
    line += strspn(line, " ");
    if (!session->input.is_line_stale)
        message_log_mark_read(&session->output.message_log);
    if (*line == '\'' || *line == '"') {
        chat_commands_speak(session, COMMAND_SAY, line + 1);
        return;
    }
    char word[MATCHER_QUERY_SIZE];
    const char *argument = matcher_split_word(line, word);
    const CommandEntry *entry = command_table_find_word(session, word);
    if (!update_spectating(session, entry, argument, is_explicit))
        return;
    if (session->input.is_line_stale && !is_kept_after_alarm(entry))
        drop_stale_line(session);
    else if (entry && (entry->argument || !*argument))
        entry->handler(session, entry->value, argument);
    else if (!*line || action_commands_choose_reply(session, line))
        return;
    else if (entry)
        reject_argument(session, word);
    else
        OUTPUT_ERROR(session,
                     session_is_full_screen(session) ? LABEL_UNKNOWN_COMMAND : LABEL_UNKNOWN_TYPED,
                     .text = word);
}

bool command_line_run_before_login(Session *session, const char *line) {
    char word[MATCHER_QUERY_SIZE];
    const char *argument = matcher_split_word(line, word);
    const CommandEntry *entry = command_table_find_word(session, word);
    if (!entry || entry->scope != SCOPE_LOGIN)
        return false;
    if (entry->argument || !*argument)
        entry->handler(session, entry->value, argument);
    else
        reject_argument(session, word);
    return true;
}
