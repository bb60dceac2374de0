#include "grid/pathfinding.h"

#include <assert.h>
#include <limits.h>
#include <stdckdint.h>
#include <stdint.h>

// Queued costs differ by at most PATH_MAX_STEP_COST, so a circular bucket queue orders them.
static constexpr int BUCKET_COUNT = PATH_MAX_STEP_COST + 1;
static constexpr int UNREACHED = -1;

typedef struct {
    uint32_t generation; // of the last search that visited the cell; avoids clearing the array
    int cost;
} PathNode;

struct PathSearch {
    PathNode *nodes;
    int capacity;
    uint32_t generation;
    int width, height;
    Point origin;
    // Progress: `next_index` is an index into the bucket of `cost`.
    int cost, next_index, queued_count;
    PointList buckets[BUCKET_COUNT];
};

PathSearch *path_search_new() {
    return NEW(PathSearch);
}

void path_search_free(PathSearch *search) {
    if (!search)
        return;
    for (int i = 0; i < BUCKET_COUNT; i++)
        VEC_FREE(search->buckets[i]);
    free(search->nodes);
    free(search);
}

static PathNode *get_node(const PathSearch *search, Point cell) {
    return &search->nodes[cell.y * search->width + cell.x];
}

void path_search_start(PathSearch *search, const PathQuery *query) {
    assert(point_is_inside(query->origin, query->width, query->height));
    int cell_count = 0;
    if (ckd_mul(&cell_count, query->width, query->height))
        alloc_abort();
    if (cell_count > search->capacity || search->generation == UINT32_MAX) {
        free(search->nodes);
        search->nodes = NEW_ARRAY(PathNode, cell_count);
        search->capacity = cell_count;
        search->generation = 0;
    }
    search->generation++;
    search->width = query->width;
    search->height = query->height;
    search->origin = query->origin;
    search->cost = search->next_index = 0;
    search->queued_count = 1;
    for (int i = 0; i < BUCKET_COUNT; i++)
        search->buckets[i].count = 0;
    *get_node(search, query->origin) = (PathNode){search->generation, 0};
    VEC_PUSH(search->buckets[0], query->origin);
}

// Queues the unvisited neighbours of `from`, and returns their count. A cell's entry cost is the
// same from every direction, so its first visit gives its final cost.
static int queue_neighbours(PathSearch *search, const PathQuery *query, Point from, int cost) {
    int queued_count = 0;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        Point cell = point_step(from, direction);
        if (!point_is_inside(cell, search->width, search->height) ||
            get_node(search, cell)->generation == search->generation)
            continue;
        int step_cost = query->get_cost(query->context, cell);
        assert(step_cost >= 0 && step_cost <= PATH_MAX_STEP_COST);
        bool is_reached =
            step_cost > 0 && (!query->max_cost || cost + step_cost <= query->max_cost);
        *get_node(search, cell) =
            (PathNode){search->generation, is_reached ? cost + step_cost : UNREACHED};
        if (is_reached) {
            VEC_PUSH(search->buckets[(cost + step_cost) % BUCKET_COUNT], cell);
            queued_count++;
        }
    }
    return queued_count;
}

PathStatus path_search_resume(PathSearch *search, const PathQuery *query, int budget, Point *goal) {
    for (; search->queued_count > 0; search->cost++) {
        PointList *bucket = &search->buckets[search->cost % BUCKET_COUNT];
        for (; search->next_index < bucket->count; search->next_index++) {
            if (budget-- == 0)
                return PATH_IN_PROGRESS;
            Point cell = bucket->items[search->next_index];
            if (query->is_goal && query->is_goal(query->context, cell)) {
                if (goal)
                    *goal = cell;
                return PATH_FOUND;
            }
            search->queued_count += queue_neighbours(search, query, cell, search->cost) - 1;
        }
        bucket->count = search->next_index = 0;
    }
    return PATH_NOT_FOUND;
}

bool path_search_run(PathSearch *search, const PathQuery *query, Point *goal) {
    path_search_start(search, query);
    return path_search_resume(search, query, INT_MAX, goal) == PATH_FOUND;
}

int path_search_get_cost(const PathSearch *search, Point cell) {
    if (!point_is_inside(cell, search->width, search->height))
        return UNREACHED;
    const PathNode *node = get_node(search, cell);
    return node->generation == search->generation ? node->cost : UNREACHED;
}

// Returns a value proportional to the distance of `cell` from the line through `a` and `b`.
static int get_line_deviation(Point a, Point b, Point cell) {
    return abs((b.x - a.x) * (cell.y - a.y) - (b.y - a.y) * (cell.x - a.x));
}

static Point find_predecessor(const PathSearch *search, Point from, Point goal) {
    Point best = from;
    int best_cost = path_search_get_cost(search, from);
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        Point cell = point_step(from, direction);
        int cost = path_search_get_cost(search, cell);
        if (cost == UNREACHED || cost > best_cost)
            continue;
        if (cost < best_cost || get_line_deviation(search->origin, goal, cell) <
                                    get_line_deviation(search->origin, goal, best)) {
            best = cell;
            best_cost = cost;
        }
    }
    return best;
}

void path_search_get_route(const PathSearch *search, Point goal, PointList *route) {
    assert(path_search_get_cost(search, goal) != UNREACHED);
    route->count = 0;
    for (Point cell = goal; !point_equal(cell, search->origin);
         cell = find_predecessor(search, cell, goal))
        VEC_PUSH(*route, cell);
}
