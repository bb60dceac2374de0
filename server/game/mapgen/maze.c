// Generates a braided maze: corridors one cell wide, with loops and a few chambers. Its junctions
// are the cells whose coordinates are both odd.
#include "game/mapgen/generator_internal.h"

static constexpr Point MIN_CHAMBER_JUNCTIONS = {2, 1};
static constexpr Point MAX_CHAMBER_JUNCTIONS = {5, 2};

static Point step_to_junction(Point junction, Direction direction) {
    return point_step(point_step(junction, direction), direction);
}

// Carves through a wall to a random adjacent junction that has the tile `code`, and moves
// `*junction` there. Returns false if there is none.
static bool carve_passage(GeneratorState *generator, Point *junction, TileCode code) {
    Point chosen = *junction;
    int candidate_count = 0;
    for (Direction direction = NORTH; direction <= WEST; direction++) {
        Point next = step_to_junction(*junction, direction);
        if (generator_has_tile(generator, next, code) &&
            !generator_is_floor(generator, point_step(*junction, direction)) &&
            rng_roll_below(&generator->rng, ++candidate_count) == 0)
            chosen = next;
    }
    generator_fill_rectangle(generator, *junction, chosen, generator->floor_code);
    *junction = chosen;
    return candidate_count > 0;
}

// A depth-first search.
static void carve_spanning_tree(GeneratorState *generator) {
    PointList stack = {};
    VEC_PUSH(stack, (Point){1, 1});
    while (stack.count > 0) {
        Point junction = stack.items[stack.count - 1];
        if (carve_passage(generator, &junction, generator->wall_code))
            VEC_PUSH(stack, junction);
        else
            stack.count--;
    }
    VEC_FREE(stack);
}

static bool is_dead_end(const GeneratorState *generator, Point junction) {
    int exit_count = 0;
    for (Direction direction = NORTH; direction <= WEST; direction++)
        exit_count += generator_is_floor(generator, point_step(junction, direction));
    return exit_count == 1;
}

static void carve_chamber(GeneratorState *generator) {
    Point size =
        generator_roll_cell_between(generator, MIN_CHAMBER_JUNCTIONS, MAX_CHAMBER_JUNCTIONS);
    Point corner = generator_roll_cell_between(
        generator, (Point){0, 0},
        (Point){(generator->width - 3) / 2 - size.x, (generator->height - 3) / 2 - size.y});
    generator_fill_rectangle(generator, (Point){2 * corner.x + 1, 2 * corner.y + 1},
                             (Point){2 * (corner.x + size.x) + 1, 2 * (corner.y + size.y) + 1},
                             generator->floor_code);
}

void generator_carve_maze(GeneratorState *generator) {
    const GeneratorParameters *parameters = &generator->region->parameters;
    carve_spanning_tree(generator);
    for (int y = 1; y < generator->height - 1; y += 2)
        for (int x = 1; x < generator->width - 1; x += 2)
            if (is_dead_end(generator, (Point){x, y}) &&
                rng_roll_percent(&generator->rng, parameters->maze.loop_percent))
                carve_passage(generator, &(Point){x, y}, generator->floor_code);
    for (int i = generator_roll_count(generator, parameters->maze.chamber_count); i > 0; i--)
        carve_chamber(generator);
}
