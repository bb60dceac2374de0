// `gloamd --check`: verifies that this program could serve with the given settings. It writes no
// file, and does not disturb a server that is using the database and the ports.
#pragma once

#include "config/settings.h"

// Before a restart, the server puts the output of preflight_describe_server() in this variable of
// the check's environment. The check then also verifies that this program can replace that server.
#define PREFLIGHT_VARIABLE "GLOAM_RESTART_FROM"
void preflight_describe_server(const ServerSettings *settings, bool allows_world_problems,
                               Buffer *output);

// The last line of a check that passes. Frozen: a server of any release looks for it in a restart.
#define PREFLIGHT_PASSED "the settings, the world and the database are in order"

// Appends a line to `warnings` for each issue that does not prevent serving. On failure, `error`
// has the cause.
[[nodiscard]] bool preflight_run(const ServerSettings *settings, const World *world,
                                 Buffer *warnings, Buffer *error);
