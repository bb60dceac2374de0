#include "session/api/session.h"

#include "session/api/session_handoff.h"
#include "session/api/session_lifecycle.h"
#include "session/commands/account_commands.h"
#include "session/commands/chat_commands.h"
#include "session/commands/menu_selection.h"
#include "session/commands/navigation_commands.h"
#include "session/commands/ui_mode_transitions.h"
#include "session/core/frame_scheduler.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"
#include "session/input/input_pipeline.h"
#include "session/login/login_flow.h"

Session *session_open(SessionManager *manager, void *client, const TerminalCapabilities *terminal,
                      LoginContext login_context, Time now_ms) {
    manager->now_ms = now_ms;
    Session *session = NEW(Session);
    *session = (Session){.manager = manager,
                         .schedule.observer_timer.owner = session,
                         .schedule.timeout_timer.owner = session,
                         .client = client,
                         .index = manager->sessions.count,
                         .terminal = *terminal,
                         .language = &manager->definitions->message_catalog.languages.items[0],
                         .input.decoder_deadline_ms = TIME_NEVER,
                         .output.frame_deadline_ms = TIME_NEVER,
                         .account.login_deadline_ms = TIME_NEVER,
                         .running_command = COMMAND_WAIT};
    VEC_PUSH(manager->sessions, session);
    login_start(session, login_context);
    if (login_context.saved_state)
        session_restore(session, login_context.saved_state);
    frame_scheduler_request_now(session);
    return session;
}

void session_set_terminal(Session *session, const TerminalCapabilities *terminal) {
    DisplayStyle old_style = session_get_style(session);
    session->terminal = *terminal;
    // A resized terminal may have lost its contents, even if its size is the same again.
    screen_diff_invalidate(&session->output.screen_diff);
    if (session_get_style(session) != old_style)
        ui_mode_apply_style(session);
    frame_scheduler_request_now(session);
}

void session_handle_input(Session *session, const char *bytes, size_t length, Time now_ms) {
    session->manager->now_ms = now_ms;
    if (session_is_closed(session))
        return;
    if (session->hero && !session->output.has_skipped_frame && !session_awaits_commit(session))
        game_acknowledge_unread(*session->manager->game, session->hero, now_ms);
    frame_scheduler_request_now(session);
    input_receive(session, bytes, length);
}

void session_end_input(Session *session) {
    session->input.has_ended = true;
    frame_scheduler_request_now(session);
}

void session_report_lost_input(Session *session, Time now_ms) {
    session->manager->now_ms = now_ms;
    input_interrupt(session);
    frame_scheduler_request_now(session);
}

void session_handle_drain(Session *session) {
    if (session->output.has_skipped_frame)
        frame_scheduler_request_now(session);
}

static void handle_commit_response(Session *session, bool is_saved) {
    session->is_commit_requested = false;
    if (!is_saved && (session->disconnect_reason == LABEL_BYE_SAVED ||
                      session->disconnect_reason == LABEL_BYE_IN_FIGHT))
        session->disconnect_reason = LABEL_BYE_UNSAVED;
    if (!session_is_active(session))
        return;
    if (!is_saved)
        OUTPUT_ERROR(session, LABEL_SAVING_FAILS);
    VEC_EACH (spectator, session->spectators)
        OUTPUT_ERROR(*spectator, LABEL_WATCHED_FELL, .who.hero_name = session->account.name);
}

static void handle_account_response(Session *session, SessionResponse response) {
    session->account.is_awaiting_response = false;
    if (response.type == REQUEST_FIND_RECIPIENT)
        chat_commands_handle_response(session, response);
    else if (response.type > REQUEST_COMMIT)
        account_commands_handle_response(session, response);
    else if (login_handle_response(session, response))
        session_complete_login(session, response.hero);
    input_resume(session);
}

void session_handle_response(Session *session, SessionResponse response, Time now_ms) {
    session->manager->now_ms = now_ms;
    if (response.type == REQUEST_COMMIT)
        handle_commit_response(session, response.status == RESPONSE_OK);
    else
        handle_account_response(session, response);
    frame_scheduler_request_now(session);
}

void session_close(Session *session, Time now_ms) {
    SessionManager *manager = session->manager;
    manager->now_ms = now_ms;
    session_mark_closed(session);
    session_detach_hero(session, now_ms);

    frame_scheduler_remove(session);
    Session *last = manager->sessions.items[--manager->sessions.count];
    manager->sessions.items[session->index] = last;
    last->index = session->index;

    account_state_wipe_secrets(&session->account);
    input_free(&session->input);
    output_free(&session->output);
    navigation_free(&session->navigation);
    menu_selection_reset(&session->selection);
    free(session->chat.pending_text);
    VEC_FREE(session->spectators);
    free(session);
}
