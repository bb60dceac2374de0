// Carves the tunnels that connect a generated level, and optional secret shortcuts.
#include "game/mapgen/generator_internal.h"

static constexpr int DIG_COST = 4;
static constexpr int MAX_SHORTCUT_ATTEMPTS = 5000;
static constexpr int SHORTCUT_MAX_LENGTH = 12;
static constexpr int SHORTCUT_MIN_SAVING = 20;

typedef struct {
    const GeneratorState *generator;
    bool *is_connected; // indexed by cell: whether it is reachable from the start
} ConnectivityState;

// A vault may be locked, so no path passes through one.
static bool is_passable(const GeneratorState *generator, Point cell) {
    const TileDefinition *tile = generator_get_tile_definition(generator, cell);
    return (tile->is_walkable || tile->code == generator->door_code) &&
           !generator->is_water_code[tile->code] &&
           !generator->is_vault[generator_cell_to_index(generator, cell)];
}

static int get_walking_cost(const void *generator, Point cell) {
    return is_passable(generator, cell);
}

int generator_measure_distances(GeneratorState *generator) {
    PathQuery query = {generator->width, generator->height,
                       generator->level_template.start_position, .get_cost = get_walking_cost,
                       .context = generator};
    path_search_run(generator->path_map, &query, nullptr);
    int max_distance = 0;
    for (int i = 0; i < generator->cell_count; i++)
        max_distance =
            max_int(max_distance, path_search_get_cost(generator->path_map,
                                                       generator_index_to_cell(generator, i)));
    return max_distance;
}

static bool is_connected_cell(const void *context, Point cell) {
    const ConnectivityState *connectivity = context;
    return connectivity->is_connected[generator_cell_to_index(connectivity->generator, cell)];
}

// A cost callback that marks each cell when the search first reaches it.
static int mark_connected(const void *context, Point cell) {
    const ConnectivityState *connectivity = context;
    if (is_connected_cell(connectivity, cell) || !is_passable(connectivity->generator, cell))
        return 0;
    connectivity->is_connected[generator_cell_to_index(connectivity->generator, cell)] = true;
    return 1;
}

static void mark_component_connected(GeneratorState *generator,
                                     const ConnectivityState *connectivity, Point origin) {
    mark_connected(connectivity, origin);
    PathQuery query = {generator->width, generator->height, origin, .get_cost = mark_connected,
                       .context = connectivity};
    path_search_run(generator->path_map, &query, nullptr);
}

static int get_digging_cost(const void *context, Point cell) {
    const GeneratorState *generator = ((const ConnectivityState *)context)->generator;
    if (!generator_is_editable(generator, cell))
        return 0;
    return is_passable(generator, cell) ? 1 : DIG_COST;
}

void generator_carve_cell(GeneratorState *generator, Point cell) {
    if (!generator_is_editable(generator, cell) || is_passable(generator, cell))
        return;
    TileCode *code = generator_get_tile(generator, cell);
    TileCode bridge_code = generator->region->palette.bridge;
    *code = bridge_code && generator->is_water_code[*code] ? bridge_code : generator->floor_code;
}

static void carve_tunnel_to_connected(GeneratorState *generator,
                                      const ConnectivityState *connectivity, Point from) {
    PathQuery query = {generator->width, generator->height, from,        0,
                       get_digging_cost, is_connected_cell, connectivity};
    Point previous = from;
    path_search_run(generator->path_map, &query, &previous);
    PointList path = {};
    path_search_get_route(generator->path_map, previous, &path);
    VEC_PUSH(path, from);
    VEC_EACH (cell, path) {
        // Avoid diagonal-only steps, which are hard to read on the map.
        if (!is_passable(generator, *cell) || !is_passable(generator, (Point){previous.x, cell->y}))
            generator_carve_cell(generator, (Point){cell->x, previous.y});
        generator_carve_cell(generator, *cell);
        previous = *cell;
    }
    VEC_FREE(path);
}

void generator_connect_components(GeneratorState *generator) {
    ConnectivityState connectivity = {generator, NEW_ARRAY(bool, generator->cell_count)};
    mark_component_connected(generator, &connectivity, generator->level_template.start_position);
    for (int i = 0; i < generator->cell_count; i++) {
        Point cell = generator_index_to_cell(generator, i);
        if (connectivity.is_connected[i] || !is_passable(generator, cell))
            continue;
        carve_tunnel_to_connected(generator, &connectivity, cell);
        mark_component_connected(generator, &connectivity, cell);
    }
    free(connectivity.is_connected);
}

// Whether `cell` and its two neighbours perpendicular to `direction` are wall.
static bool is_enclosed_wall(const GeneratorState *generator, Point cell, Direction direction) {
    TileCode wall_code = generator->wall_code;
    return generator_has_tile(generator, cell, wall_code) &&
           *generator_get_tile(generator, point_step(cell, (direction + 1) % 4)) == wall_code &&
           *generator_get_tile(generator, point_step(cell, (direction + 3) % 4)) == wall_code;
}

static bool try_carve_shortcut(GeneratorState *generator, TileCode secret, Point from,
                               Direction direction) {
    if (*generator_get_tile(generator, from) != generator->floor_code)
        return false;
    Point to = point_step(from, direction);
    int length = 0;
    for (; length < SHORTCUT_MAX_LENGTH && is_enclosed_wall(generator, to, direction); length++)
        to = point_step(to, direction);
    int from_distance = path_search_get_cost(generator->path_map, from);
    int to_distance = path_search_get_cost(generator->path_map, to);
    if (length == 0 || from_distance < 0 || to_distance < 0 ||
        abs(to_distance - from_distance) < length + SHORTCUT_MIN_SAVING)
        return false;
    // The near end stays open, so that the dead end hints at the secret door.
    for (int i = 1; i <= length; i++) {
        from = point_step(from, direction);
        *generator_get_tile(generator, from) = i == length ? secret : generator->floor_code;
    }
    return true;
}

void generator_carve_shortcuts(GeneratorState *generator) {
    const Region *region = generator->region;
    TileCode secret = generator_pick_tile(generator, &region->palette.secrets);
    int remaining_count = secret ? generator_roll_count(generator, region->shortcut_count) : 0;
    for (int attempt = 0; attempt < MAX_SHORTCUT_ATTEMPTS && remaining_count > 0; attempt++) {
        Point from = generator_roll_cell(generator);
        remaining_count -= try_carve_shortcut(
            generator, secret, from, (Direction)rng_roll_range(&generator->rng, NORTH, WEST));
    }
}
