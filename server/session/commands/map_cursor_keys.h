// Handles keys while the map cursor is open.
#pragma once

#include "session/core/session_state.h"

// `key` is the result of keyboard_layout_to_latin().
void map_cursor_keys_handle_key(Session *session, Key key);
