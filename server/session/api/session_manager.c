// Owns the sessions, and serves those that the frame scheduler has made ready.
#include "session/api/session.h"

#include <assert.h>

#include "session/api/session_lifecycle.h"
#include "session/commands/key_dispatch.h"
#include "session/commands/menu_controller.h"
#include "session/commands/navigation_commands.h"
#include "session/core/frame_scheduler.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"
#include "session/input/input_pipeline.h"
#include "session/render/frame_renderer.h"

SessionManager *session_manager_new(GameRef game, const SessionCallbacks *callbacks,
                                    SessionSettings settings) {
    SessionManager *manager = NEW(SessionManager);
    *manager = (SessionManager){.game = game,
                                .definitions = &game_get_world(*game)->definitions,
                                .callbacks = *callbacks,
                                .settings = settings};
    return manager;
}

void session_manager_free(SessionManager *manager) {
    assert(manager->sessions.count == 0);
    VEC_FREE(manager->sessions);
    frame_scheduler_free(&manager->scheduler);
    view_free(&manager->view);
    render_context_free(&manager->render_context);
    buffer_free(&manager->frame_buffer);
    buffer_free(&manager->spectator_names);
    buffer_free(&manager->shutdown_reason);
    free(manager);
}

// Sending a command and updating the UI come first, so that the renderer has only to draw.
static void run_frame(Session *session) {
    OutputState *output = &session->output;
    output->frame_deadline_ms = TIME_NEVER;
    if (frame_renderer_is_blocked(session))
        return;
    navigation_resume_trail(session);
    output->has_skipped_frame = session->manager->callbacks.is_congested(session->client);
    if (output->has_skipped_frame || frame_renderer_is_blocked(session))
        return;
    if (!session_is_logged_in(session)) {
        frame_renderer_send_text(session);
        return;
    }

    const View *view = frame_renderer_build_view(session);
    if (session_is_full_screen(session)) {
        key_dispatch_update_mode(session, view);
        if (session->ui.menu)
            menu_controller_refresh(session, view);
        if (view->lifetime_ms)
            frame_scheduler_request_by(session, session->manager->now_ms + view->lifetime_ms);
    }
    if (!session->spectated)
        navigation_record_view(&session->navigation, view);
    frame_renderer_send_frame(session, view);
}

static void serve_session(Session *session, Time now_ms) {
    if (session->account.login_deadline_ms <= now_ms) {
        session->account.login_deadline_ms = TIME_NEVER;
        session_request_close(session, LABEL_BYE_TOO_SLOW);
    }
    input_resume(session);
    if (session->needs_commit && !session->is_commit_requested) {
        session->needs_commit = false;
        session->is_commit_requested = true;
        session_send_request(session, (SessionRequest){.type = REQUEST_COMMIT});
    }
    if (!session_is_active(session) && !session_awaits_commit(session))
        session_disconnect(session,
                           &(Message){session->disconnect_reason, .n = DISCONNECT_GRACE_MS / 1000});
    else if (session->output.frame_deadline_ms <= now_ms)
        run_frame(session);
    input_quit_if_finished(session);
}

static void serve_ready_sessions(SessionManager *manager) {
    for (int i = 0; i < manager->scheduler.ready_sessions.count; i++) {
        Session *session = manager->scheduler.ready_sessions.items[i];
        if (!session_is_closed(session))
            serve_session(session, manager->now_ms);
        session->schedule.is_ready = false;
        frame_scheduler_update(session);
    }
    manager->scheduler.ready_sessions.count = 0;
}

void session_manager_flush(SessionManager *manager, Time now_ms) {
    manager->now_ms = now_ms;
    frame_scheduler_collect_ready(&manager->scheduler, manager->now_ms);
    serve_ready_sessions(manager);
}

Time session_manager_get_next_deadline(const SessionManager *manager) {
    return frame_scheduler_get_next_deadline(&manager->scheduler, manager->now_ms);
}

void session_manager_set_commits_failing(SessionManager *manager, bool is_failing) {
    if (manager->are_commits_failing == is_failing)
        return;
    manager->are_commits_failing = is_failing;
    VEC_EACH (session, manager->sessions)
        if ((*session)->hero)
            output_add_message(
                *session, is_failing ? CATEGORY_BAD : CATEGORY_GOOD,
                &(Message){.id = is_failing ? LABEL_SAVING_FAILS : LABEL_SAVING_WORKS});
}

void session_manager_set_shutdown_reason(SessionManager *manager, const char *reason) {
    manager->shutdown_reason.length = 0;
    buffer_append_text(&manager->shutdown_reason, reason);
}

void session_manager_shut_down(SessionManager *manager, bool is_saved, Time now_ms) {
    manager->now_ms = now_ms;
    MessageId logged_in_reason = is_saved ? LABEL_BYE_SHUTDOWN_SAVED : LABEL_BYE_SHUTDOWN_UNSAVED;
    VEC_EACH (session, manager->sessions)
        session_disconnect(*session,
                           &(Message){.id = session_is_logged_in(*session) ? logged_in_reason
                                                                           : LABEL_BYE_SHUTDOWN});
}
