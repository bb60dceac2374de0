// Carries a session's prompt and message log across a hot restart. Private to this layer.
#pragma once

#include "session/core/session_state.h"

// Reads what session_suspend() wrote. Call after login_start().
void session_restore(Session *session, Buffer *state);
