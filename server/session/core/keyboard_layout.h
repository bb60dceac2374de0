// Maps keys by their physical position, so that the controls work without switching layouts.
#pragma once

#include "session/core/session_state.h"

// Maps a Cyrillic letter to the character on the same key of a Latin keyboard, and an arrow or
// navigation key to its keypad digit or, with Shift, to the letter that runs in its direction.
// Returns other keys unchanged.
Key keyboard_layout_to_latin(const Session *session, Key key);
