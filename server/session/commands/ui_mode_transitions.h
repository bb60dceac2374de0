// Closes menus and the map cursor, at the request of the player or of an event.
#pragma once

#include "session/core/session_state.h"

// Returns to the map.
void ui_mode_close(Session *session);
// The same when the player did not request it, so keys that were meant for the old mode are
// dropped.
void ui_mode_interrupt(Session *session);
// Closes whatever hides the map, except menus that combat needs. Safe to call from a game callback.
void ui_mode_handle_alarm(Session *session);
// Returns to the map, and restarts the output in the style that now applies.
void ui_mode_apply_style(Session *session);
