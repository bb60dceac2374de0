// Routes a full-screen key to the open menu, the map cursor or the command table.
#pragma once

#include "session/core/session_state.h"

// `is_stale`: `key` was typed before the player was shown their hero's death.
void key_dispatch_handle_key(Session *session, Key key, bool is_stale);
// Opens or closes the dialogue menu to match `view`, and keeps the aiming cursor on its target.
void key_dispatch_update_mode(Session *session, const View *view);
