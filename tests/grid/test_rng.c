#include "base/count_of.h"
#include "cmocka_include.h"
#include "grid/rng.h"

static void test_output_matches_splitmix64(void **) {
    Rng rng = {};
    assert_int_equal(rng_next(&rng), 0xe220a8397b1dcdafU);
    assert_int_equal(rng_next(&rng), 0x6e789e6aa1b965f4U);
    assert_int_not_equal(rng_mix(1, 2), rng_mix(2, 1));
}

static void test_rolls_are_uniform_over_their_range(void **) {
    Rng rng = {4};
    int counts[6] = {};
    for (int i = 0; i < 6000; i++) {
        counts[rng_roll_range(&rng, -2, 3) + 2]++;
        assert_false(rng_roll_percent(&rng, 0));
        assert_true(rng_roll_percent(&rng, 100));
    }
    for (int i = 0; i < COUNT_OF(counts); i++)
        assert_in_range(counts[i], 900, 1100);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_output_matches_splitmix64),
        cmocka_unit_test(test_rolls_are_uniform_over_their_range),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
