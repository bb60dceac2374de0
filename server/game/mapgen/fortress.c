// Generates a fortress by binary space partitioning: rooms that share their walls, with no
// corridors between them.
#include "game/mapgen/generator_internal.h"

// A terminal cell is about twice as tall as it is wide.
static constexpr int WIDTH_PER_HEIGHT = 2;
// An area of at most this many minimum rooms may stay one large room.
static constexpr int MAX_LARGE_ROOM_RATIO = 8;
static constexpr int LARGE_ROOM_PERCENT = 25;

// Opens a cell of the wall from `low` to `high` that has floor on both sides.
static void add_doorway(GeneratorState *generator, Point low, Point high) {
    Direction side = low.x == high.x ? EAST : SOUTH;
    Direction other_side = low.x == high.x ? WEST : NORTH;
    for (int attempt = 0; attempt < MAX_PLACEMENT_ATTEMPTS; attempt++) {
        Point cell = generator_roll_cell_between(generator, low, high);
        if (!generator_is_floor(generator, point_step(cell, side)) ||
            !generator_is_floor(generator, point_step(cell, other_side)))
            continue;
        bool has_door =
            generator->door_code &&
            rng_roll_percent(&generator->rng, generator->region->parameters.fortress.door_percent);
        *generator_get_tile(generator, cell) =
            has_door ? generator->door_code : generator->floor_code;
        return;
    }
}

// Divides the floor from `low` to `high` inclusive.
static void split_area(GeneratorState *generator, Point low, Point high) {
    const GeneratorParameters *parameters = &generator->region->parameters;
    Point min_size = {WIDTH_PER_HEIGHT * parameters->fortress.room_size,
                      parameters->fortress.room_size};
    Point size = {high.x - low.x + 1, high.y - low.y + 1};
    bool can_split_x = size.x > 2 * min_size.x;
    bool can_split_y = size.y > 2 * min_size.y;
    if ((!can_split_x && !can_split_y) ||
        (size.x * size.y <= MAX_LARGE_ROOM_RATIO * min_size.x * min_size.y &&
         rng_roll_percent(&generator->rng, LARGE_ROOM_PERCENT)))
        return;

    Point wall_low = low;
    Point wall_high = high;
    bool splits_x = can_split_x && (!can_split_y || size.x > WIDTH_PER_HEIGHT * size.y);
    if (splits_x)
        wall_low.x = wall_high.x =
            rng_roll_range(&generator->rng, low.x + min_size.x, high.x - min_size.x);
    else
        wall_low.y = wall_high.y =
            rng_roll_range(&generator->rng, low.y + min_size.y, high.y - min_size.y);
    generator_fill_rectangle(generator, wall_low, wall_high, generator->wall_code);
    split_area(generator, low, point_step(wall_high, splits_x ? WEST : NORTH));
    split_area(generator, point_step(wall_low, splits_x ? EAST : SOUTH), high);
    add_doorway(generator, wall_low, wall_high);
    if (rng_roll_percent(&generator->rng, parameters->fortress.loop_percent))
        add_doorway(generator, wall_low, wall_high);
}

void generator_carve_fortress(GeneratorState *generator) {
    Point low = {1, 1};
    Point high = {generator->width - 2, generator->height - 2};
    generator_fill_rectangle(generator, low, high, generator->floor_code);
    split_area(generator, low, high);
}
