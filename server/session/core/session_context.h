// What every layer needs from a session: its language, view, style and prompt, and its channels to
// the game and the account service.
#pragma once

#include "session/core/session_state.h"

// Returns the shared formatter, set to the player's language.
MessageFormatter *session_get_formatter(const Session *session);
// Fills and returns the shared View, which the next call for any session overwrites. The hero must
// be in play.
const View *session_build_view(const Session *session);
// Whether an auto-action is running that ends by itself, which following a companion does not.
bool session_is_travelling(const Session *session, const View *view);
// Never returns STYLE_AUTO, and returns STYLE_SCREEN only after the login.
DisplayStyle session_get_style(const Session *session);
// Returns the prompt that receives the keys, or PROMPT_NONE if they are commands or are unused.
Prompt session_get_active_prompt(const Session *session);
// Invalidates any View built earlier. Does nothing if no hero is in play.
void session_send_command(Session *session, Command command);
// Adds the account's name and folded name to `request`.
void session_send_request(Session *session, SessionRequest request);
// Closes the session at the next flush that awaits no commit, with `reason` as its last message.
void session_request_close(Session *session, MessageId reason);

static inline bool session_is_full_screen(const Session *session) {
    return session_get_style(session) == STYLE_SCREEN;
}
