// Precise permissive field of view, after Jonathon Duerig: a cell is visible if some line joins the
// interior of the viewer's square to its own interior and enters no opaque square in between.
//
// Each quadrant is mirrored so that x and y increase away from the viewer, whose square spans (0,0)
// to (1,1). Points are the corners of squares. A view is an unobstructed range of lines of sight,
// between a shallow and a steep edge.
#include <string.h>

#include "base/int_math.h"
#include "grid/fov_internal.h"

static constexpr int QUADRANT_CELLS = (FOV_MAX_RADIUS + 1) * (FOV_MAX_RADIUS + 1);
static constexpr int FAR_DISTANCE = 1000;

// A wall corner that narrowed a view; a node in a linked list.
typedef struct Corner {
    Point position;
    const struct Corner *previous;
} Corner;

// The line of sight that bounds one side of a view, and the wall corners on that side.
typedef struct {
    Point near, far;
    const Corner *corners;
} Edge;

typedef struct {
    Edge shallow, steep;
} QuadrantView;

// Each wall adds at most one view and two corners.
typedef struct {
    QuadrantView views[QUADRANT_CELLS]; // shallowest first
    int view_count;
    Corner corners[2 * QUADRANT_CELLS];
    int corner_count;
} Quadrant;

// Returns a value that is positive on the steep side of `edge`, negative on the shallow side, and
// zero on it.
static int get_side(const Edge *edge, Point point) {
    return (edge->far.x - edge->near.x) * (point.y - edge->near.y) -
           (edge->far.y - edge->near.y) * (point.x - edge->near.x);
}

// Rotates `edge` inwards to pass through `position`, pivoting on any corner of `opposite_edge` that
// it would cross. `inward_sign` is the sign of get_side() inside the view.
static void rotate_edge(Quadrant *quadrant, Edge *edge, const Edge *opposite_edge, Point position,
                        int inward_sign) {
    Corner *new_corner = &quadrant->corners[quadrant->corner_count++];
    *new_corner = (Corner){position, edge->corners};
    edge->corners = new_corner;
    edge->far = position;
    for (const Corner *corner = opposite_edge->corners; corner; corner = corner->previous) {
        if (get_side(edge, corner->position) * inward_sign < 0)
            edge->near = corner->position;
    }
}

// Whether `view` has degenerated to one line that only touches a corner of the viewer's square.
static bool is_degenerate(const QuadrantView *view) {
    const Edge *line = &view->shallow;
    return get_side(line, view->steep.near) == 0 && get_side(line, view->steep.far) == 0 &&
           (get_side(line, (Point){0, 1}) == 0 || get_side(line, (Point){1, 0}) == 0);
}

// Replaces the view at `index` with its remaining parts on either side of a wall.
static void split_view(Quadrant *quadrant, int index, Point shallow_corner, Point steep_corner) {
    QuadrantView *view = &quadrant->views[index];
    QuadrantView parts[2];
    int count = 0;
    if (get_side(&view->shallow, shallow_corner) >= 0) {
        QuadrantView *part = &parts[count];
        *part = *view;
        rotate_edge(quadrant, &part->steep, &part->shallow, shallow_corner, -1);
        count += !is_degenerate(part);
    }
    if (get_side(&view->steep, steep_corner) <= 0) {
        QuadrantView *part = &parts[count];
        *part = *view;
        rotate_edge(quadrant, &part->shallow, &part->steep, steep_corner, 1);
        count += !is_degenerate(part);
    }
    memmove(view + count, view + 1, (size_t)(quadrant->view_count - index - 1) * sizeof *view);
    memcpy(view, parts, (size_t)count * sizeof *view);
    quadrant->view_count += count - 1;
}

// Visits the cells where x + y equals `distance`, shallowest first.
static void scan_diagonal(Quadrant *quadrant, FovWindow *window, Point mirror, int distance) {
    int index = 0;
    for (int y = max_int(0, distance - window->radius); y <= min_int(distance, window->radius);
         y++) {
        int x = distance - y;
        Point shallow_corner = {x + 1, y};
        Point steep_corner = {x, y + 1};
        while (index < quadrant->view_count &&
               get_side(&quadrant->views[index].steep, shallow_corner) >= 0)
            index++;
        if (index == quadrant->view_count)
            return;
        if (x > window->max_offsets[y] ||
            get_side(&quadrant->views[index].shallow, steep_corner) <= 0)
            continue;

        int row = FOV_CENTRE + y * mirror.y;
        uint64_t bit = UINT64_C(1) << (FOV_CENTRE + x * mirror.x);
        window->visible[row] |= bit;
        // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): y <= radius <= FOV_CENTRE
        if (window->opaque[row] & bit)
            split_view(quadrant, index, shallow_corner, steep_corner);
    }
}

void fov_scan_permissive(FovWindow *window) {
    for (Direction diagonal = NORTH_EAST; diagonal <= NORTH_WEST; diagonal++) {
        Quadrant quadrant;
        quadrant.views[0] = (QuadrantView){.shallow = {.near = {0, 1}, .far = {FAR_DISTANCE, 0}},
                                           .steep = {.near = {1, 0}, .far = {0, FAR_DISTANCE}}};
        quadrant.view_count = 1;
        quadrant.corner_count = 0;
        for (int distance = 1; distance <= 2 * window->radius && quadrant.view_count; distance++)
            scan_diagonal(&quadrant, window, point_step((Point){0, 0}, diagonal), distance);
    }
}
