#include "cmocka_include.h"
#include "grid/pathfinding.h"
#include "grid/rng.h"

static constexpr int GRID_SIZE = 16;
static constexpr int CELL_COUNT = GRID_SIZE * GRID_SIZE;

static Point index_to_cell(int index) {
    return (Point){index % GRID_SIZE, index / GRID_SIZE};
}

static int get_cell_cost(const void *costs, Point cell) {
    return ((const int *)costs)[cell.y * GRID_SIZE + cell.x];
}

// Bellman-Ford: relaxes every edge until no cost changes.
static void compute_reference_costs(const int *step_costs, int origin, int *costs) {
    for (int i = 0; i < CELL_COUNT; i++)
        costs[i] = i == origin ? 0 : -1;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int i = 0; i < CELL_COUNT * DIRECTION_COUNT; i++) {
            int to = i / DIRECTION_COUNT;
            Point from = point_step(index_to_cell(to), i % DIRECTION_COUNT);
            if (!step_costs[to] || !point_is_inside(from, GRID_SIZE, GRID_SIZE) ||
                get_cell_cost(costs, from) < 0)
                continue;
            int cost = get_cell_cost(costs, from) + step_costs[to];
            if (costs[to] < 0 || cost < costs[to]) {
                costs[to] = cost;
                has_changed = true;
            }
        }
    }
}

static void assert_route_is_optimal(const PathSearch *search, const PathQuery *query, Point goal) {
    PointList route = {};
    path_search_get_route(search, goal, &route);
    Point position = query->origin;
    int total_cost = 0;
    for (int i = route.count - 1; i >= 0; i--) {
        assert_int_equal(point_count_steps(position, route.items[i]), 1);
        position = route.items[i];
        total_cost += query->get_cost(query->context, position);
    }
    assert_true(point_equal(position, goal));
    assert_int_equal(total_cost, path_search_get_cost(search, goal));
    VEC_FREE(route);
}

static void test_costs_and_routes_are_minimal(void **) {
    Rng rng = {5};
    PathSearch *search = path_search_new();
    for (int iteration = 0; iteration < 60; iteration++) {
        int step_costs[CELL_COUNT];
        for (int i = 0; i < CELL_COUNT; i++)
            step_costs[i] =
                rng_roll_percent(&rng, 35) ? 0 : rng_roll_range(&rng, 1, 1 + iteration % 15);
        int origin = rng_roll_below(&rng, CELL_COUNT);
        int max_cost = iteration % 2 * 20;
        PathQuery query = {GRID_SIZE, GRID_SIZE, index_to_cell(origin), max_cost, get_cell_cost,
                           nullptr,   step_costs};
        assert_false(path_search_run(search, &query, nullptr));

        int costs[CELL_COUNT];
        compute_reference_costs(step_costs, origin, costs);
        for (int i = 0; i < CELL_COUNT; i++) {
            int expected = max_cost && costs[i] > max_cost ? -1 : costs[i];
            assert_int_equal(path_search_get_cost(search, index_to_cell(i)), expected);
            if (expected >= 0)
                assert_route_is_optimal(search, &query, index_to_cell(i));
        }
    }
    path_search_free(search);
}

static int get_unit_cost(const void *, Point) {
    return 1;
}

static bool is_goal_cell(const void *goal, Point cell) {
    return point_equal(*(const Point *)goal, cell);
}

static void test_search_stops_at_goal_with_straight_route(void **) {
    PathSearch *search = path_search_new();
    Point expected_goal = {512, 504};
    Point found_goal = {};
    PathQuery query = {1000, 1000, {500, 500}, 0, get_unit_cost, is_goal_cell, &expected_goal};
    assert_true(path_search_run(search, &query, &found_goal));
    assert_true(point_equal(found_goal, expected_goal));
    assert_int_equal(path_search_get_cost(search, (Point){514, 500}), -1);

    PointList route = {};
    path_search_get_route(search, found_goal, &route);
    assert_int_equal(route.count, 12);
    for (int i = 0; i < route.count; i++)
        assert_in_range(abs(3 * (route.items[i].y - 500) - (route.items[i].x - 500)), 0, 1);
    VEC_FREE(route);
    path_search_free(search);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_costs_and_routes_are_minimal),
        cmocka_unit_test(test_search_stops_at_goal_with_straight_route),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
