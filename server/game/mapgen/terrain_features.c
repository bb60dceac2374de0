// Decorates a carved level with the tiles of its region's palette and scatter table.
#include "game/mapgen/generator_internal.h"

static constexpr IntRange PATCH_RADIUS = {4, 8};
// So that no hero arrives on a trap.
static constexpr int MIN_SCATTER_DISTANCE = 3;

static void add_patch(GeneratorState *generator, TileCode edge_code, TileCode centre_code) {
    Point centre = generator_find_open_area(generator, false);
    Patch patch = {centre, random_roll_range(&generator->rng, PATCH_RADIUS), edge_code,
                   centre_code};
    generator_paint_patch(generator, patch, generator->floor_code);
}

void generator_add_terrain_features(GeneratorState *generator) {
    const Region *region = generator->region;
    const RegionPalette *palette = &region->palette;
    for (int i = generator_roll_count(generator, region->pool_count); i > 0; i--) {
        TileCode edge_code = generator_pick_tile(generator, &palette->shallows);
        add_patch(generator, edge_code, generator_pick_tile(generator, &palette->water));
    }
    for (int i = generator_roll_count(generator, region->swamp_count); i > 0; i--)
        add_patch(generator, generator_pick_tile(generator, &palette->swamps), 0);
    for (int i = generator_roll_count(generator, region->light_count); i > 0; i--) {
        TileCode light_code = generator_pick_tile(generator, &palette->lights);
        if (light_code)
            *generator_get_tile(generator, generator_find_open_area(generator, false)) = light_code;
    }
}

// Whether an obstacle on `cell` would block no path: its neighbours are only floor and wall, and
// the floor among them is contiguous.
static bool can_block_cell(const GeneratorState *generator, Point cell) {
    static const Direction ring[DIRECTION_COUNT] = {NORTH, NORTH_EAST, EAST, SOUTH_EAST,
                                                    SOUTH, SOUTH_WEST, WEST, NORTH_WEST};
    int floor_run_count = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        Point neighbour = point_step(cell, ring[i]);
        if (generator_is_floor(generator, neighbour))
            floor_run_count +=
                !generator_is_floor(generator, point_step(cell, ring[(i + 1) % DIRECTION_COUNT]));
        else if (*generator_get_tile(generator, neighbour) != generator->wall_code ||
                 generator->is_vault[generator_cell_to_index(generator, neighbour)])
            return false;
    }
    return floor_run_count <= 1;
}

static void scatter_tile(GeneratorState *generator, const TileDefinition *tile) {
    for (int attempt = 0; attempt < MAX_PLACEMENT_ATTEMPTS; attempt++) {
        Point cell = generator_roll_cell(generator);
        if (generator_is_floor(generator, cell) &&
            point_count_steps(cell, generator->level_template.start_position) >=
                MIN_SCATTER_DISTANCE &&
            (tile->is_walkable || can_block_cell(generator, cell))) {
            *generator_get_tile(generator, cell) = tile->code;
            return;
        }
    }
}

void generator_scatter_tiles(GeneratorState *generator) {
    const WeightedTable *table = &generator->region->scatter;
    for (int i = generator_roll_draw_count(generator, table); i > 0; i--) {
        const TileDefinition *tile = generator_draw_entry(generator, table);
        if (tile)
            scatter_tile(generator, tile);
    }
}
