// Edits the line of text at a prompt, and passes it to the prompt's handler on Enter.
#pragma once

#include "session/core/session_state.h"

// `key` is as typed. A pasted key is always treated as text.
void line_editor_handle_key(Session *session, Key key, bool is_pasted);
