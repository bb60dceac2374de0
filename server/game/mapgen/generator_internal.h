// The state and the passes of the level generator. Private to mapgen.
//
// A seed must keep generating the same endless levels. So a feature that the endless region lacks
// draws no random number there, and the order of the existing draws must not change.
#pragma once

#include "definitions/random.h"
#include "definitions/world.h"
#include "grid/pathfinding.h"

// The minimum distance of a monster from the start, which exceeds every sight radius.
static constexpr int SAFE_DISTANCE = 13;
// After this many failures, a spawn, a scattered tile or an optional vault is omitted.
static constexpr int MAX_PLACEMENT_ATTEMPTS = 50;

typedef struct {
    const World *world;
    const Region *region;
    LevelTemplate level_template;
    int width, height, cell_count;
    Rng rng;
    PathSearch *path_map;
    TileCode wall_code, floor_code;
    TileCode door_code;                  // 0 if the palette has none
    bool is_water_code[TILE_CODE_COUNT]; // paths avoid these tiles, even if they are walkable
    bool *is_vault, *has_spawn;          // indexed by cell
} GeneratorState;

static inline int generator_cell_to_index(const GeneratorState *generator, Point cell) {
    return cell.y * generator->width + cell.x;
}

static inline Point generator_index_to_cell(const GeneratorState *generator, int index) {
    return (Point){index % generator->width, index / generator->width};
}

static inline TileCode *generator_get_tile(const GeneratorState *generator, Point cell) {
    return level_template_get_tile(&generator->level_template, cell);
}

static inline const TileDefinition *generator_get_tile_definition(const GeneratorState *generator,
                                                                  Point cell) {
    return &generator->world->definitions.tiles[*generator_get_tile(generator, cell)];
}

// Whether `cell` may be changed: it is neither on the level's border nor in a vault.
static inline bool generator_is_editable(const GeneratorState *generator, Point cell) {
    return cell.x > 0 && cell.y > 0 && cell.x < generator->width - 1 &&
           cell.y < generator->height - 1 &&
           !generator->is_vault[generator_cell_to_index(generator, cell)];
}

// Whether `cell` is editable, and has the tile `code`.
static inline bool generator_has_tile(const GeneratorState *generator, Point cell, TileCode code) {
    return generator_is_editable(generator, cell) && *generator_get_tile(generator, cell) == code;
}

static inline bool generator_is_floor(const GeneratorState *generator, Point cell) {
    return generator_has_tile(generator, cell, generator->floor_code);
}

// sampling.c

// Returns a random cell of the rectangle from `low` to `high` inclusive.
Point generator_roll_cell_between(GeneratorState *generator, Point low, Point high);
// Returns a random cell that is not on the border.
Point generator_roll_cell(GeneratorState *generator);
// Draws no random number if `range` has one value.
int generator_roll_count(GeneratorState *generator, IntRange range);
int generator_roll_draw_count(GeneratorState *generator, const WeightedTable *table);
// Returns the definition of a random entry, or null if none applies to the level's depth.
const void *generator_draw_entry(GeneratorState *generator, const WeightedTable *table);
// Returns 0 if `tiles` is empty.
TileCode generator_pick_tile(GeneratorState *generator, const TileList *tiles);
// Returns a random editable cell that is not stairs. It prefers floor that is surrounded by floor,
// and above all, if `avoids_monsters`, a cell at SAFE_DISTANCE from every monster placed so far.
Point generator_find_open_area(GeneratorState *generator, bool avoids_monsters);

// shapes.c

// Sets the editable cells of the rectangle with the opposite corners `from` and `to`.
void generator_fill_rectangle(GeneratorState *generator, Point from, Point to, TileCode code);

// An irregular ellipse of `edge_code` around a core of `centre_code`. Either may be 0.
typedef struct {
    Point centre;
    int radius;
    TileCode edge_code, centre_code;
} Patch;

// Changes only the cells that have `background_code`.
void generator_paint_patch(GeneratorState *generator, Patch patch, TileCode background_code);

// Joins the zone `index` of a grid to the zone `other_index`, which is one `step` east or south.
typedef void ZoneLinker(GeneratorState *generator, const void *zones, int index, int other_index,
                        Point step);
// Calls `link` for the edges of a random spanning tree of a grid of `size` zones, and for
// `loop_percent` of the other edges.
void generator_link_zones(GeneratorState *generator, Point size, int loop_percent, ZoneLinker *link,
                          const void *zones);

// One file each. They carve a level of solid wall, and the result need not be connected.
void generator_carve_rooms(GeneratorState *generator);
void generator_carve_caves(GeneratorState *generator);
void generator_carve_maze(GeneratorState *generator);
void generator_carve_fortress(GeneratorState *generator);
void generator_carve_tunnels(GeneratorState *generator);
void generator_carve_islands(GeneratorState *generator);
void generator_carve_halls(GeneratorState *generator);

// terrain_features.c

// Adds pools, swamps and lights, which may disconnect the level.
void generator_add_terrain_features(GeneratorState *generator);
// Adds the tiles of the region's scatter table. The level stays connected.
void generator_scatter_tiles(GeneratorState *generator);

// vault_placement.c

void generator_place_vaults(GeneratorState *generator);

// connectivity.c

// Makes an editable `cell` passable: floor, or a bridge over water.
void generator_carve_cell(GeneratorState *generator, Point cell);
// Carves tunnels and bridges until every walkable cell outside the vaults is reachable from the
// start.
void generator_connect_components(GeneratorState *generator);
// Stores each cell's distance from the start in `path_map`, and returns the maximum.
int generator_measure_distances(GeneratorState *generator);
// Carves tunnels between cells whose distances in `path_map` differ greatly. Each ends in a secret.
void generator_carve_shortcuts(GeneratorState *generator);

// spawn_placement.c

void generator_add_spawn(GeneratorState *generator, SpawnDefinition spawn);
// Adds the spawn definitions of monsters, items and gold.
void generator_place_spawns(GeneratorState *generator);
