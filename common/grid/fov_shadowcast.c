// Shadowcasting, one row of bits at a time, in four quadrants. A wall blocks the slopes that cross
// the centre line of its row within its cell.
//
// FOV_SYMMETRIC is Albert Ford's symmetric shadowcasting. FOV_CLASSIC uses the same scan: a
// Bresenham line enters a wall exactly when the wall blocks its slope, so no line is traced.
#include "base/int_math.h"
#include "grid/fov_internal.h"

// A slope is lateral offset divided by depth, in fixed point. Over 20 rows the rounding error stays
// below EPSILON, and an exact crossing is either on a half cell or at least 1/40 of a cell from it,
// so every comparison is exact.
static constexpr int FIXED_ONE = 1 << 24;
static constexpr int FIXED_HALF = FIXED_ONE / 2;
static constexpr int EPSILON = FIXED_ONE >> 13;
static constexpr int CLASSIC_BIAS = FIXED_ONE >> 11;

// A lit range of slopes that is about to cross the row at `depth`.
typedef struct {
    int depth;
    int low, high; // slopes
} Wedge;

// Scanning a row pushes at most one more wedge for every two of its cells.
static constexpr int MAX_WEDGES = FOV_MAX_RADIUS * (FOV_MAX_RADIUS + 3) / 2 + 1;

// Inlining makes `direction` and `is_classic` constants, which removes their tests from the loops.
#define ALWAYS_INLINE [[gnu::always_inline]] static inline

// Returns the bit at which `slope` crosses the row at `depth`, after adding `rounding`.
static int get_crossing_bit(int slope, int depth, int rounding) {
    return (int)((unsigned)(slope * depth + FOV_CENTRE * FIXED_ONE + rounding) / FIXED_ONE);
}

// Returns the slope of the edge between `bit` and the previous bit. A Bresenham line through that
// edge steps away from the axis, so if `is_classic` the edge moves CLASSIC_BIAS towards the axis.
ALWAYS_INLINE int get_edge_slope(int bit, int depth, bool is_classic) {
    int slope = (2 * (bit - FOV_CENTRE) - 1) * (FIXED_HALF / depth);
    return is_classic ? slope - sign_int(slope) * CLASSIC_BIAS : slope;
}

// Returns the index of the window's row or column at `depth` in `direction`.
ALWAYS_INLINE int get_line_index(Direction direction, int depth) {
    return direction == NORTH || direction == WEST ? FOV_CENTRE - depth : FOV_CENTRE + depth;
}

ALWAYS_INLINE uint64_t read_walls(const FovWindow *window, Direction direction, int depth,
                                  int first, int last) {
    int line = get_line_index(direction, depth);
    if (direction == NORTH || direction == SOUTH)
        return window->opaque[line] & fov_make_mask(first, last);
    uint64_t walls = 0;
    for (int row = last; row >= first; row--)
        walls = walls << 1 | (window->opaque[row] >> line & 1);
    return walls << first;
}

ALWAYS_INLINE void mark_visible(FovWindow *window, Direction direction, int depth, int first,
                                int last) {
    int line = get_line_index(direction, depth);
    if (direction == NORTH || direction == SOUTH) {
        window->visible[line] |= fov_make_mask(first, last);
        return;
    }
    for (int row = first; row <= last; row++)
        window->visible[row] |= UINT64_C(1) << line;
}

// Marks the cells of one row that `wedge` lights, and pushes the unblocked wedges at `next`.
// Returns the new top of that stack.
ALWAYS_INLINE Wedge *scan_row(FovWindow *window, Direction direction, bool is_classic, Wedge wedge,
                              Wedge *next) {
    int depth = wedge.depth;
    int max_offset = window->max_offsets[depth];
    int first =
        max_int(get_crossing_bit(wedge.low, depth, FIXED_HALF + EPSILON), FOV_CENTRE - max_offset);
    int last =
        min_int(get_crossing_bit(wedge.high, depth, FIXED_HALF - EPSILON), FOV_CENTRE + max_offset);
    if (first > last)
        return next;
    uint64_t walls = read_walls(window, direction, depth, first, last);

    // Only the two end cells can be partly lit with an unlit centre.
    uint64_t always_visible = is_classic ? 0 : walls;
    bool is_first_centre_unlit = first < get_crossing_bit(wedge.low, depth, FIXED_ONE - EPSILON);
    bool is_last_centre_unlit = last > get_crossing_bit(wedge.high, depth, EPSILON);
    int from = first + (is_first_centre_unlit && !(always_visible >> first & 1));
    int to = last - (is_last_centre_unlit && !(always_visible >> last & 1));
    if (from <= to)
        mark_visible(window, direction, depth, from, to);
    if (depth == window->radius)
        return next;

    for (uint64_t transparent = fov_make_mask(first, last) & ~walls; transparent;) {
        int start = __builtin_ctzll(transparent);
        uint64_t carried = transparent + (UINT64_C(1) << start);
        int end = __builtin_ctzll(carried);
        transparent &= carried;
        *next++ = (Wedge){
            .depth = depth + 1,
            .low = start == first ? wedge.low : get_edge_slope(start, depth, is_classic),
            .high = end > last ? wedge.high : get_edge_slope(end, depth, is_classic),
        };
    }
    return next;
}

ALWAYS_INLINE void cast_quadrant(FovWindow *window, Direction direction, bool is_classic) {
    Wedge stack[MAX_WEDGES];
    stack[0] = (Wedge){.depth = 1, .low = -FIXED_ONE, .high = FIXED_ONE};
    for (Wedge *top = stack + 1; top > stack;) {
        top--;
        top = scan_row(window, direction, is_classic, *top, top);
    }
}

ALWAYS_INLINE void cast_quadrants(FovWindow *window, bool is_classic) {
    if (window->radius == 0)
        return;
    cast_quadrant(window, NORTH, is_classic);
    cast_quadrant(window, EAST, is_classic);
    cast_quadrant(window, SOUTH, is_classic);
    cast_quadrant(window, WEST, is_classic);
}

void fov_shadowcast_symmetric(FovWindow *window) {
    cast_quadrants(window, false);
}

void fov_shadowcast_classic(FovWindow *window) {
    cast_quadrants(window, true);
}
