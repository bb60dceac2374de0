// Rate-limited log of connection errors and rejections.
#pragma once

#include "base/rate_limiter.h"
#include "net/net.h"

typedef struct {
    uint64_t start_time_ms; // when the first window of `limiter` began
    RateLimiter limiter;
    int suppressed_count;
} NetLog;

// Passes one line to the NetHandler's `on_log`. Lines beyond 10 per minute are only counted, and
// the count precedes the next line that is logged.
[[gnu::format(printf, 2, 3)]] void net_log(Net *net, const char *format, ...);
