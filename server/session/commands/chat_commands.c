#include "session/commands/chat_commands.h"

#include <stdio.h>

#include "session/commands/account_commands.h"
#include "session/commands/menu_controller.h"
#include "session/commands/spectator.h"
#include "session/core/name_matcher.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"

static constexpr int CHAT_MAX_CELLS = 300;

// Reports an error and returns false unless the player may send `text`.
static bool check_chat_text(Session *session, const char *text) {
    if (session->manager->now_ms < session->mute_deadline_ms)
        OUTPUT_ERROR(session, LABEL_MUTED);
    else if (utf8_get_width(text) > CHAT_MAX_CELLS || strlen(text) > LINE_BUFFER_CAPACITY / 2)
        OUTPUT_ERROR(session, LABEL_CHAT_TOO_LONG, .n = CHAT_MAX_CELLS);
    else
        return *text;
    return false;
}

// What a spectator says also reaches the spectated player.
static void send_chat(Session *session, CommandType command_type, const char *text) {
    const Session *spectated = session->spectated;
    if (check_chat_text(session, text))
        session_send_command(
            session,
            (Command){command_type, .text = text,
                      .folded_name = spectated ? spectated->account.folded_name : nullptr});
}

void chat_commands_submit_line(Session *session, const char *text) {
    send_chat(session, COMMAND_SAY, text);
}

void chat_commands_speak(Session *session, int command_type, const char *text) {
    if (*text)
        send_chat(session, (CommandType)command_type, text);
    else if (command_type == COMMAND_SAY)
        session->input.prompt = PROMPT_SAY;
    else if (command_type == COMMAND_PARTY_SAY)
        menu_controller_open(session, MENU_PARTY, "");
    else
        OUTPUT_ERROR(session, LABEL_SAY_WHAT);
}

// The game knows only the heroes that are online, so any other name is looked up first.
static void send_to_account(Session *session, CommandType command_type, const char *folded_name,
                            const char *text) {
    if (game_is_online(*session->manager->game, folded_name) ||
        (command_type == COMMAND_IGNORE && game_is_ignoring(session->hero, folded_name))) {
        session_send_command(session,
                             (Command){command_type, .folded_name = folded_name, .text = text});
        spectator_remove_ignored(session);
        return;
    }
    ChatState *chat = &session->chat;
    chat->pending_type = command_type;
    snprintf(chat->pending_folded_name, sizeof chat->pending_folded_name, "%s", folded_name);
    chat->pending_text = alloc_string(text);
    account_commands_send_request(
        session, (SessionRequest){.type = REQUEST_FIND_RECIPIENT, .text = folded_name});
}

void chat_commands_handle_response(Session *session, SessionResponse response) {
    ChatState *chat = &session->chat;
    if (response.status == RESPONSE_DENIED)
        OUTPUT_ERROR(session, NOTE_UNKNOWN_HERO, .text = chat->pending_folded_name);
    else if (response.status == RESPONSE_MAILBOX_FULL && chat->pending_type == COMMAND_TELL)
        OUTPUT_ERROR(session, NOTE_MAILBOX_FULL, .who.hero_name = response.text);
    else if (!response.account_id)
        account_commands_report_failure(session, response.status);
    else
        session_send_command(session,
                             (Command){chat->pending_type, .account_id = response.account_id,
                                       .account_name = response.text,
                                       .folded_name = chat->pending_folded_name,
                                       .text = chat->pending_text});
    free(chat->pending_text);
    chat->pending_text = nullptr;
}

// Reports an error and returns false unless `query` can be a hero's name.
static bool fold_hero_name(Session *session, const char *query,
                           char folded_name[ACCOUNT_NAME_SIZE]) {
    char name[ACCOUNT_NAME_SIZE];
    bool is_valid = account_name_validate(query, name, folded_name);
    if (!is_valid)
        OUTPUT_ERROR(session, *query ? LABEL_NO_SUCH_HERO : LABEL_WHOM, .text = query);
    return is_valid;
}

static void send_tell(Session *session, const char *recipient, const char *text) {
    char folded_name[ACCOUNT_NAME_SIZE];
    if (!fold_hero_name(session, recipient, folded_name))
        return;
    if (!*text)
        OUTPUT_ERROR(session, LABEL_SAY_WHAT);
    else if (check_chat_text(session, text))
        send_to_account(session, COMMAND_TELL, folded_name, text);
}

void chat_commands_tell(Session *session, int, const char *argument) {
    char recipient[MATCHER_QUERY_SIZE];
    const char *text = matcher_split_word(argument, recipient);
    send_tell(session, recipient, text);
}

void chat_commands_reply(Session *session, int, const char *text) {
    if (*session->chat.reply_recipient)
        send_tell(session, session->chat.reply_recipient, text);
    else
        OUTPUT_ERROR(session, LABEL_NOBODY_TO_REPLY_TO);
}

void chat_commands_record_sender(Session *session, const Message *message) {
    bool is_private = message->id == NOTE_TELL_FROM;
    VEC_EACH (spectator, session->spectators)
        is_private |= message->id == NOTE_SAY &&
                      strcmp(message->who.hero_name, (*spectator)->account.name) == 0;
    if (is_private)
        snprintf(session->chat.last_sender, sizeof session->chat.last_sender, "%s",
                 message->who.hero_name);
}

void chat_commands_address_hero(Session *session, int command_type, const char *argument) {
    char query[MATCHER_QUERY_SIZE], folded_name[ACCOUNT_NAME_SIZE] = "";
    const char *rest = matcher_split_word(argument, query);
    bool needs_name = command_type == COMMAND_INVITE || command_type == COMMAND_JOIN ||
                      command_type == COMMAND_DISMISS;
    if ((*query || needs_name) && !fold_hero_name(session, query, folded_name))
        return;
    if (*rest)
        OUTPUT_ERROR(session, LABEL_BAD_ARGUMENT, .text = rest);
    else if (command_type == COMMAND_IGNORE && *query)
        send_to_account(session, COMMAND_IGNORE, folded_name, "");
    else
        session_send_command(session,
                             (Command){(CommandType)command_type, .folded_name = folded_name});
}
