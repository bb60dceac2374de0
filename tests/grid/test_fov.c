#include "base/count_of.h"
#include "cmocka_include.h"
#include "grid/rng.h"
#include "reference_fov.h"

static BitGrid make_two_room_grid() {
    // clang-format off
    static const char *const rows[] = {
        "################",
        "#......#.......#",
        "#......+.......#",
        "#...~~@#....>..#",
        "#...~~.#.......#",
        "#......#.......#",
        "################",
    };
    // clang-format on
    BitGrid grid = bitgrid_new(16, COUNT_OF(rows), true);
    for (int y = 0; y < grid.height; y++) {
        for (int x = 0; x < grid.width; x++)
            bitgrid_set(&grid, (Point){x, y}, rows[y][x] == '#' || rows[y][x] == '+');
    }
    return grid;
}

static Point pick_random_cell(Rng *rng, const BitGrid *grid) {
    int x = rng_roll_below(rng, grid->width);
    return (Point){x, rng_roll_below(rng, grid->height)};
}

static BitGrid make_random_grid(Rng *rng, int size) {
    BitGrid grid = bitgrid_new(size, size, true);
    for (int wall_count = size * size * rng_roll_range(rng, 2, 40) / 100; wall_count > 0;
         wall_count--)
        bitgrid_set(&grid, pick_random_cell(rng, &grid), true);
    return grid;
}

static int count_visible(FovAlgorithm algorithm, const BitGrid *grid, Point origin, int radius) {
    Fov fov;
    fov_compute(&fov, algorithm, grid, origin, radius);
    int count = 0;
    for (FovIterator iterator = {.fov = &fov}; fov_next_cell(&iterator);)
        count++;
    return count;
}

static void test_empty_grid_is_visible_to_full_radius(void **) {
    BitGrid grid = bitgrid_new(50, 50, true);
    for (FovAlgorithm algorithm = 0; algorithm <= FOV_PERMISSIVE; algorithm++) {
        assert_int_equal(count_visible(algorithm, &grid, (Point){25, 25}, 0), 1);
        assert_int_equal(count_visible(algorithm, &grid, (Point){25, 25}, 6), 137);
        assert_int_equal(count_visible(algorithm, &grid, (Point){25, 25}, 20), 1313);
    }
    bitgrid_free(&grid);
    grid = bitgrid_new(16, 7, true);
    assert_int_equal(count_visible(FOV_SYMMETRIC, &grid, (Point){6, 3}, 6), 87);
    bitgrid_free(&grid);
}

// Moves north, opens the door and moves east to (11,2). Returns the number of distinct cells seen.
static int count_explored_through_door(FovAlgorithm algorithm, BitGrid *grid) {
    static const Point positions[] = {{6, 3}, {6, 2}, {6, 2},  {7, 2},
                                      {8, 2}, {9, 2}, {10, 2}, {11, 2}};
    BitGrid explored = bitgrid_new(grid->width, grid->height, false);
    int count = 0;
    for (int i = 0; i < COUNT_OF(positions); i++) {
        bitgrid_set(grid, (Point){7, 2}, i < 2);
        Fov fov;
        fov_compute(&fov, algorithm, grid, positions[i], 6);
        for (FovIterator iterator = {.fov = &fov}; fov_next_cell(&iterator);) {
            count += !bitgrid_get(&explored, iterator.position);
            bitgrid_set(&explored, iterator.position, true);
        }
    }
    bitgrid_free(&explored);
    return count;
}

static void test_two_rooms_have_expected_visible_counts(void **) {
    static const struct {
        FovAlgorithm algorithm;
        int radius_6_count, radius_2_count, second_room_count, explored_count;
        bool sees_wall_ends;
    } cases[] = {{FOV_CLASSIC, 50, 16, 63, 109, false}, {FOV_SYMMETRIC, 54, 18, 65, 111, true}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        FovAlgorithm algorithm = cases[i].algorithm;
        BitGrid grid = make_two_room_grid();
        assert_int_equal(count_visible(algorithm, &grid, (Point){6, 3}, 6),
                         cases[i].radius_6_count);
        assert_int_equal(count_visible(algorithm, &grid, (Point){6, 3}, 2),
                         cases[i].radius_2_count);
        Fov fov;
        fov_compute(&fov, algorithm, &grid, (Point){6, 3}, 6);
        assert_int_equal(fov_contains(&fov, (Point){7, 1}), cases[i].sees_wall_ends);
        assert_int_equal(fov_contains(&fov, (Point){7, 5}), cases[i].sees_wall_ends);
        assert_int_equal(count_explored_through_door(algorithm, &grid), cases[i].explored_count);
        assert_int_equal(count_visible(algorithm, &grid, (Point){11, 2}, 6),
                         cases[i].second_room_count);
        bitgrid_free(&grid);
    }
}

static void assert_matches_reference(FovAlgorithm algorithm, int map_count, int max_radius) {
    for (int seed = 0; seed < map_count; seed++) {
        Rng rng = {(uint64_t)seed};
        int radius = 1 + seed % max_radius;
        BitGrid grid = make_random_grid(&rng, 2 * radius + 3);
        Point origin = pick_random_cell(&rng, &grid);
        Fov fov;
        fov_compute(&fov, algorithm, &grid, origin, radius);
        for (int y = -1; y <= grid.height; y++) {
            for (int x = -1; x <= grid.width; x++) {
                Point cell = {x, y};
                bool is_visible = point_is_inside(cell, grid.width, grid.height) &&
                                  point_is_in_range(origin, cell, radius) &&
                                  reference_fov_is_visible(algorithm, &grid, origin, cell);
                if (fov_contains(&fov, cell) != is_visible)
                    fail_msg("seed %d: expected cell %d,%d from origin %d,%d to be %s", seed, x, y,
                             origin.x, origin.y, is_visible ? "visible" : "hidden");
            }
        }
        bitgrid_free(&grid);
    }
}

static void test_symmetric_matches_reference(void **) {
    assert_matches_reference(FOV_SYMMETRIC, 1000, FOV_MAX_RADIUS);
}

static void test_classic_matches_reference(void **) {
    assert_matches_reference(FOV_CLASSIC, 1000, FOV_MAX_RADIUS);
}

static void test_permissive_matches_reference(void **) {
    assert_matches_reference(FOV_PERMISSIVE, 400, 8);
    assert_matches_reference(FOV_PERMISSIVE, FOV_MAX_RADIUS, FOV_MAX_RADIUS);
}

static void assert_symmetric(FovAlgorithm algorithm) {
    Rng rng = {1};
    for (int map = 0; map < 60; map++) {
        BitGrid grid = make_random_grid(&rng, 30);
        Point origin = pick_random_cell(&rng, &grid);
        bitgrid_set(&grid, origin, false);
        int radius = 1 + map % FOV_MAX_RADIUS;
        Fov forward;
        fov_compute(&forward, algorithm, &grid, origin, radius);
        for (int i = 0; i < grid.width * grid.height; i++) {
            Point cell = {i % grid.width, i / grid.width};
            if (bitgrid_get(&grid, cell) || point_count_steps(origin, cell) > radius)
                continue;
            Fov reverse;
            fov_compute(&reverse, algorithm, &grid, cell, radius);
            assert_int_equal(fov_contains(&forward, cell), fov_contains(&reverse, origin));
        }
        bitgrid_free(&grid);
    }
}

static void test_visibility_is_symmetric(void **) {
    assert_symmetric(FOV_SYMMETRIC);
    assert_symmetric(FOV_PERMISSIVE);
}

static void test_symmetric_shows_all_of_an_empty_room(void **) {
    Rng rng = {2};
    for (int iteration = 0; iteration < 40; iteration++) {
        int width = rng_roll_range(&rng, 3, 24);
        int height = rng_roll_range(&rng, 3, 16);
        int radius = 1 + iteration % FOV_MAX_RADIUS;
        BitGrid empty = bitgrid_new(width, height, true);
        BitGrid walled = bitgrid_new(width, height, true);
        for (int i = 0; i < width * height; i++) {
            Point cell = {i % width, i / width};
            bitgrid_set(&walled, cell, cell.x % (width - 1) == 0 || cell.y % (height - 1) == 0);
        }
        for (int i = 0; i < width * height; i++) {
            Point cell = {i % width, i / width};
            if (!bitgrid_get(&walled, cell))
                assert_int_equal(count_visible(FOV_SYMMETRIC, &walled, cell, radius),
                                 count_visible(FOV_SYMMETRIC, &empty, cell, radius));
        }
        bitgrid_free(&empty);
        bitgrid_free(&walled);
    }
}

static void assert_set_operations(const Fov *a, const Fov *b, int size) {
    Fov united = *a, difference = *a;
    fov_add(&united, b);
    fov_subtract(&difference, b);
    bool intersects = false;
    Bounds bounds = {a->origin, a->origin};
    for (int i = 0; i < size * size; i++) {
        Point cell = {i % size, i / size};
        bool is_in_a = fov_contains(a, cell);
        bool is_in_b = fov_contains(b, cell) && point_count_steps(cell, a->origin) <= a->radius;
        assert_int_equal(fov_contains(&united, cell), is_in_a || is_in_b);
        assert_int_equal(fov_contains(&difference, cell), is_in_a && !is_in_b);
        intersects |= is_in_a && is_in_b;
        bounds = is_in_a ? bounds_unite(bounds, (Bounds){cell, cell}) : bounds;
    }
    assert_int_equal(fov_intersects(a, b), intersects);
    Bounds actual = fov_get_bounds(a);
    assert_memory_equal(&actual, &bounds, sizeof bounds);
}

static void test_set_operations_match_cell_membership(void **) {
    Rng rng = {8};
    for (int iteration = 0; iteration < 300; iteration++) {
        BitGrid grid = iteration % 2 ? bitgrid_new(45, 45, true) : make_random_grid(&rng, 90);
        Fov fovs[2];
        for (int i = 0; i < 2; i++) {
            Point origin = pick_random_cell(&rng, &grid);
            fov_compute(&fovs[i], FOV_SYMMETRIC, &grid, origin,
                        rng_roll_below(&rng, FOV_MAX_RADIUS + 1));
        }
        assert_set_operations(&fovs[0], &fovs[1], grid.width);
        bitgrid_free(&grid);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_empty_grid_is_visible_to_full_radius),
        cmocka_unit_test(test_two_rooms_have_expected_visible_counts),
        cmocka_unit_test(test_symmetric_matches_reference),
        cmocka_unit_test(test_classic_matches_reference),
        cmocka_unit_test(test_permissive_matches_reference),
        cmocka_unit_test(test_visibility_is_symmetric),
        cmocka_unit_test(test_symmetric_shows_all_of_an_empty_room),
        cmocka_unit_test(test_set_operations_match_cell_membership),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
