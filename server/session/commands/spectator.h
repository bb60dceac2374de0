// Shows a player another hero's view, if that hero's player allows it.
#pragma once

#include "session/core/session_state.h"

// A command handler.
void spectator_start(Session *session, int, const char *name);
// Does nothing if the session is not spectating.
void spectator_stop(Session *session);
// The same, when the spectator has not asked for it.
void spectator_interrupt(Session *session);
void spectator_remove_all(Session *spectated);
void spectator_remove_ignored(Session *spectated);
// Forwards `message` to the spectators in the third person, unless it is chat or private.
void spectator_forward_message(Session *spectated, const Message *message);
