// Reloads the certificate and the world while players stay connected. The world is read in a
// background task; play pauses for a commit; a new game is loaded from the database, as at
// start-up; and each session moves to its hero in that game. The old game is unchanged until that
// last step, so after any failure it simply resumes. Event-loop thread only.
#pragma once

#include "daemon/server_state.h"

// With `is_forced`, a world that fails the reachability check is accepted. Calls `on_finished`
// once, never from inside this call. No other reload or restart may be in progress.
void world_reload_start(Server *server, bool is_forced, ServerOperationCallback *on_finished,
                        void *context);
