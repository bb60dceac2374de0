// The definitions of Session and SessionManager, which are opaque outside server/session.
#pragma once

#include "session/core/account_state.h"
#include "session/core/chat_state.h"
#include "session/core/input_state.h"
#include "session/core/navigation_state.h"
#include "session/core/output_state.h"
#include "session/core/schedule_state.h"
#include "session/core/ui_state.h"

struct SessionManager {
    GameRef game;
    const Definitions *definitions; // borrowed from the game's world
    SessionCallbacks callbacks;
    SessionSettings settings;
    Time now_ms; // as given to the latest API call
    SessionList sessions;
    FrameScheduler scheduler;
    bool are_commits_failing;
    uint64_t command_count;
    Buffer shutdown_reason;

    // Scratch space that all sessions share, so that a frame allocates nothing.
    View view;
    RenderContext render_context;
    Buffer frame_buffer, spectator_names;
};

// LOGGING_IN -> PLAYING -> LOGGING_OUT, or LOGGING_IN -> ABORTING_LOGIN.
// Any state can go to CLOSED.
typedef enum {
    SESSION_LOGGING_IN,
    SESSION_PLAYING,
    // In these two, input is ignored, and the next flush that awaits no commit disconnects.
    SESSION_ABORTING_LOGIN,
    SESSION_LOGGING_OUT,
    SESSION_CLOSED, // nothing more is sent, and the server will call session_close()
} SessionState;

struct Session {
    SessionManager *manager;
    int index;    // in SessionManager.sessions
    void *client; // the first argument of every callback
    SessionState state;
    MessageId disconnect_reason; // valid while aborting the login or logging out

    TerminalCapabilities terminal;
    Preferences preferences;
    const Language *language; // borrowed from the world

    ScheduleEntry schedule;
    SessionAccount account;
    InputState input;
    OutputState output;
    UiState ui;
    MenuSelection selection;
    NavigationState navigation;
    ChatState chat;

    Hero *hero;                             // the game owns it; null unless it is in play
    CommandType running_command;            // the command that the game is running, or else a wait
    bool has_sent_command;                  // the key being handled has sent a command
    bool is_ui_outdated;                    // the view has changed since `ui` was updated from it
    bool needs_commit, is_commit_requested; // no frame is sent while either is set
    Time mute_deadline_ms;

    Session *spectated;     // the session that this one is spectating, or null
    SessionList spectators; // the sessions that are spectating this one
    RateLimiter spectate_limiter;
};

static inline bool session_is_logged_in(const Session *session) {
    return session->state == SESSION_PLAYING || session->state == SESSION_LOGGING_OUT;
}

// False once the session is about to close, or has closed.
static inline bool session_is_active(const Session *session) {
    return session->state == SESSION_LOGGING_IN || session->state == SESSION_PLAYING;
}

static inline bool session_is_closed(const Session *session) {
    return session->state == SESSION_CLOSED;
}

static inline bool session_awaits_commit(const Session *session) {
    return session->needs_commit || session->is_commit_requested;
}
