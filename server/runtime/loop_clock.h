// The server's source of game time: Unix time in milliseconds that never runs backwards. It is the
// event loop's cached monotonic time plus a fixed offset. Event-loop thread only.
#pragma once

#include <stdint.h>
#include <uv.h>

typedef struct {
    const uv_loop_t *loop;
    int64_t offset_ms; // the Unix time at which uv_now() was 0
} LoopClock;

// Returns a clock that agrees with the system's real-time clock now.
static inline LoopClock loop_clock_start(uv_loop_t *loop) {
    uv_timeval64_t now;
    uv_gettimeofday(&now);
    uv_update_time(loop);
    return (LoopClock){loop, now.tv_sec * 1000 + now.tv_usec / 1000 - (int64_t)uv_now(loop)};
}

static inline int64_t loop_clock_get_time(const LoopClock *clock) {
    return clock->offset_ms + (int64_t)uv_now(clock->loop);
}
