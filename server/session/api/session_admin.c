// The operations that an administrator or a world reload performs on sessions.
#include "session/api/session.h"

#include "session/api/session_lifecycle.h"
#include "session/commands/navigation_commands.h"
#include "session/commands/preference_commands.h"
#include "session/core/frame_scheduler.h"
#include "session/core/output_queue.h"
#include "session/login/login_flow.h"

Hero *session_get_hero(const Session *session) {
    return session && !session_is_closed(session) ? session->hero : nullptr;
}

const char *session_get_name(const Session *session) {
    return session->account.name;
}

void session_mute(Session *session, Time deadline_ms, Time now_ms) {
    session->manager->now_ms = now_ms;
    if (session->mute_deadline_ms > now_ms && deadline_ms <= now_ms)
        OUTPUT_INFO(session, LABEL_UNMUTED);
    session->mute_deadline_ms = deadline_ms;
}

void session_kick(Session *session, MessageId reason, const char *detail, Time now_ms) {
    session->manager->now_ms = now_ms;
    session_disconnect(session, &(Message){.id = reason, .text = detail});
}

void session_detach_hero(Session *session, Time now_ms) {
    if (session->hero)
        game_disconnect_player(*session->manager->game, session->hero, now_ms);
    session->hero = nullptr;
}

void session_manager_broadcast(SessionManager *manager, const Message *message, Time now_ms) {
    manager->now_ms = now_ms;
    VEC_EACH (session, manager->sessions)
        if (!session_is_closed(*session))
            output_add_message(*session, CATEGORY_STORY, message);
}

uint64_t session_manager_get_command_count(const SessionManager *manager) {
    return manager->command_count;
}

// The old world must still exist.
static void drop_world_references(Session *session) {
    preference_commands_apply_language(session);
    bool had_menu = ui_state_is_modal(&session->ui);
    session->ui = (UiState){};
    if (had_menu)
        ui_state_ignore_keys_briefly(&session->ui);
    if (session->input.prompt == PROMPT_CLASS) // the class numbers may have changed
        login_print_classes(session);
    // Invalidates the row numbers that were last shown.
    VEC_EACH (row_subject, session->selection.shown_subjects)
        *row_subject = 0;
    navigation_free(&session->navigation);
    session->navigation = (NavigationState){};
    session->output.last_report = (LineHistory){};
    screen_diff_invalidate(&session->output.screen_diff);
    frame_scheduler_request_soon(session);
}

void session_manager_replace_game(SessionManager *manager, HeroRemapper *remap_hero, void *context,
                                  Time now_ms) {
    manager->now_ms = now_ms;
    manager->definitions = &game_get_world(*manager->game)->definitions;
    view_free(&manager->view);
    render_context_free(&manager->render_context);
    manager->view = (View){};
    manager->render_context = (RenderContext){};
    VEC_EACH (session, manager->sessions) {
        drop_world_references(*session);
        if ((*session)->hero)
            (*session)->hero = remap_hero(context, (*session)->hero);
    }
    VEC_EACH (session, manager->sessions)
        if ((*session)->hero)
            session_attach_hero(*session);
}
