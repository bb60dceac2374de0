#include "base/count_of.h"
#include "cmocka_include.h"
#include "grid/bresenham.h"

static void assert_line_cells(const Point *cells, int count) {
    BresenhamLine line = bresenham_start(cells[0], cells[count - 1]);
    assert_true(point_equal(line.position, cells[0]));
    for (int i = 1; i < count; i++)
        assert_true(point_equal(bresenham_step(&line), cells[i]));
}

static void test_line_differs_from_its_reverse(void **) {
    const Point forward[] = {{0, 0}, {1, 0}, {2, 1}, {3, 1}, {4, 2},
                             {5, 2}, {6, 2}, {7, 3}, {8, 3}};
    const Point reverse[] = {{8, 3}, {7, 3}, {6, 2}, {5, 2}, {4, 1},
                             {3, 1}, {2, 1}, {1, 0}, {0, 0}};
    assert_line_cells(forward, COUNT_OF(forward));
    assert_line_cells(reverse, COUNT_OF(reverse));
}

static void test_line_reaches_endpoint_and_continues(void **) {
    for (int i = 0; i < 21 * 21; i++) {
        Point to = {i % 21 - 10, i / 21 - 10};
        BresenhamLine line = bresenham_start((Point){0, 0}, to);
        for (int multiple = 1; multiple <= 2; multiple++) {
            for (int step = 0; step < point_count_steps((Point){0, 0}, to); step++)
                bresenham_step(&line);
            assert_true(point_equal(line.position, (Point){multiple * to.x, multiple * to.y}));
        }
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_line_differs_from_its_reverse),
        cmocka_unit_test(test_line_reaches_endpoint_and_continues),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
