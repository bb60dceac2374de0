// Limits the input of one connection: pauses reading above a typist's rate, and drops the
// connection above the flood limit.
#pragma once

#include "base/rate_limiter.h"
#include "net/net.h"

// Initialized by connection_open().
typedef struct {
    uint64_t start_time_ms; // when the first window of `flood` began
    RateLimiter flood;
    RateLimiter pacing;
    bool is_paused; // the socket is not read until `resume_timer` fires
    uv_timer_t resume_timer;
} InputLimiter;

// Accounts for one read of `length` bytes, and may pause or drop `connection`. Returns true if the
// connection is still live, so that the bytes should be processed.
bool input_limiter_record_read(Connection *connection, size_t length);
