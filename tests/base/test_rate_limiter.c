#include "base/rate_limiter.h"
#include "cmocka_include.h"

static constexpr RateLimit LIMIT = {.interval = 1000, .burst = 3};
static constexpr int64_t START = 50'000;

static int drain_tokens(RateLimiter *limiter, int64_t now) {
    int count = 0;
    while (rate_limiter_try_consume(limiter, LIMIT, now))
        count++;
    return count;
}

static void test_bucket_allows_a_burst_and_refills_one_token_per_interval(void **) {
    RateLimiter limiter = {};
    assert_int_equal(drain_tokens(&limiter, START), 3);
    assert_int_equal(drain_tokens(&limiter, START + 999), 0);
    assert_int_equal(drain_tokens(&limiter, START + 1000), 1);
    assert_int_equal(drain_tokens(&limiter, START + 60'000), 3);
}

static void test_overdraft_delays_refill_up_to_its_cap(void **) {
    RateLimiter limiter = {};
    rate_limiter_consume(&limiter, LIMIT, 10, START);
    assert_int_equal(rate_limiter_count_used(limiter, LIMIT, START + 500), 10);
    rate_limiter_cap_used(&limiter, LIMIT, 5, START);
    assert_false(rate_limiter_has_token(limiter, LIMIT, START + 2999));
    assert_true(rate_limiter_has_token(limiter, LIMIT, START + 3000));
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_bucket_allows_a_burst_and_refills_one_token_per_interval),
        cmocka_unit_test(test_overdraft_delays_refill_up_to_its_cap),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
