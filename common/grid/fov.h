// Field of view: the set of cells that are visible from an origin.
#pragma once

#include <string.h>

#include "grid/bitgrid.h"
#include "grid/bounds.h"

static constexpr int FOV_MAX_RADIUS = 20;
static constexpr int FOV_DIAMETER = 2 * FOV_MAX_RADIUS + 1;

typedef enum { FOV_SYMMETRIC, FOV_CLASSIC, FOV_PERMISSIVE } FovAlgorithm;

// The cell at (dx, dy) from the origin is bit dx + FOV_MAX_RADIUS of rows[dy + FOV_MAX_RADIUS]. No
// bit is set beyond the radius. A zero-initialized Fov is the empty set.
typedef struct {
    Point origin;
    int radius;
    uint64_t rows[FOV_DIAMETER];
} Fov;

// The `outside_value` of `opaque` must be true. The result contains only cells inside the grid.
void fov_compute(Fov *fov, FovAlgorithm algorithm, const BitGrid *opaque, Point origin, int radius);

// Copies the rows of `grid` within `radius` of `origin` to `rows`, in the layout of Fov.rows.
void fov_read_grid(const BitGrid *grid, Point origin, int radius, uint64_t rows[FOV_DIAMETER]);
// Set operations. Cells of `other` outside the bounding square of the radius of `fov` are ignored.
void fov_add(Fov *fov, const Fov *other);
void fov_subtract(Fov *fov, const Fov *other);
bool fov_intersects(const Fov *fov, const Fov *other);
// Returns the smallest rectangle that contains the origin and every visible cell.
Bounds fov_get_bounds(const Fov *fov);
// As fov_get_row(), for the set of all cells within `radius` of `origin`.
uint64_t fov_get_disc_row(Point origin, int radius, Point first);

static inline bool fov_contains(const Fov *fov, Point cell) {
    int column = cell.x - fov->origin.x + FOV_MAX_RADIUS;
    int row = cell.y - fov->origin.y + FOV_MAX_RADIUS;
    return point_is_inside((Point){column, row}, FOV_DIAMETER, FOV_DIAMETER) &&
           (fov->rows[row] >> column & 1);
}

// Whether both have the same origin and the same cells.
static inline bool fov_equal(const Fov *a, const Fov *b) {
    return point_equal(a->origin, b->origin) && memcmp(a->rows, b->rows, sizeof a->rows) == 0;
}

// Returns the 64 cells eastwards from `first`, which is bit 0 and may be any position.
static inline uint64_t fov_get_row(const Fov *fov, Point first) {
    int shift = first.x - fov->origin.x + FOV_MAX_RADIUS;
    int row = first.y - fov->origin.y + FOV_MAX_RADIUS;
    if (row < 0 || row >= FOV_DIAMETER || abs(shift) >= 64)
        return 0;
    return shift >= 0 ? fov->rows[row] >> shift : fov->rows[row] << -shift;
}

// Iterates over the cells of a Fov in row-major order:
//     for (FovIterator iterator = {.fov = fov}; fov_next_cell(&iterator);) use(iterator.position);
typedef struct {
    const Fov *fov;
    Point position;
    int next_row;
    uint64_t remaining_bits;
} FovIterator;

static inline bool fov_next_cell(FovIterator *iterator) {
    while (!iterator->remaining_bits) {
        int dy = iterator->next_row++ - iterator->fov->radius;
        if (dy > iterator->fov->radius)
            return false;
        iterator->position.y = iterator->fov->origin.y + dy;
        iterator->remaining_bits = iterator->fov->rows[FOV_MAX_RADIUS + dy];
    }
    iterator->position.x =
        iterator->fov->origin.x + __builtin_ctzll(iterator->remaining_bits) - FOV_MAX_RADIUS;
    iterator->remaining_bits &= iterator->remaining_bits - 1;
    return true;
}
