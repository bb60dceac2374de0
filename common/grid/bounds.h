// Rectangles of cells.
#pragma once

#include <stdint.h>

#include "base/int_math.h"
#include "grid/point.h"

// Both corners are inclusive.
typedef struct {
    Point min, max;
} Bounds;

#define BOUNDS_EMPTY ((Bounds){{INT16_MAX, INT16_MAX}, {-1, -1}})

static inline Bounds bounds_make_square(Point centre, int radius) {
    return (Bounds){{centre.x - radius, centre.y - radius}, {centre.x + radius, centre.y + radius}};
}

static inline bool bounds_contain(Bounds bounds, Point cell) {
    // One branch rather than four: a difference is negative only if the cell is outside.
    return ((cell.x - bounds.min.x) | (cell.y - bounds.min.y) | (bounds.max.x - cell.x) |
            (bounds.max.y - cell.y)) >= 0;
}

// Returns the smallest rectangle that contains both.
static inline Bounds bounds_unite(Bounds a, Bounds b) {
    return (Bounds){{min_int(a.min.x, b.min.x), min_int(a.min.y, b.min.y)},
                    {max_int(a.max.x, b.max.x), max_int(a.max.y, b.max.y)}};
}

static inline Bounds bounds_intersect(Bounds a, Bounds b) {
    return (Bounds){{max_int(a.min.x, b.min.x), max_int(a.min.y, b.min.y)},
                    {min_int(a.max.x, b.max.x), min_int(a.max.y, b.max.y)}};
}

static inline Bounds bounds_expand(Bounds bounds, int margin) {
    return (Bounds){{bounds.min.x - margin, bounds.min.y - margin},
                    {bounds.max.x + margin, bounds.max.y + margin}};
}
