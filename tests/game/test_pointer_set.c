#include "cmocka_include.h"
#include "game/state/pointer_set.h"

// Enough to make the set grow several times.
static constexpr int POINTER_COUNT = 1000;

static void test_pointer_is_added_once_until_set_is_cleared(void **) {
    static const char targets[POINTER_COUNT];
    PointerSet set = {};
    for (int iteration = 0; iteration < 2; iteration++) {
        for (int i = 0; i < POINTER_COUNT; i++)
            assert_true(pointer_set_add(&set, &targets[i]));
        for (int i = 0; i < POINTER_COUNT; i++)
            assert_false(pointer_set_add(&set, &targets[i]));
        assert_int_equal(set.count, POINTER_COUNT);
        pointer_set_clear(&set);
    }
    pointer_set_free(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_pointer_is_added_once_until_set_is_cleared),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
