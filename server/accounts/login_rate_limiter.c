#include "accounts/login_rate_limiter.h"

#include <sodium.h>
#include <string.h>

#include "base/alloc.h"
#include "base/int_math.h"
#include "base/rate_limiter.h"
#include "net/address.h"

// The table is set-associative. A full set evicts the bucket that is closest to being refilled.
static constexpr int SET_COUNT = 4096;
static constexpr int SET_SIZE = 4;

static constexpr int HOUR_MS = 3'600'000;
// Three failures cause no delay, and one is forgotten per minute.
static constexpr RateLimit FAILURE_LIMIT = {.interval = 60'000, .burst = 3};
static constexpr int MAX_COUNTED_FAILURES = 15;
static constexpr int INITIAL_DELAY_MS = 250; // doubles with each further failure
static constexpr int MAX_ADDRESS_DELAY_MS = 16'000;
static constexpr int MAX_ACCOUNT_DELAY_MS = 4000;

typedef enum { FAILURES_BY_ADDRESS, FAILURES_BY_ACCOUNT, SIGN_UPS_BY_ADDRESS } LoginBucketType;

typedef struct {
    uint64_t key;
    RateLimiter bucket;
} LoginBucketEntry;

struct LoginRateLimiter {
    unsigned char hash_key[crypto_shorthash_KEYBYTES]; // random, so clients cannot force collisions
    RateLimit sign_up_limit;
    LoginBucketEntry sets[SET_COUNT][SET_SIZE];
};

LoginRateLimiter *login_rate_limiter_create(int max_sign_ups_per_hour) {
    LoginRateLimiter *limiter = NEW(LoginRateLimiter);
    crypto_shorthash_keygen(limiter->hash_key);
    limiter->sign_up_limit =
        (RateLimit){.interval = HOUR_MS / max_sign_ups_per_hour, .burst = max_sign_ups_per_hour};
    return limiter;
}

static uint64_t compute_key(const LoginRateLimiter *limiter, LoginBucketType type,
                            const char *subject) {
    AddressGroup origin = {};
    if (type != FAILURES_BY_ACCOUNT && address_get_group(subject, &origin))
        subject = origin.text;
    uint64_t hash = 0;
    crypto_shorthash((unsigned char *)&hash, (const unsigned char *)subject, strlen(subject),
                     limiter->hash_key);
    return hash + type;
}

// A key that is not in the table has a full bucket.
static RateLimiter get_bucket(const LoginRateLimiter *limiter, uint64_t key) {
    const LoginBucketEntry *set = limiter->sets[key % SET_COUNT];
    for (int i = 0; i < SET_SIZE; i++)
        if (set[i].key == key)
            return set[i].bucket;
    return (RateLimiter){};
}

static void consume_token(LoginRateLimiter *limiter, uint64_t key, RateLimit limit,
                          int64_t max_used, uint64_t now_ms) {
    RateLimiter bucket = get_bucket(limiter, key);
    rate_limiter_consume(&bucket, limit, 1, (int64_t)now_ms);
    rate_limiter_cap_used(&bucket, limit, max_used, (int64_t)now_ms);

    LoginBucketEntry *set = limiter->sets[key % SET_COUNT], *entry = set;
    for (int i = 1; i < SET_SIZE && entry->key != key; i++)
        if (set[i].key == key || set[i].bucket.full_time < entry->bucket.full_time)
            entry = &set[i];
    *entry = (LoginBucketEntry){key, bucket};
}

static int get_backoff_ms(const LoginRateLimiter *limiter, LoginBucketType type,
                          const char *subject, uint64_t now_ms) {
    RateLimiter bucket = get_bucket(limiter, compute_key(limiter, type, subject));
    int64_t excess_count =
        rate_limiter_count_used(bucket, FAILURE_LIMIT, (int64_t)now_ms) - FAILURE_LIMIT.burst;
    return excess_count < 0 ? 0 : INITIAL_DELAY_MS << excess_count;
}

int login_rate_limiter_get_delay_ms(const LoginRateLimiter *limiter, const char *address,
                                    const char *folded_name, uint64_t now_ms) {
    int address_delay_ms = get_backoff_ms(limiter, FAILURES_BY_ADDRESS, address, now_ms);
    int account_delay_ms = get_backoff_ms(limiter, FAILURES_BY_ACCOUNT, folded_name, now_ms);
    return max_int(min_int(address_delay_ms, MAX_ADDRESS_DELAY_MS),
                   min_int(account_delay_ms, MAX_ACCOUNT_DELAY_MS));
}

void login_rate_limiter_record_failure(LoginRateLimiter *limiter, const char *address,
                                       const char *folded_name, uint64_t now_ms) {
    consume_token(limiter, compute_key(limiter, FAILURES_BY_ADDRESS, address), FAILURE_LIMIT,
                  MAX_COUNTED_FAILURES, now_ms);
    consume_token(limiter, compute_key(limiter, FAILURES_BY_ACCOUNT, folded_name), FAILURE_LIMIT,
                  MAX_COUNTED_FAILURES, now_ms);
}

bool login_rate_limiter_allows_sign_up(const LoginRateLimiter *limiter, const char *address,
                                       uint64_t now_ms) {
    RateLimiter bucket = get_bucket(limiter, compute_key(limiter, SIGN_UPS_BY_ADDRESS, address));
    return address_text_is_loopback(address) ||
           rate_limiter_has_token(bucket, limiter->sign_up_limit, (int64_t)now_ms);
}

void login_rate_limiter_record_sign_up(LoginRateLimiter *limiter, const char *address,
                                       uint64_t now_ms) {
    consume_token(limiter, compute_key(limiter, SIGN_UPS_BY_ADDRESS, address),
                  limiter->sign_up_limit, limiter->sign_up_limit.burst, now_ms);
}
