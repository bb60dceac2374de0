// Runs `gloamd --check` in a child process, from the file that a restart would execute. Event-loop
// thread only.
#pragma once

#include "config/settings.h"

// Calls `on_finished` once, never from inside this call. By then the child's output, and the cause
// of any other failure, are appended to `error`, which must stay valid until then.
void preflight_process_start(uv_loop_t *loop, const ServerSettings *settings,
                             bool allows_world_problems, Buffer *error,
                             void (*on_finished)(void *context, bool has_passed), void *context);
