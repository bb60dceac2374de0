#include "ui/danger_descriptions.h"

#include "ui/descriptions.h"
#include "view/escape_route.h"
#include "view/view_query.h"

// A longer list of ways out takes a screen reader too long to speak.
static constexpr int MAX_ESCAPE_DIRECTIONS = 3;

static const char *list_directions(MessageFormatter *formatter, unsigned direction_mask) {
    for (Direction direction = NORTH; direction < DIRECTION_COUNT; direction++)
        if (direction_mask >> direction & 1)
            formatter_add_to_list(
                formatter,
                formatter_format_name(formatter, describe_get_direction_label(direction)));
    return formatter_finish_list(formatter);
}

const char *describe_danger(MessageFormatter *formatter, const View *view) {
    if (view->presence == ALERT_DOWN || !view_query_is_dangerous(view, view->position))
        return "";
    EscapeRoute route = escape_route_find(view);
    if (!route.step_count)
        return FORMAT_SENTENCE(formatter, LABEL_NO_SAFE_STEP);
    while (__builtin_popcount(route.first_step_mask) > MAX_ESCAPE_DIRECTIONS)
        route.first_step_mask -= 1U << (31 - __builtin_clz(route.first_step_mask));
    return FORMAT_SENTENCE(
        formatter, route.step_count == 1 ? LABEL_IN_DANGER : LABEL_DISTANT_ESCAPE,
        .n = route.step_count, .text = list_directions(formatter, route.first_step_mask));
}

const char *describe_adjacent_danger(MessageFormatter *formatter, const View *view) {
    unsigned direction_mask = 0;
    for (Direction direction = NORTH; direction < DIRECTION_COUNT; direction++) {
        Point cell = point_step(view->position, direction);
        const TileDefinition *tile = view_query_get_tile(view, cell);
        // A step towards a creature is an attack or a swap, and no warning should discourage it.
        if (tile && tile->is_walkable && !view_find_creature_at(view, cell) &&
            (tile->is_hazard || view_query_is_dangerous(view, cell)))
            direction_mask |= 1U << direction;
    }
    return direction_mask ? FORMAT_SENTENCE(formatter, LABEL_ADJACENT_DANGER,
                                            .text = list_directions(formatter, direction_mask))
                          : "";
}
