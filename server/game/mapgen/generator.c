#include "game/mapgen/generator.h"

#include <assert.h>

#include "definitions/level_graph.h"
#include "game/mapgen/generator_internal.h"

// A level whose farthest cell is nearer to the start than this gets a tunnel to a far corner.
static constexpr int MIN_LEVEL_SPAN = 15;

static void (*const carvers[GENERATOR_COUNT])(GeneratorState *generator) = {
    [GENERATOR_ROOMS] = generator_carve_rooms,     [GENERATOR_CAVES] = generator_carve_caves,
    [GENERATOR_MAZE] = generator_carve_maze,       [GENERATOR_FORTRESS] = generator_carve_fortress,
    [GENERATOR_TUNNELS] = generator_carve_tunnels, [GENERATOR_ISLANDS] = generator_carve_islands,
    [GENERATOR_HALLS] = generator_carve_halls,
};

static GeneratorType roll_generator_type(GeneratorState *generator) {
    const int *weights = generator->region->generator_weights;
    int total_weight = 0;
    for (GeneratorType type = 0; type < GENERATOR_COUNT; type++)
        total_weight += weights[type];
    GeneratorType type = GENERATOR_COUNT - 1;
    for (int roll = rng_roll_below(&generator->rng, total_weight); roll >= weights[type]; type--)
        roll -= weights[type];
    return type;
}

static TileCode pick_stairs(GeneratorState *generator, int depth_delta) {
    const RegionPalette *palette = &generator->region->palette;
    return generator_pick_tile(generator,
                               depth_delta > 0 ? &palette->stairs_down : &palette->stairs_up);
}

// Returns floor at an end of a branch, where plain stairs would lead nowhere.
static TileCode pick_plain_stairs(GeneratorState *generator, int depth_delta) {
    TileCode code = pick_stairs(generator, depth_delta);
    StairsTarget target = level_graph_follow_plain_stairs(
        generator->world, generator->level_template.key, depth_delta);
    return target.key == LEVEL_KEY_NONE ? generator->floor_code : code;
}

// Adds the other half of the linked stairs that lead to this level.
static void place_linked_stairs(GeneratorState *generator) {
    LevelTemplate *template = &generator->level_template;
    VEC_EACH (link, generator->world->links) {
        if (link->type != LINK_GENERATED || link->origin != template->key)
            continue;
        Point cell = generator_find_open_area(generator, true);
        *generator_get_tile(generator, cell) = pick_stairs(generator, link->depth_delta);
        VEC_PUSH(template->linked_stairs, (LinkedStairs){cell, link->destination, link->pair_name});
    }
}

// Returns the maximum distance from the start, and leaves the distances in `path_map`.
static int connect_level(GeneratorState *generator) {
    generator_connect_components(generator);
    int max_distance = generator_measure_distances(generator);
    if (max_distance >= MIN_LEVEL_SPAN)
        return max_distance;
    bool starts_in_west = generator->level_template.start_position.x < generator->width / 2;
    generator_carve_cell(generator, (Point){starts_in_west ? generator->width - 2 : 1, 1});
    generator_connect_components(generator);
    return generator_measure_distances(generator);
}

// Selects a cell that is neither a door nor stairs, and whose distance from the start exceeds three
// quarters of `max_distance`. If there is none, the bound is halved.
static void place_stairs_down(GeneratorState *generator, int max_distance) {
    Point chosen = {};
    int count = 0;
    for (; count == 0; max_distance /= 2) {
        assert(max_distance > 0);
        for (int i = 0; i < generator->cell_count; i++) {
            Point cell = generator_index_to_cell(generator, i);
            const TileDefinition *tile = generator_get_tile_definition(generator, cell);
            if (4 * path_search_get_cost(generator->path_map, cell) > 3 * max_distance &&
                tile->code != generator->door_code && !tile->depth_delta &&
                rng_roll_below(&generator->rng, ++count) == 0)
                chosen = cell;
        }
    }
    *generator_get_tile(generator, chosen) = pick_plain_stairs(generator, 1);
}

static GeneratorState create_state(const World *world, uint64_t seed, LevelKey key) {
    const Region *region = level_graph_find_region(world, key);
    assert(region);
    int depth = level_key_get_depth(key);
    int cell_count = region->width * region->height;
    GeneratorState generator = {
        .world = world,
        .region = region,
        .level_template = {.key = key,
                           .depth = depth,
                           .width = region->width,
                           .height = region->height,
                           .tiles = NEW_ARRAY(TileCode, cell_count),
                           .has_daylight = region->has_daylight,
                           .monster_bonus_percent = min_int(region->monster_bonus_percent +
                                                                (depth - region->depths.low) *
                                                                    region->monster_bonus_per_depth,
                                                            MAX_MONSTER_BONUS_PERCENT),
                           .region_id = region->id},
        .width = region->width,
        .height = region->height,
        .cell_count = cell_count,
        .rng = {rng_mix(seed, (uint64_t)key)},
        .path_map = path_search_new(),
        .wall_code = region->palette.wall,
        .floor_code = region->palette.floor,
        .is_vault = NEW_ARRAY(bool, cell_count),
        .has_spawn = NEW_ARRAY(bool, cell_count),
    };
    memset(generator.level_template.tiles, generator.wall_code, (size_t)cell_count);
    VEC_EACH (code, region->palette.water)
        generator.is_water_code[*code] = true;
    return generator;
}

LevelTemplate generator_create_level(const World *world, uint64_t seed, LevelKey key) {
    GeneratorState generator = create_state(world, seed, key);
    const Region *region = generator.region;
    LevelTemplate *template = &generator.level_template;
    template->is_misty = rng_roll_percent(&generator.rng, region->mist_percent);
    generator.door_code = generator_pick_tile(&generator, &region->palette.doors);
    template->generator = roll_generator_type(&generator);
    template->name = region_get_level_name(region, template->generator);

    carvers[template->generator](&generator);
    generator_add_terrain_features(&generator);
    generator_place_vaults(&generator);
    place_linked_stairs(&generator);
    template->start_position = generator_find_open_area(&generator, true);
    *generator_get_tile(&generator, template->start_position) = pick_plain_stairs(&generator, -1);
    place_stairs_down(&generator, connect_level(&generator));
    generator_carve_shortcuts(&generator);
    generator_scatter_tiles(&generator);
    generator_place_spawns(&generator);
    level_template_build_index(template, world->definitions.tiles);

    path_search_free(generator.path_map);
    free(generator.is_vault);
    free(generator.has_spawn);
    return generator.level_template;
}
