#include "session/core/session_context.h"

#include "session/core/frame_scheduler.h"

MessageFormatter *session_get_formatter(const Session *session) {
    MessageFormatter *formatter = &session->manager->render_context.formatter;
    formatter->language = session->language;
    return formatter;
}

const View *session_build_view(const Session *session) {
    game_build_view(*session->manager->game, session->hero, &session->manager->view);
    return &session->manager->view;
}

bool session_is_travelling(const Session *session, const View *view) {
    return session->navigation.is_following_trail || (view->has_auto_action && !view->leader_name);
}

DisplayStyle session_get_style(const Session *session) {
    DisplayStyle style = session->preferences.style;
    if (style == STYLE_AUTO && session->terminal.has_screen_reader)
        return STYLE_SPOKEN;
    if (style == STYLE_AUTO)
        style = session->manager->settings.defaults_to_line_mode ? STYLE_PLAIN : STYLE_SCREEN;
    bool can_use_screen = session_is_logged_in(session) && session->terminal.supports_full_screen;
    return style == STYLE_SCREEN && !can_use_screen ? STYLE_PLAIN : style;
}

Prompt session_get_active_prompt(const Session *session) {
    const InputState *input = &session->input;
    if (input->prompt || !session_is_logged_in(session))
        return input->prompt;
    if (!session_is_full_screen(session))
        return PROMPT_LINE;
    // A line that was begun in line mode stays a line when the terminal turns to full screen.
    return input->line.length > 0 ? PROMPT_COMMAND : PROMPT_NONE;
}

void session_send_command(Session *session, Command command) {
    if (!session->hero)
        return;
    session->has_sent_command = true;
    session->manager->command_count += command.type != COMMAND_NO_OP;
    if (command.type < COMMAND_NO_OP)
        message_log_mark_read(&session->output.message_log);
    session->output.has_unreported_turn |=
        command.type < COMMAND_NO_OP || command.type == COMMAND_CHOOSE;
    if (command.type == COMMAND_MOVE)
        session->ui.heading = command.direction;
    session->running_command = command.type;
    game_submit_command(*session->manager->game, session->hero, &command, session->manager->now_ms);
    session->running_command = COMMAND_WAIT;
}

void session_send_request(Session *session, SessionRequest request) {
    request.name = session->account.name;
    request.folded_name = session->account.folded_name;
    session->manager->callbacks.send_request(session->client, &request);
}

void session_request_close(Session *session, MessageId reason) {
    if (session_is_active(session))
        session->state =
            session_is_logged_in(session) ? SESSION_LOGGING_OUT : SESSION_ABORTING_LOGIN;
    session->disconnect_reason = reason;
    frame_scheduler_request_now(session);
}
