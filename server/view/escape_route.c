#include "view/escape_route.h"

#include "view/view_query.h"

static constexpr int SIDE = 2 * ESCAPE_MAX_STEPS + 1;

static bool can_cross_cell(const View *view, Point cell) {
    const TileDefinition *tile = view_query_get_tile(view, cell);
    return tile && tile->is_walkable && !tile->is_hazard && !view_find_creature_at(view, cell);
}

// A breadth-first search in a square around the hero. It ends with the first distance that has a
// safe cell.
EscapeRoute escape_route_find(const View *view) {
    EscapeRoute routes[SIDE][SIDE] = {}, best = {};
    Point queue[SIDE * SIDE] = {{ESCAPE_MAX_STEPS, ESCAPE_MAX_STEPS}};
    Point origin = {view->position.x - ESCAPE_MAX_STEPS, view->position.y - ESCAPE_MAX_STEPS};
    for (int head = 0, tail = 1; head < tail; head++) {
        Point from = queue[head], cell = {origin.x + from.x, origin.y + from.y};
        EscapeRoute route = routes[from.y][from.x];
        if (best.step_count && route.step_count > best.step_count)
            break;
        if (head > 0 && view_get_visibility(view, cell) && !view_query_is_dangerous(view, cell))
            best = (EscapeRoute){route.step_count, best.first_step_mask | route.first_step_mask};
        if (best.step_count || route.step_count == ESCAPE_MAX_STEPS)
            continue;
        for (Direction direction = NORTH; direction < DIRECTION_COUNT; direction++) {
            Point to = point_step(from, direction);
            EscapeRoute *next = &routes[to.y][to.x];
            if (!next->step_count && !point_equal(to, queue[0]) &&
                can_cross_cell(view, point_step(cell, direction))) {
                next->step_count = route.step_count + 1;
                queue[tail++] = to;
            }
            if (next->step_count == route.step_count + 1)
                next->first_step_mask |= head ? route.first_step_mask : 1U << direction;
        }
    }
    return best;
}
