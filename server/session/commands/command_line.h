// Parses a typed line into a command word and its argument, and runs the command.
#pragma once

#include "session/core/session_state.h"

// `line` may start with a slash.
void command_line_run(Session *session, const char *line);
// Returns false, and does nothing, unless `line` is a command that is allowed before the login.
[[nodiscard]] bool command_line_run_before_login(Session *session, const char *line);
