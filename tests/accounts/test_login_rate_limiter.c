#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

#include "accounts/login_rate_limiter.h"
#include "accounts/resume_token.h"
#include "cmocka_include.h"

static constexpr int64_t MINUTE_MS = 60'000;
static constexpr int64_t START_TIME_MS = 1000;

static void test_delay_doubles_up_to_limit_and_decays(void **) {
    LoginRateLimiter *limiter = login_rate_limiter_create(1);
    static const int expected_delays_ms[] = {0,    0,    0,    250,   500,  1000,
                                             2000, 4000, 8000, 16000, 16000};
    for (int i = 0; i < 100; i++) {
        assert_int_equal(
            login_rate_limiter_get_delay_ms(limiter, "2001:db8::2", "bob", START_TIME_MS),
            expected_delays_ms[i < 10 ? i : 10]);
        login_rate_limiter_record_failure(limiter, "2001:db8::1", "ann", START_TIME_MS);
    }
    assert_int_equal(login_rate_limiter_get_delay_ms(limiter, "192.0.2.1", "ann", START_TIME_MS),
                     4000);
    assert_int_equal(login_rate_limiter_get_delay_ms(limiter, "192.0.2.1", "bob", START_TIME_MS),
                     0);
    assert_int_equal(login_rate_limiter_get_delay_ms(limiter, "2001:db8::1", "ann",
                                                     START_TIME_MS + 13 * MINUTE_MS),
                     0);
    free(limiter);
}

static void test_table_overflow_keeps_entry_with_most_failures(void **) {
    LoginRateLimiter *limiter = login_rate_limiter_create(1);
    for (int i = 0; i < 15; i++)
        login_rate_limiter_record_failure(limiter, "192.0.2.1", "ann", START_TIME_MS);
    for (int i = 0; i < 50000; i++) {
        char address[32];
        snprintf(address, sizeof address, "2001:db8:%x::", i);
        login_rate_limiter_record_failure(limiter, address, address, START_TIME_MS);
    }
    assert_int_equal(login_rate_limiter_get_delay_ms(limiter, "192.0.2.1", "bob", START_TIME_MS),
                     16000);
    free(limiter);
}

static void test_sign_up_tokens_refill_over_one_hour(void **) {
    LoginRateLimiter *limiter = login_rate_limiter_create(3);
    for (int i = 0; i < 3; i++) {
        assert_true(login_rate_limiter_allows_sign_up(limiter, "192.0.2.1", START_TIME_MS));
        login_rate_limiter_record_sign_up(limiter, "192.0.2.1", START_TIME_MS);
        login_rate_limiter_record_sign_up(limiter, "::1", START_TIME_MS);
    }
    assert_true(login_rate_limiter_allows_sign_up(limiter, "::1", START_TIME_MS));
    assert_false(
        login_rate_limiter_allows_sign_up(limiter, "192.0.2.1", START_TIME_MS + 19 * MINUTE_MS));
    assert_true(
        login_rate_limiter_allows_sign_up(limiter, "192.0.2.1", START_TIME_MS + 20 * MINUTE_MS));
    free(limiter);
}

static void test_resume_token_expires(void **) {
    ResumeTokenTable table = {};
    Buffer states[2] = {};
    buffer_append_text(&states[0], "early");
    buffer_append_text(&states[1], "late");
    Token early = resume_token_issue(&table, 1, states[0]);
    Token late = resume_token_issue(&table, 2, states[1]);
    resume_token_activate_all(&table, START_TIME_MS);
    Buffer redeemed =
        resume_token_redeem(&table, early.text, START_TIME_MS + RESUME_TOKEN_LIFETIME_MS - 1);
    assert_string_equal(buffer_get_text(&redeemed), "early");
    assert_int_equal(
        resume_token_redeem(&table, late.text, START_TIME_MS + RESUME_TOKEN_LIFETIME_MS).length, 0);
    buffer_free(&redeemed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_delay_doubles_up_to_limit_and_decays),
        cmocka_unit_test(test_table_overflow_keeps_entry_with_most_failures),
        cmocka_unit_test(test_sign_up_tokens_refill_over_one_hour),
        cmocka_unit_test(test_resume_token_expires),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, nullptr, nullptr);
}
