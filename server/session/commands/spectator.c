#include "session/commands/spectator.h"

#include "session/commands/ui_mode_transitions.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"
#include "ui/spectator_narration.h"

static constexpr int MAX_SPECTATORS = 16; // further spectators are rejected
// Each start and stop is a notice to the spectated player. In milliseconds.
static constexpr RateLimit SPECTATE_LIMIT = {.interval = 20'000, .burst = 3};

static Session *find_session(const SessionManager *manager, const char *query) {
    char name[ACCOUNT_NAME_SIZE];
    char folded_name[ACCOUNT_NAME_SIZE];
    if (!account_name_validate(query, name, folded_name))
        return nullptr;
    VEC_EACH (session, manager->sessions)
        if ((*session)->hero && !session_is_closed(*session) &&
            strcmp((*session)->account.folded_name, folded_name) == 0)
            return *session;
    return nullptr;
}

static MessageId get_rejection_reason(const Session *session, const Session *spectated) {
    if (!spectated)
        return LABEL_NO_SUCH_HERO;
    if (spectated == session)
        return LABEL_WATCH_SELF;
    if (!spectated->preferences.allows_spectators ||
        game_is_ignoring(spectated->hero, session->account.folded_name))
        return LABEL_NOT_WATCHABLE;
    return spectated->spectators.count == MAX_SPECTATORS ? LABEL_WATCH_FULL : MESSAGE_ID_NONE;
}

static void reset_view(Session *session) {
    session->output.camera = (Camera){};
    ui_mode_apply_style(session);
}

// Each spectator's screen lists the others.
static void mark_spectator_views(const Session *spectated) {
    VEC_EACH (spectator, spectated->spectators)
        output_mark_view_changed(*spectator, false);
}

void spectator_start(Session *session, int, const char *name) {
    Session *spectated = find_session(session->manager, name);
    MessageId rejection_reason = *name ? get_rejection_reason(session, spectated) : LABEL_WHOM;
    if (!rejection_reason && !rate_limiter_try_consume(&session->spectate_limiter, SPECTATE_LIMIT,
                                                       session->manager->now_ms))
        rejection_reason = LABEL_WATCH_TOO_OFTEN;
    if (rejection_reason) {
        OUTPUT_ERROR(session, rejection_reason, .text = spectated ? spectated->account.name : name);
        return;
    }
    spectator_stop(session);
    session->spectated = spectated;
    mark_spectator_views(spectated);
    VEC_PUSH(spectated->spectators, session);
    reset_view(session);
    OUTPUT_INFO(session, session_is_full_screen(session) ? LABEL_WATCHING : LABEL_WATCHING_TYPED,
                .who.hero_name = spectated->account.name);
    OUTPUT_INFO(spectated, LABEL_WATCHER_CAME, .who.hero_name = session->account.name);
}

void spectator_stop(Session *session) {
    Session *spectated = session->spectated;
    if (!spectated)
        return;
    session->spectated = nullptr;
    VEC_REMOVE_VALUE(spectated->spectators, session);
    mark_spectator_views(spectated);
    reset_view(session);
    OUTPUT_INFO(session, LABEL_WATCH_OVER, .who.hero_name = spectated->account.name);
    if (!spectated->hero || !game_is_ignoring(spectated->hero, session->account.folded_name))
        OUTPUT_INFO(spectated, LABEL_WATCHER_LEFT, .who.hero_name = session->account.name);
}

void spectator_interrupt(Session *session) {
    if (!session->spectated)
        return;
    // The next key, or a partly typed line, may have been meant for chat, or to stop spectating.
    ui_state_ignore_keys_briefly(&session->ui);
    session->input.is_spectator_line = session->input.line.length > 0;
    session->input.has_reported_stale_lines = false;
    spectator_stop(session);
}

void spectator_remove_all(Session *spectated) {
    while (spectated->spectators.count)
        spectator_interrupt(spectated->spectators.items[0]);
}

void spectator_remove_ignored(Session *spectated) {
    for (int i = spectated->spectators.count - 1; i >= 0 && spectated->hero; i--)
        if (game_is_ignoring(spectated->hero, spectated->spectators.items[i]->account.folded_name))
            spectator_interrupt(spectated->spectators.items[i]);
}

// Chat is omitted: a spectator receives only the chat that reaches their own hero.
void spectator_forward_message(Session *spectated, const Message *message) {
    bool is_social_command = spectated->running_command >= COMMAND_SAY;
    if (!spectated->spectators.count || is_social_command || message->is_private ||
        session_awaits_commit(spectated))
        return;
    Message narration = narration_convert_message(message, spectated->account.name);
    if (narration.id)
        VEC_EACH (spectator, spectated->spectators)
            output_add_message(*spectator, message_get_category(message), &narration);
}
