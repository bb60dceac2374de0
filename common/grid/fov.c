#include "grid/fov.h"

#include <assert.h>

#include "base/int_math.h"
#include "grid/fov_internal.h"

static void init_window(FovWindow *window, Fov *fov, const BitGrid *opaque) {
    int radius = fov->radius;
    window->radius = radius;
    window->visible = fov->rows;
    for (int depth = 0, width = radius; depth <= radius; depth++) {
        while (!point_is_in_range((Point){0, 0}, (Point){width, depth}, radius))
            width--;
        window->max_offsets[depth] = width;
    }
    fov_read_grid(opaque, fov->origin, radius, window->opaque);
}

static void clip_to_grid(Fov *fov, const BitGrid *grid) {
    int west = min_int(fov->origin.x, fov->radius);
    int east = min_int(grid->width - 1 - fov->origin.x, fov->radius);
    uint64_t inside_mask = fov_make_mask(FOV_CENTRE - west, FOV_CENTRE + east);
    int south = grid->height - 1 - fov->origin.y;
    if (min_int(min_int(west, east), min_int(fov->origin.y, south)) >= fov->radius)
        return;
    for (int dy = -fov->radius; dy <= fov->radius; dy++) {
        int y = fov->origin.y + dy;
        fov->rows[FOV_CENTRE + dy] &= y >= 0 && y < grid->height ? inside_mask : 0;
    }
}

static void scan_window(Fov *fov, FovAlgorithm algorithm, const BitGrid *opaque) {
    FovWindow window;
    init_window(&window, fov, opaque);
    switch (algorithm) {
    case FOV_SYMMETRIC:
        fov_shadowcast_symmetric(&window);
        break;
    case FOV_CLASSIC:
        fov_shadowcast_classic(&window);
        break;
    case FOV_PERMISSIVE:
        fov_scan_permissive(&window);
        break;
    }
}

void fov_compute(Fov *fov, FovAlgorithm algorithm, const BitGrid *opaque, Point origin,
                 int radius) {
    assert(radius >= 0 && radius <= FOV_MAX_RADIUS);
    assert(point_is_inside(origin, opaque->width, opaque->height));
    *fov = (Fov){.origin = origin, .radius = radius};
    fov->rows[FOV_CENTRE] = UINT64_C(1) << FOV_CENTRE;
    if (algorithm != FOV_PERMISSIVE && radius <= FOV_PRECOMPUTED_MAX_RADIUS)
        fov_cast_precomputed(fov, opaque, algorithm == FOV_CLASSIC);
    else
        scan_window(fov, algorithm, opaque);
    clip_to_grid(fov, opaque);
}

Bounds fov_get_bounds(const Fov *fov) {
    uint64_t columns = UINT64_C(1) << FOV_CENTRE, rows = columns;
    for (int row = FOV_CENTRE - fov->radius; row <= FOV_CENTRE + fov->radius; row++) {
        columns |= fov->rows[row];
        rows |= (uint64_t)(fov->rows[row] != 0) << row;
    }
    Point corner = {fov->origin.x - FOV_CENTRE, fov->origin.y - FOV_CENTRE};
    return (Bounds){
        {corner.x + __builtin_ctzll(columns), corner.y + __builtin_ctzll(rows)},
        {corner.x + 63 - __builtin_clzll(columns), corner.y + 63 - __builtin_clzll(rows)}};
}

uint64_t fov_get_disc_row(Point origin, int radius, Point first) {
    int width = abs(first.y - origin.y) > radius ? -1 : radius;
    while (width > 0 && !point_is_in_range(origin, (Point){origin.x + width, first.y}, radius))
        width--;
    int west = max_int(origin.x - width - first.x, 0),
        east = min_int(origin.x + width - first.x, 63);
    return west > east ? 0 : UINT64_MAX >> (63 - east + west) << west;
}

void fov_read_grid(const BitGrid *grid, Point origin, int radius, uint64_t rows[FOV_DIAMETER]) {
    bitgrid_read_rows(grid, (Point){origin.x - FOV_CENTRE, origin.y - radius}, 2 * radius + 1,
                      rows + FOV_CENTRE - radius);
}

// The rows of one Fov that are within the radius of another, and the shifts that align the two.
typedef struct {
    int first_row, last_row, dy;
    int left_shift, right_shift;
} FovOverlap;

static FovOverlap get_overlap(const Fov *fov, const Fov *other) {
    int dx = other->origin.x - fov->origin.x, dy = other->origin.y - fov->origin.y;
    if (abs(dx) > fov->radius + other->radius)
        return (FovOverlap){.last_row = -1};
    return (FovOverlap){FOV_CENTRE + max_int(-fov->radius, dy - other->radius),
                        FOV_CENTRE + min_int(fov->radius, dy + other->radius), dy, max_int(dx, 0),
                        max_int(-dx, 0)};
}

static uint64_t get_aligned_row(const Fov *other, FovOverlap overlap, int row) {
    return other->rows[row - overlap.dy] << overlap.left_shift >> overlap.right_shift;
}

void fov_add(Fov *fov, const Fov *other) {
    FovOverlap overlap = get_overlap(fov, other);
    uint64_t square_mask = fov_make_mask(FOV_CENTRE - fov->radius, FOV_CENTRE + fov->radius);
    for (int row = overlap.first_row; row <= overlap.last_row; row++)
        fov->rows[row] |= get_aligned_row(other, overlap, row) & square_mask;
}

void fov_subtract(Fov *fov, const Fov *other) {
    FovOverlap overlap = get_overlap(fov, other);
    for (int row = overlap.first_row; row <= overlap.last_row; row++)
        fov->rows[row] &= ~get_aligned_row(other, overlap, row);
}

bool fov_intersects(const Fov *fov, const Fov *other) {
    FovOverlap overlap = get_overlap(fov, other);
    uint64_t common_bits = 0;
    for (int row = overlap.first_row; row <= overlap.last_row; row++)
        common_bits |= fov->rows[row] & get_aligned_row(other, overlap, row);
    return common_bits;
}
