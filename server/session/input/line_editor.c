#include "session/input/line_editor.h"

#include "session/commands/account_commands.h"
#include "session/commands/chat_commands.h"
#include "session/commands/command_line.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"
#include "session/login/login_flow.h"

// Only an empty line closes this prompt: a player may type several passwords before noticing it.
static void submit_interrupted_line(Session *session, const char *text) {
    if (*text)
        session->input.prompt = PROMPT_INTERRUPTED;
    else if (!session_is_logged_in(session))
        login_prompt_for_name(session);
}

static void dispatch_line(Session *session, Prompt prompt, const char *text) {
    if (prompt == PROMPT_LINE || prompt == PROMPT_COMMAND || (prompt == PROMPT_SAY && *text == '/'))
        command_line_run(session, text);
    else if (prompt == PROMPT_SAY)
        chat_commands_submit_line(session, text);
    else if (prompt == PROMPT_INTERRUPTED)
        submit_interrupted_line(session, text);
    else if (session_is_logged_in(session))
        account_commands_submit_line(session, prompt, text);
    else
        login_submit_line(session, prompt, text);
}

static void submit_line(Session *session, Prompt prompt) {
    LineBuffer line = session->input.line;
    session->input.line = (LineBuffer){};
    session->input.prompt = PROMPT_NONE;
    output_end_prompt_line(&session->output);
    if (line.has_overflowed) {
        OUTPUT_ERROR(session, LABEL_LINE_TOO_LONG);
        if (!session_is_logged_in(session) || prompt_is_secret(prompt))
            session->input.prompt = prompt;
    } else if (prompt_is_secret(prompt)) {
        dispatch_line(session, prompt, line_buffer_get_text(&line));
    } else {
        Buffer clean = {};
        utf8_sanitize(&clean, line_buffer_get_text(&line));
        dispatch_line(session, prompt, buffer_get_text(&clean));
        buffer_free(&clean);
    }
    line_buffer_clear(&line);
}

static void erase_text(Session *session, Prompt prompt, Key key) {
    LineBuffer *line = &session->input.line;
    do {
        for (int cell_count = line_buffer_remove_last(line);
             cell_count > 0 && !prompt_is_secret(prompt); cell_count--)
            output_echo(session, "\b \b");
    } while (line->length && key != KEY_BACKSPACE &&
             (key != KEY_CONTROL('W') || line->text[line->length - 1] != ' '));
}

static void cancel_line(Session *session, Prompt prompt) {
    erase_text(session, prompt, KEY_CONTROL('U'));
    account_state_wipe_secrets(&session->account);
    if (!session_is_logged_in(session))
        session_request_close(session, LABEL_BYE);
    else if (session->input.prompt)
        output_end_prompt_line(&session->output);
    session->input.prompt = PROMPT_NONE;
}

static void insert_character(Session *session, Prompt prompt, Key key) {
    bool is_secret = prompt_is_secret(prompt);
    bool is_allowed =
        is_secret ? key >= ' ' && key < KEY_UP && key != KEY_BACKSPACE : utf8_is_printable(key);
    if (!is_allowed || !line_buffer_append(&session->input.line, key) || is_secret)
        return;
    char bytes[UTF8_MAX_CHAR_BYTES + 1] = {};
    utf8_encode_char(key, bytes);
    output_echo(session, bytes);
}

// Backspace never closes a secret prompt, where the player cannot see that the text is empty.
static bool is_cancel_key(const Session *session, Prompt prompt, Key key) {
    bool is_empty = session->input.line.length == 0;
    if (key == KEY_CONTROL('C') || (key == KEY_CONTROL('D') && is_empty))
        return true;
    return session_is_full_screen(session) &&
           (key == KEY_ESCAPE || (key == KEY_BACKSPACE && is_empty && !prompt_is_secret(prompt)));
}

void line_editor_handle_key(Session *session, Key key, bool is_pasted) {
    Prompt prompt = session_get_active_prompt(session);
    if (!session->input.line.length)
        memcpy(session->chat.reply_recipient, session->chat.last_sender, ACCOUNT_NAME_SIZE);
    if (is_pasted) {
        bool is_separator = (key == KEY_ENTER || key == KEY_TAB) && !prompt_is_secret(prompt);
        insert_character(session, prompt, is_separator ? ' ' : key);
    } else if (key == KEY_ENTER) {
        submit_line(session, prompt);
    } else if (is_cancel_key(session, prompt, key)) {
        cancel_line(session, prompt);
    } else if (key == KEY_BACKSPACE || key == KEY_CONTROL('U') || key == KEY_CONTROL('W')) {
        erase_text(session, prompt, key);
    } else {
        insert_character(session, prompt, key == KEY_TAB ? ' ' : key);
    }
}
