#include "base/count_of.h"
#include "cmocka_include.h"
#include "grid/bitgrid.h"
#include "grid/rng.h"

static void test_row_reads_match_cell_reads(void **) {
    static const int widths[] = {1, 31, 32, 33, 64, 96, 130};
    Rng rng = {3};
    for (int i = 0; i < 2 * COUNT_OF(widths); i++) {
        BitGrid grid = bitgrid_new(widths[i / 2], 2, i % 2);
        for (int x = 0; x < grid.width; x++) {
            bool value = rng_roll_percent(&rng, 50);
            assert_false(bitgrid_get(&grid, (Point){x, 1}));
            bitgrid_set(&grid, (Point){x, 1}, value);
            assert_int_equal(bitgrid_get(&grid, (Point){x, 1}), value);
        }
        for (int x = -32; x <= grid.width + 32; x++) {
            uint64_t rows[4];
            int top = rng_roll_range(&rng, -5, 3);
            bitgrid_read_rows(&grid, (Point){x, top}, COUNT_OF(rows), rows);
            for (int y = 0; y < COUNT_OF(rows); y++) {
                uint64_t row = 0;
                for (int bit = 0; bit < 64; bit++)
                    row |= (uint64_t)bitgrid_get(&grid, (Point){x + bit, top + y}) << bit;
                assert_int_equal(rows[y], row);
            }
        }
        bitgrid_free(&grid);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_row_reads_match_cell_reads),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
