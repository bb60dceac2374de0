// One level: its tiles, and the creatures and items on them. These functions neither notify heroes
// nor mark anything dirty. perception/perception_update.h has the ones that do.
#pragma once

#include "definitions/world.h"
#include "game/state/creature.h"
#include "game/state/flag_set.h"
#include "grid/pathfinding.h"

// The distance from which lit cells are visible.
static constexpr int FAR_SIGHT_RADIUS = 12;

typedef struct {
    Point position;
    ItemStack stack;
    bool is_hero_drop; // such an item is never deleted, and is picked up automatically only if gold
    int64_t owner_id;  // of the hero that dropped this gold by dying; otherwise 0
    char owner_name[ACCOUNT_NAME_SIZE];
} GroundItem;
typedef VEC(GroundItem) GroundItemList;

// The respawn state of one spawn definition of the level's template.
typedef struct {
    const SpawnDefinition *definition;
    Time respawn_deadline_ms; // stored; 0 while its monster or item exists
} Spawn;

// The field in one cell.
typedef struct {
    const FieldDefinition *definition; // null if there is none
    int64_t owner_id;                  // of the hero that made it, or 0; it spares other heroes
    int turns_left, spread_steps_left;
    Rng rng;
} FieldCell;

// The unit of spatial queries and of saving. Its tiles, fields, monsters, items and spawns are
// stored.
typedef struct {
    Level *level;
    int index;
    HeroList heroes;
    MonsterList monsters;        // owned
    GroundItemList ground_items; // the last item of a cell is on top
    VEC(Spawn) spawns;
    FieldCell *fields; // owned; by offset in the sector; null while `field_count` is 0
    int field_count;
    Time blood_cleanup_deadline_ms; // 0 until the next respawn update sets it
    bool is_dirty;
} Sector;

typedef VEC(Level *) LevelList;

struct Level {
    const LevelTemplate *level_template; // stored if the level was generated
    uint64_t layout_hash; // of the template as first stored; keys explored maps and sectors
    TileCode *tiles;
    Sector *sectors;
    int sector_count;
    bool is_new; // created since the last save batch

    Level *base_level;   // the level itself, unless it is an instance
    int instance_number; // 0 for a base level
    LevelList instances; // owned by a base level; indexed by instance_number - 1; null where closed
    int walkable_cell_count;
    bool has_npcs;
    bool may_have_owned_gold;    // spares most views a search of the ground items
    int64_t last_batch_sequence; // of the latest save batch that holds any of its sectors
    Time last_use_time_ms; // when it was created, or a hero last left it or one of its instances

    const TileDefinition *tile_definitions; // indexed by TileCode
    BitGrid opaque_cells, occupied_cells, item_cells;
    BitGrid lit_cells, light_blockers; // see fixed_lighting.h
    FovAlgorithm fov_algorithm;
    int max_tile_light_radius; // of any tile of the world
    int field_count;
    MonsterList winding_monsters; // those that have a wind-up

    // Stored with the first sector. See rules/level_reset.h.
    FlagSet flags;
    Time last_mechanism_time_ms; // 0 if there is nothing to reset
    int reset_count;

    HeroList heroes;
    int max_sight_radius,
        max_light_radius;             // of any creature that has been here; they bound queries
    Point stairs_up, stairs_down;     // where arriving heroes are placed
    int respawn_sector_index;         // the sector of the latest incremental respawn update
    LevelTemplate generated_template; // owned; `level_template` points here if generated
};

// Stored data identifies a tile by a number that is tied to its id. 0 is no tile, in both arrays.
typedef struct {
    TileCode numbers[TILE_CODE_COUNT]; // indexed by code
    TileCode codes[TILE_CODE_COUNT];   // indexed by number; a substitute if the world lacks it
} TileNumbering;

// Never returns 0.
uint64_t level_hash_layout(const LevelTemplate *level_template, const TileNumbering *numbering);
// `level` is zeroed, and `level_template` must outlive it. The caller sets the layout hash, and
// spawns the monsters and items.
void level_init(Level *level, const World *world, const LevelTemplate *level_template,
                FovAlgorithm algorithm);
void level_init_instance(Level *level, Level *base_level, int number);
// Also frees the level's monsters and instances.
void level_free(Level *level);

static inline bool level_contains_cell(const Level *level, Point cell) {
    return point_is_inside(cell, level->level_template->width, level->level_template->height);
}

static inline int level_get_cell_index(const Level *level, Point cell) {
    return cell.y * level->level_template->width + cell.x;
}

static inline Sector *level_get_sector(const Level *level, Point cell) {
    return &level->sectors[sector_get_index(level->level_template->width, cell)];
}

// A cell outside the level is a wall.
static inline const TileDefinition *level_get_tile(const Level *level, Point cell) {
    return &level->tile_definitions[level_contains_cell(level, cell)
                                        ? level->tiles[level_get_cell_index(level, cell)]
                                        : '#'];
}

// The tile that heroes see, which for a secret tile is its disguise.
static inline const TileDefinition *level_get_apparent_tile(const Level *level, Point cell) {
    const TileDefinition *tile = level_get_tile(level, cell);
    return tile->disguise_code ? &level->tile_definitions[tile->disguise_code] : tile;
}

// Whether a hero can cross `tile`, after opening or discovering it if necessary.
static inline bool level_is_tile_passable(const TileDefinition *tile) {
    return tile->is_walkable || tile->opened_code || tile->revealed_code;
}

static inline bool level_is_cell_free(const Level *level, Point cell) {
    return level_get_tile(level, cell)->is_walkable && !bitgrid_get(&level->occupied_cells, cell);
}

void level_set_tile(Level *level, Point cell, TileCode code);

// Returns null if `cell` has no field. The pointer is valid until a field of the level changes.
static inline FieldCell *level_get_field(const Level *level, Point cell) {
    FieldCell *fields = level->field_count && level_contains_cell(level, cell)
                            ? level_get_sector(level, cell)->fields
                            : nullptr;
    return fields && fields[sector_get_offset(cell)].definition ? &fields[sector_get_offset(cell)]
                                                                : nullptr;
}

// A `field` without a definition removes the cell's. The caller updates the lighting.
void level_set_field(Level *level, Point cell, FieldCell field);
// Whether a creature that sees `cell` would take it to be harmful.
bool level_is_hazard(const Level *level, Point cell);
// Appends the cells that have `marker`, whose case is ignored.
void level_find_marker_cells(const Level *level, const char *marker, PointList *cells);
// These three return null if `cell` has none.
Spawn *level_find_spawn(const Level *level, Point cell);
const Npc *level_find_npc(const Level *level, Point cell);
Creature *level_find_creature(const Level *level, Point cell);

void level_add_creature(Level *level, Creature *creature, Point cell);
// Removes `creature` from the spatial index. Its `level` and `position` are unchanged.
void level_remove_creature(Creature *creature);
// Calls path_search_run() with the level's width and height in `query`.
bool level_search_paths(const Level *level, PathSearch *path_map, PathQuery query, Point *goal);
// Whether `to` is within `max_steps` steps of `from`, through doors and past creatures.
bool level_is_within_walk(const Level *level, PathSearch *path_map, Point from, Point to,
                          int max_steps);
// Finds the free cell with the shortest path from `origin`, among those within `max_steps`.
[[nodiscard]] bool level_find_free_cell_within(const Level *level, PathSearch *path_map,
                                               Point origin, int max_steps, Point *found);
// Returns the free cell with the shortest path from `cell`, or the start cell if the level is full.
Point level_find_nearest_free_cell(const Level *level, PathSearch *path_map, Point cell);
// Whether a path leads from `cell` to the start cell. It may pass through secret doors.
bool level_is_connected_to_start(const Level *level, PathSearch *path_map, Point cell);
// Afterwards a cell's cost in `path_map` is negative if and only if it has no path to the start.
void level_search_from_start(const Level *level, PathSearch *path_map);
