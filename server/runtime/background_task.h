// Runs slow work, such as hashing or file I/O, on a low-priority thread.
#pragma once

#include <uv.h>

// Calls `work` on another thread, then `on_finished` on the thread of `loop`. Event-loop thread
// only.
void background_task_start(uv_loop_t *loop, void (*work)(void *context),
                           void (*on_finished)(void *context), void *context);
