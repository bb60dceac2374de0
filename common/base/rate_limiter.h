// A token bucket, kept as the time at which it is full again (the generic cell rate algorithm).
// It reads no clock: times are in any one unit that the caller chooses.
#pragma once

#include <stdint.h>

typedef struct {
    int64_t interval; // the time in which one token is refilled
    int64_t burst;    // the bucket's capacity, in tokens
} RateLimit;

// A zeroed one is full.
typedef struct {
    int64_t full_time;
} RateLimiter;

// Tokens that are still being refilled, rounded up. Exceeds `limit.burst` after an overdraft.
static inline int64_t rate_limiter_count_used(RateLimiter limiter, RateLimit limit, int64_t now) {
    return limiter.full_time > now ? (limiter.full_time - now - 1) / limit.interval + 1 : 0;
}

static inline bool rate_limiter_has_token(RateLimiter limiter, RateLimit limit, int64_t now) {
    return rate_limiter_count_used(limiter, limit, now) < limit.burst;
}

// Takes `count` tokens, even if that overdraws the bucket.
static inline void rate_limiter_consume(RateLimiter *limiter, RateLimit limit, int64_t count,
                                        int64_t now) {
    limiter->full_time =
        (limiter->full_time > now ? limiter->full_time : now) + count * limit.interval;
}

// Forgives any overdraft beyond `max_used` tokens.
static inline void rate_limiter_cap_used(RateLimiter *limiter, RateLimit limit, int64_t max_used,
                                         int64_t now) {
    if (limiter->full_time > now + max_used * limit.interval)
        limiter->full_time = now + max_used * limit.interval;
}

[[nodiscard]] static inline bool rate_limiter_try_consume(RateLimiter *limiter, RateLimit limit,
                                                          int64_t now) {
    bool has_token = rate_limiter_has_token(*limiter, limit, now);
    rate_limiter_consume(limiter, limit, has_token, now);
    return has_token;
}
