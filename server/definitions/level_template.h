// The initial state of a level, parsed from a level file or generated.
#pragma once

#include "definitions/level_key.h"
#include "definitions/quest.h"
#include "definitions/tile.h"
#include "grid/point.h"

typedef enum { SPAWN_MONSTER, SPAWN_NPC, SPAWN_ITEM, SPAWN_MARKER } SpawnType;

// What a template puts on one cell. `type` selects the pointer that is set. Gold is an item.
typedef struct {
    SpawnType type;
    Point position;
    const MonsterDefinition *monster;
    const Npc *npc;
    const ItemDefinition *item;
    IntRange amount;
    const char *marker; // may accompany any type; SPAWN_MARKER has nothing else
} SpawnDefinition;

typedef struct {
    const char *name;
    Point position;
} Marker;

typedef struct {
    const Marker *items;
    int count;
} MarkerSpan;

// Stairs that name their destination. All others are plain: they lead along their branch.
typedef struct {
    Point position;
    LevelKey destination;
    const char *pair_name; // tells apart the pairs between the same two levels; may be empty
} LinkedStairs;

// The numeric values are stored in the database. Add new ones at the end.
typedef enum {
    GENERATOR_ROOMS,
    GENERATOR_CAVES,
    GENERATOR_MAZE,
    GENERATOR_FORTRESS,
    GENERATOR_TUNNELS,
    GENERATOR_ISLANDS,
    GENERATOR_HALLS,
    GENERATOR_COUNT,
} GeneratorType;

static constexpr int LEVEL_MAX_SIDE = 1000;
static constexpr int LEVEL_MAX_LINKED_STAIRS = 100; // cells of one grid

typedef struct {
    LevelKey key;
    int depth;
    const char *id; // from the level's id line; may be null
    MessageId name;
    int width, height;
    TileCode *tiles;             // owned; in row-major order
    VEC(SpawnDefinition) spawns; // in row-major order, at most one per cell
    VEC(LinkedStairs) linked_stairs;
    Point start_position; // '@', or else the first stairs up, or else the first walkable cell
    bool is_misty, has_daylight; // in daylight, every cell is lit
    int monster_bonus_percent;   // added to its monsters' health, damage and experience
    const Quest *quest;          // starts for each hero who enters; may be null

    // Of a generated level. They select its name when it is restored.
    const char *region_id;
    GeneratorType generator;

    // Derived by level_template_build_index().
    VEC(Marker) markers;          // sorted by name, and then in row-major order
    Point stairs_up, stairs_down; // the first plain stairs, or else the start position

    VEC(char *) owned_texts;
} LevelTemplate;

// Frees what `template` owns, but not `template` itself.
void level_template_free(LevelTemplate *template);
// Returns a copy of `text` that `template` owns.
const char *level_template_copy_text(LevelTemplate *template, const char *text);
// Call once, when the other fields are complete. `tiles` is indexed by TileCode.
void level_template_build_index(LevelTemplate *template, const TileDefinition *tiles);

// `cell` must be inside the template.
static inline TileCode *level_template_get_tile(const LevelTemplate *template, Point cell) {
    return &template->tiles[cell.y * template->width + cell.x];
}

// Returns the cells with the marker `name`, ignoring its case, in row-major order. Binary search.
MarkerSpan level_template_find_markers(const LevelTemplate *template, const char *name);
// Returns null if `cell` has no linked stairs.
const LinkedStairs *level_template_find_stairs(const LevelTemplate *template, Point cell);
// `depth_delta` is 1 for stairs down or -1 for stairs up.
bool level_template_has_plain_stairs(const LevelTemplate *template, const TileDefinition *tiles,
                                     int depth_delta);
