#include "view/line_of_fire.h"

#include "base/int_math.h"
#include "grid/bresenham.h"

int line_of_fire_get_range(const Ability *ability) {
    return ability->targeting == TARGETING_TOUCH ? 1
                                                 : min_int(ability->range, LINE_OF_FIRE_MAX_LENGTH);
}

bool line_of_fire_is_blocked_at(const LineOfFireQuery *query, Point cell) {
    return query->explored_map
               ? query->tiles[explored_map_get_tile(query->explored_map, cell)].is_opaque
               : bitgrid_get(query->opaque_cells, cell);
}

// A Bresenham line may be clear in one direction only. Either direction is accepted, which makes
// line of fire symmetric.
static bool trace_line(const LineOfFireQuery *query, Point target, bool is_reversed,
                       LineOfFire *line_of_fire) {
    int length = point_count_steps(query->origin, target);
    BresenhamLine line = is_reversed ? bresenham_start(target, query->origin)
                                     : bresenham_start(query->origin, target);
    for (int i = 0; i < length - 1; i++) {
        Point cell = bresenham_step(&line);
        if (line_of_fire_is_blocked_at(query, cell))
            return false;
        line_of_fire->cells[is_reversed ? length - 2 - i : i] = cell;
    }
    line_of_fire->cells[length - 1] = target;
    line_of_fire->length = length;
    return true;
}

static void extend_to_range(Point origin, int range, LineOfFire *line_of_fire) {
    int period = line_of_fire->length;
    Point target = line_of_fire->cells[period - 1];
    while (line_of_fire->length < LINE_OF_FIRE_MAX_LENGTH) {
        Point earlier = line_of_fire->cells[line_of_fire->length - period];
        Point next = {earlier.x + target.x - origin.x, earlier.y + target.y - origin.y};
        if (!point_is_in_range(origin, next, range))
            return;
        line_of_fire->cells[line_of_fire->length++] = next;
    }
}

bool line_of_fire_trace(const LineOfFireQuery *query, const Ability *ability, Point target,
                        LineOfFire *line_of_fire) {
    if (point_equal(query->origin, target) ||
        !point_is_in_range(query->origin, target, line_of_fire_get_range(ability)))
        return false;
    if (!trace_line(query, target, false, line_of_fire) &&
        !trace_line(query, target, true, line_of_fire))
        return false;
    if (ability->targeting == TARGETING_BEAM)
        extend_to_range(query->origin, line_of_fire_get_range(ability), line_of_fire);
    return true;
}
