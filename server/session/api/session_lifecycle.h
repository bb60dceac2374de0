// Puts a session in play, handles the game's events for it, and closes it. Private to this layer.
#pragma once

#include "session/core/session_state.h"

// Completes the login, and puts `hero` in play.
void session_complete_login(Session *session, Hero *hero);
// Registers the session with the game as its hero's player.
void session_attach_hero(Session *session);
// Sends `reason`, and tells the server to close the connection. Does nothing if already closed.
void session_disconnect(Session *session, const Message *reason);
// Stops all output and spectating, without a message.
void session_mark_closed(Session *session);
