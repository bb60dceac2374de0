// Generates winding tunnels with random walks, each of which starts on an earlier one.
#include "game/mapgen/generator_internal.h"

static constexpr IntRange WALK_LENGTH = {40, 160};
// Bounds the time that a high floor_percent takes.
static constexpr int MAX_WALKS = 500;

static void carve_walk(GeneratorState *generator, Point cell, PointList *floor_cells) {
    int turn_percent = generator->region->parameters.tunnels.turn_percent;
    // Turns are to the left or the right, and a walk drifts along its first direction.
    Direction heading = (Direction)rng_roll_range(&generator->rng, NORTH, WEST);
    Direction direction = heading;
    for (int i = random_roll_range(&generator->rng, WALK_LENGTH); i > 0; i--) {
        if (!generator_is_editable(generator, cell))
            return;
        if (!generator_is_floor(generator, cell)) {
            *generator_get_tile(generator, cell) = generator->floor_code;
            VEC_PUSH(*floor_cells, cell);
        }
        if (rng_roll_percent(&generator->rng, turn_percent))
            direction = direction == heading
                            ? (heading + (rng_roll_percent(&generator->rng, 50) ? 1 : 3)) % 4
                            : heading;
        cell = point_step(cell, direction);
    }
}

void generator_carve_tunnels(GeneratorState *generator) {
    int min_floor_count =
        generator->cell_count * generator->region->parameters.tunnels.floor_percent / 100;
    PointList floor_cells = {};
    carve_walk(generator, (Point){generator->width / 2, generator->height / 2}, &floor_cells);
    for (int i = 0; i < MAX_WALKS && floor_cells.items && floor_cells.count < min_floor_count; i++)
        carve_walk(generator, floor_cells.items[rng_roll_below(&generator->rng, floor_cells.count)],
                   &floor_cells);
    VEC_FREE(floor_cells);
}
