// The title screen, and the prompts for logging in and signing up.
#pragma once

#include "session/core/session_state.h"

void login_start(Session *session, LoginContext login_context);
// Returns true if the login is complete, and the caller must put `response.hero` in play.
[[nodiscard]] bool login_handle_response(Session *session, SessionResponse response);
// Handles a line entered at one of the login's prompts.
void login_submit_line(Session *session, Prompt prompt, const char *text);
// Restarts at the name prompt, or ends the session if the transport has supplied the name.
void login_prompt_for_name(Session *session);
void login_print_classes(Session *session);
