// Renders and sends all of a player's output: screen diffs in full screen, and otherwise text and a
// prompt. It sends no commands to the game, and neither opens nor closes a menu.
#pragma once

#include "session/core/session_state.h"

// Whether frames are held back, because the spectated or own hero has left play or has a death or a
// logout that is not yet committed.
bool frame_renderer_is_blocked(const Session *session);
// Fills and returns the shared View, for the spectated hero or else the session's own.
const View *frame_renderer_build_view(Session *session);
// Sends whatever is new in `view`, in one write. If a menu is open, the render context must hold
// it.
void frame_renderer_send_frame(Session *session, const View *view);
// Sends the pending text and the prompt. Before the login, this is the whole frame.
void frame_renderer_send_text(Session *session);
// Line mode: queues the pending report and then the prompt, unless the prompt is already showing.
void frame_renderer_show_prompt(Session *session);
// Tells a client whose echo state is unknown whether to echo.
void frame_renderer_restore_echo(Session *session);
// Restores the terminal and sends `reason` as the last line.
void frame_renderer_send_disconnect(Session *session, const Message *reason);
