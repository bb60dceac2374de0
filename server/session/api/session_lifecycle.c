#include "session/api/session_lifecycle.h"

#include "session/commands/chat_commands.h"
#include "session/commands/preference_commands.h"
#include "session/commands/spectator.h"
#include "session/commands/ui_mode_transitions.h"
#include "session/core/frame_scheduler.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"
#include "session/input/input_pipeline.h"
#include "session/render/frame_renderer.h"
#include "session/render/gmcp.h"

static void on_message(void *player, const Message *message) {
    Session *session = player;
    output_add_message(session, message_get_category(message), message);
    gmcp_send_chat(session, message);
    chat_commands_record_sender(session, message);
    spectator_forward_message(session, message);
}

static void on_view_change(void *player, ViewChange change) {
    Session *session = player;
    bool is_own_action =
        change == VIEW_CHANGE_OWN_ACTION && session->running_command != COMMAND_NO_OP;
    session->is_ui_outdated |= change > VIEW_CHANGE_OBSERVED;
    if (is_own_action || change == VIEW_CHANGE_URGENT)
        frame_scheduler_request_now(session);
    // Line mode would otherwise print a full report for each step of the leader.
    output_mark_view_changed(session, is_own_action && !session->navigation.is_following_companion);
    VEC_EACH (spectator, session->spectators)
        output_mark_view_changed(*spectator, is_own_action);
}

static void on_alarm(void *player) {
    Session *session = player;
    session->is_ui_outdated = true;
    spectator_interrupt(session);
    ui_mode_handle_alarm(session);
    if (session->input.next_line_time_ms)
        input_mark_stale(&session->input);
    session->navigation.is_following_trail = false;
    output_mark_view_changed(session, true);
    frame_scheduler_request_now(session);
}

static void on_death(void *player) {
    Session *session = player;
    session->needs_commit = true;
    on_alarm(session);
    input_mark_stale(&session->input);
    ui_mode_interrupt(session);
}

static void on_departure(void *player, DetachReason departure) {
    static const MessageId reasons[] = {[DETACH_TAKEN_OVER] = LABEL_BYE_TAKEN_OVER,
                                        [DETACH_QUIT] = LABEL_BYE_SAVED,
                                        [DETACH_QUIT_IN_ENCOUNTER] = LABEL_BYE_IN_FIGHT};
    Session *session = player;
    session->hero = nullptr;
    session->needs_commit |= departure != DETACH_TAKEN_OVER;
    session_request_close(session, reasons[departure]);
}

void session_attach_hero(Session *session) {
    static const GameListener listener = {on_message, on_view_change, on_alarm, on_death,
                                          on_departure};
    session->is_ui_outdated = true;
    game_enter(*session->manager->game, session->hero, &listener, session,
               session->manager->now_ms);
    output_mark_view_changed(session, true);
}

void session_complete_login(Session *session, Hero *hero) {
    session->hero = hero;
    if (!session_is_closed(session))
        session->state = session_is_active(session) ? SESSION_PLAYING : SESSION_LOGGING_OUT;
    session->account.login_deadline_ms = TIME_NEVER;
    preference_commands_load(session);
    session_attach_hero(session);
    if (!session_is_full_screen(session))
        OUTPUT_INFO(session, LABEL_LINE_MODE);
    if (session->manager->are_commits_failing)
        OUTPUT_ERROR(session, LABEL_SAVING_FAILS);
    if (!session->account.is_resumed) // a restored message log already has them
        game_deliver_unread(*session->manager->game, hero);
    if (session->account.has_lost_request)
        OUTPUT_ERROR(session, LABEL_CHANGE_INTERRUPTED);
    session->account.has_lost_request = false;
}

void session_mark_closed(Session *session) {
    session->state = SESSION_CLOSED;
    spectator_stop(session);
    spectator_remove_all(session);
    frame_scheduler_update(session);
}

void session_disconnect(Session *session, const Message *reason) {
    if (session_is_closed(session))
        return;
    frame_renderer_send_disconnect(session, reason);
    session_mark_closed(session);
    MessageId reason_id = reason->id;
    bool may_reconnect =
        (reason_id >= LABEL_BYE_SHUTDOWN && reason_id <= LABEL_BYE_SHUTDOWN_UNSAVED) ||
        reason_id == LABEL_BYE_RESTART || reason_id == LABEL_BYE_RESTART_WAIT;
    session->manager->callbacks.close_connection(session->client, may_reconnect);
}
