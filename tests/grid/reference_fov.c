#include "reference_fov.h"

#include "base/int_math.h"
#include "grid/bresenham.h"

static bool is_visible_classic(const BitGrid *opaque, Point from, Point to) {
    BresenhamLine line = bresenham_start(from, to);
    while (!point_equal(bresenham_step(&line), to)) {
        if (bitgrid_get(opaque, line.position))
            return false;
    }
    return true;
}

// Two cells in axis-relative coordinates: the target is `depth` rows along `forward`, and `offset`
// cells along `lateral`.
typedef struct {
    const BitGrid *opaque;
    Point from, forward, lateral;
    int depth, offset;
} SightLine;

static bool is_wall(const SightLine *line, int depth, int offset) {
    Point cell = {line->from.x + depth * line->forward.x + offset * line->lateral.x,
                  line->from.y + depth * line->forward.y + offset * line->lateral.y};
    return bitgrid_get(line->opaque, cell);
}

// Whether a ray infinitesimally to one `side` of the slope rise/run passes every row before the
// target's.
static bool is_ray_unblocked(const SightLine *line, int rise, int run, int side) {
    if (abs(2 * rise + side) > 2 * run)
        return false;
    for (int depth = 1; depth < line->depth; depth++) {
        int shifted = 4 * rise * depth + 2 * run + side + 4 * run * FOV_DIAMETER;
        if (is_wall(line, depth, shifted / (4 * run) - FOV_DIAMETER))
            return false;
    }
    return true;
}

// A floor is visible if its centre is lit, and a wall if any part of its centre line is.
static bool is_lit(const SightLine *line) {
    int depth = line->depth;
    int offset = line->offset;
    if (!is_wall(line, depth, offset))
        return is_ray_unblocked(line, offset, depth, -1) ||
               is_ray_unblocked(line, offset, depth, 1);
    // A lit interval begins at the quadrant's edge or at the edge of some cell.
    if (offset == -depth && is_ray_unblocked(line, -1, 1, 1))
        return true;
    for (int run = 2; run <= 2 * depth; run += 2) {
        for (int rise = 1 - run; rise < run; rise += 2) {
            bool is_on_wall = (2 * offset - 1) * run <= 2 * depth * rise &&
                              2 * depth * rise < (2 * offset + 1) * run;
            if (is_on_wall && is_ray_unblocked(line, rise, run, 1))
                return true;
        }
    }
    return false;
}

static bool is_visible_symmetric(const BitGrid *opaque, Point from, Point to) {
    Point delta = {to.x - from.x, to.y - from.y};
    SightLine horizontal = {opaque, from, {sign_int(delta.x), 0}, {0, 1}, abs(delta.x), delta.y};
    SightLine vertical = {opaque, from, {0, sign_int(delta.y)}, {1, 0}, abs(delta.y), delta.x};
    return (horizontal.depth >= vertical.depth && is_lit(&horizontal)) ||
           (vertical.depth >= horizontal.depth && is_lit(&vertical));
}

// Whether some unobstructed line with `direction` joins the two squares. Projected along it,
// squares are open intervals with integer ends, so it suffices to test integer and half-integer
// positions.
static bool has_clear_line(const SightLine *line, Point direction) {
    int half_width = direction.x + direction.y;
    int target = 2 * (line->offset * direction.x - line->depth * direction.y);
    int last = min_int(0, target) + half_width - 1;
    for (int position = max_int(0, target) - half_width + 1; position <= last; position++) {
        bool is_clear = true;
        for (int depth = 0; is_clear && depth <= line->depth; depth++) {
            for (int offset = 0; is_clear && offset <= line->offset; offset++) {
                bool is_end = depth + offset == 0 || depth + offset == line->depth + line->offset;
                int centre = 2 * (offset * direction.x - depth * direction.y);
                is_clear =
                    is_end || abs(position - centre) >= half_width || !is_wall(line, depth, offset);
            }
        }
        if (is_clear)
            return true;
    }
    return false;
}

// Tries every direction through two corners, and one between each neighbouring pair of those.
static bool is_visible_permissive(const BitGrid *opaque, Point from, Point to) {
    Point delta = {to.x - from.x, to.y - from.y};
    SightLine line = {opaque,       from,        {sign_int(delta.x), 0}, {0, sign_int(delta.y)},
                      abs(delta.x), abs(delta.y)};
    for (int x = 0; x <= 2 * line.depth + 2; x++) {
        for (int y = 0; y <= 2 * line.offset + 2; y++) {
            if (has_clear_line(&line, (Point){x, y}))
                return true;
        }
    }
    return false;
}

bool reference_fov_is_visible(FovAlgorithm algorithm, const BitGrid *opaque, Point from, Point to) {
    if (point_equal(from, to))
        return true;
    if (algorithm == FOV_CLASSIC)
        return is_visible_classic(opaque, from, to);
    return algorithm == FOV_SYMMETRIC ? is_visible_symmetric(opaque, from, to)
                                      : is_visible_permissive(opaque, from, to);
}
