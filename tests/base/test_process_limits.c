#include <sys/resource.h>

#include "cmocka_include.h"

// A real hard limit this high needs privileges, so the system calls are mocked.
static struct rlimit mock_limit;
// NOLINTBEGIN(readability-identifier-naming)
#define getrlimit(resource, limit) (*(limit) = mock_limit)
#define setrlimit(resource, limit) (mock_limit = *(limit))
// NOLINTEND(readability-identifier-naming)

#include "base/process_limits.h"

static constexpr rlim_t CONTAINER_LIMIT = 1'073'741'816;

static void assert_soft_limit_becomes(rlim_t soft, rlim_t hard, rlim_t expected) {
    mock_limit = (struct rlimit){soft, hard};
    assert_int_equal(process_fit_descriptor_limit(16'100), expected);
    assert_int_equal(mock_limit.rlim_cur, expected);
    assert_int_equal(mock_limit.rlim_max, hard);
}

static void test_soft_limit_is_raised_only_to_the_required_count(void **) {
    assert_soft_limit_becomes(1024, CONTAINER_LIMIT, 16'100);
    assert_soft_limit_becomes(1024, 4096, 4096);
}

// After a restart with a lower max-connections, inherited sockets may fill the lower numbers.
static void test_sufficient_soft_limit_is_kept(void **) {
    assert_soft_limit_becomes(65'536, CONTAINER_LIMIT, 65'536);
}

static void test_excessive_soft_limit_is_lowered(void **) {
    assert_soft_limit_becomes(CONTAINER_LIMIT, CONTAINER_LIMIT, PROCESS_MAX_DESCRIPTORS);
    assert_soft_limit_becomes(RLIM_INFINITY, RLIM_INFINITY, PROCESS_MAX_DESCRIPTORS);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_soft_limit_is_raised_only_to_the_required_count),
        cmocka_unit_test(test_sufficient_soft_limit_is_kept),
        cmocka_unit_test(test_excessive_soft_limit_is_lowered),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
