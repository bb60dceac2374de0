// Rate limits on wrong passwords and sign-ups: a token bucket per address and per account, in a
// hash table of fixed size. Times are from any monotonic clock. Event-loop thread only.
#pragma once

#include <stdint.h>

typedef struct LoginRateLimiter LoginRateLimiter;

// Release the result with free(). libsodium must be initialized.
LoginRateLimiter *login_rate_limiter_create(int max_sign_ups_per_hour);

// The delay before verifying a password for `folded_name` from `address`. It is bounded, and the
// bound per account is low, so that a third party cannot lock the owner out.
int login_rate_limiter_get_delay_ms(const LoginRateLimiter *limiter, const char *address,
                                    const char *folded_name, uint64_t now_ms);
void login_rate_limiter_record_failure(LoginRateLimiter *limiter, const char *address,
                                       const char *folded_name, uint64_t now_ms);

// Always true for a loopback address.
[[nodiscard]] bool login_rate_limiter_allows_sign_up(const LoginRateLimiter *limiter,
                                                     const char *address, uint64_t now_ms);
void login_rate_limiter_record_sign_up(LoginRateLimiter *limiter, const char *address,
                                       uint64_t now_ms);
