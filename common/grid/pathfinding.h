// Dijkstra search with eight-way moves. Its running time depends on the number of cells visited,
// not on the size of the grid.
#pragma once

#include "base/vec.h"
#include "grid/point.h"

static constexpr int PATH_MAX_STEP_COST = 15;

// Search state, reusable from one search to the next.
typedef struct PathSearch PathSearch;
typedef VEC(Point) PointList;

typedef struct {
    int width, height;
    Point origin;
    int max_cost; // cells with a higher cost are not reached; 0 for no limit
    // Returns the cost of entering `cell`, from 1 to PATH_MAX_STEP_COST, or 0 if it is impassable.
    int (*get_cost)(const void *context, Point cell);
    // Called for each reached cell, including the origin, in order of cost. If null, the search
    // visits every reachable cell.
    bool (*is_goal)(const void *context, Point cell);
    const void *context;
} PathQuery;

[[nodiscard]] PathSearch *path_search_new();
void path_search_free(PathSearch *search);

// Runs a whole search. Returns whether it found a goal, and stores that in `goal` unless null.
bool path_search_run(PathSearch *search, const PathQuery *query, Point *goal);
// The incremental form: each call to path_search_resume() visits at most `budget` cells.
typedef enum { PATH_NOT_FOUND, PATH_FOUND, PATH_IN_PROGRESS } PathStatus;
void path_search_start(PathSearch *search, const PathQuery *query);
[[nodiscard]] PathStatus path_search_resume(PathSearch *search, const PathQuery *query, int budget,
                                            Point *goal);

// Returns the minimum cost from the last search's origin, or -1 if it did not reach `cell`.
int path_search_get_cost(const PathSearch *search, Point cell);
// Replaces `route` with a minimum-cost path to the reached cell `goal`, in reverse order: `goal`
// first, the first step last. Ties are resolved towards the straight line.
void path_search_get_route(const PathSearch *search, Point goal, PointList *route);
