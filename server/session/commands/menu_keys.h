// Handles keys while a menu is open.
#pragma once

#include "session/core/session_state.h"

// `key` is as typed.
void menu_keys_handle_key(Session *session, Key key);
