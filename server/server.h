// Runs gloamd as a server: opens its database and sockets, and runs the event loop.
#pragma once

#include "config/settings.h"

// Takes ownership of `world`, and serves until a shutdown; a successful restart never returns.
// Returns false, having logged the cause, if start-up or the final commit failed.
[[nodiscard]] bool server_run(const ServerSettings *settings, World *world);
