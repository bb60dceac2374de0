// Grid coordinates and directions. x increases eastwards and y southwards, from the top left.
#pragma once

#include <stdlib.h>

#include "base/int_math.h"

typedef struct {
    int x, y;
} Point;

// Orthogonal directions come first, so that a search in this order prefers them.
typedef enum {
    NORTH,
    EAST,
    SOUTH,
    WEST,
    NORTH_EAST,
    SOUTH_EAST,
    SOUTH_WEST,
    NORTH_WEST,
    DIRECTION_COUNT,
} Direction;

static inline Point point_step(Point from, Direction direction) {
    static const Point steps[DIRECTION_COUNT] = {{0, -1}, {1, 0}, {0, 1},  {-1, 0},
                                                 {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    return (Point){from.x + steps[direction].x, from.y + steps[direction].y};
}

static inline bool point_equal(Point a, Point b) {
    return a.x == b.x && a.y == b.y;
}

static inline bool point_is_inside(Point cell, int width, int height) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height;
}

// The Chebyshev distance: the number of eight-way moves on an unobstructed grid.
static inline int point_count_steps(Point a, Point b) {
    return max_int(abs(a.x - b.x), abs(a.y - b.y));
}

static inline int point_get_distance_squared(Point a, Point b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

// Adding `radius` removes the single cells that protrude from an exact circle on each axis.
static inline bool point_is_in_range(Point a, Point b, int radius) {
    return point_get_distance_squared(a, b) <= radius * radius + radius;
}

// Whether `a` is nearer to `from` than `b` is. Row-major order breaks ties.
static inline bool point_is_nearer(Point from, Point a, Point b) {
    int difference = point_get_distance_squared(from, a) - point_get_distance_squared(from, b);
    if (difference)
        return difference < 0;
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

// Returns the direction nearest to that from `from` to `to`.
static inline Direction point_get_direction(Point from, Point to) {
    Point offset = {to.x - from.x, to.y - from.y};
    Point step = {2 * abs(offset.x) > abs(offset.y) ? sign_int(offset.x) : 0,
                  2 * abs(offset.y) > abs(offset.x) ? sign_int(offset.y) : 0};
    Direction direction = NORTH;
    while (direction < NORTH_WEST && !point_equal(point_step((Point){0, 0}, direction), step))
        direction++;
    return direction;
}

// `count` is at least 1.
static inline Point point_find_nearest(Point origin, const Point *points, int count) {
    Point nearest = points[0];
    for (int i = 1; i < count; i++)
        nearest = point_is_nearer(origin, points[i], nearest) ? points[i] : nearest;
    return nearest;
}
