// How a range of levels is generated: the [region.ID] and [group.ID] records, and vaults.
#pragma once

#include "definitions/level_template.h"

// Every world defines these two tiles.
static constexpr TileCode WALL_CODE = '#';
static constexpr TileCode FLOOR_CODE = '.';

// A vault keeps this distance from the level's edge and from other vaults, so that there is always
// room to dig a path around it.
static constexpr int VAULT_MARGIN = 2;
static constexpr int MAX_MONSTER_BONUS_PERCENT = 2000;

// A grid that generators copy into levels.
typedef struct {
    const char *id;
    // A tile of 0 is not part of the vault. A spawn whose monster or item is null is drawn from the
    // region's table.
    LevelTemplate grid;
    VEC(Point) approaches; // the cells outside the vault that adjoin an entrance
    bool is_fixed;         // it is never rotated or mirrored
} Vault;

typedef struct {
    const MonsterDefinition *monster;
    IntRange count;
} GroupMember;

// Monsters that spawn together.
typedef struct {
    VEC(GroupMember) members;
} MonsterGroup;

typedef struct {
    const void *definition; // its type depends on the table
    int weight;
    IntRange depths;
} WeightedEntry;

typedef struct {
    VEC(WeightedEntry) entries;
    IntRange count;          // of draws for one level
    bool uses_nearest_depth; // if no entry's depths include a level's, the nearest ones apply
} WeightedTable;

typedef struct {
    const Vault *vault;
    int depth;
} RequiredVault;

// A generator chooses uniformly among the tiles of a list, and omits the feature if it is empty.
typedef VEC(TileCode) TileList;

typedef struct {
    TileCode wall, floor, bridge, pillar;
    TileList doors, secrets, stairs_up, stairs_down, water, shallows, swamps, lights;
} RegionPalette;

// docs/reference/levels.md describes each parameter.
typedef struct {
    struct {
        int loop_percent, door_percent;
    } rooms;
    struct {
        IntRange wall_percent;
    } caves;
    struct {
        int loop_percent;
        IntRange chamber_count;
    } maze;
    struct {
        int room_size, loop_percent, door_percent;
    } fortress;
    struct {
        int floor_percent, turn_percent;
    } tunnels;
    struct {
        IntRange radius;
        int loop_percent;
    } islands;
    struct {
        IntRange pillar_spacing;
        int ruin_percent;
    } halls;
} GeneratorParameters;

typedef struct {
    const char *id; // empty for the endless region
    const char *branch_id;
    IntRange depths;
    IntRange keys; // of the levels at `depths`; an authored level overrides a generated one
    MessageId name;
    MessageId generator_names[GENERATOR_COUNT]; // each overrides `name`, unless it is 0
    int generator_weights[GENERATOR_COUNT];
    GeneratorParameters parameters;
    int width, height;
    RegionPalette palette;
    IntRange pool_count, swamp_count, light_count, shortcut_count, gold_count;
    IntRange gold; // in one pile; if 0, it depends on the depth
    // Of MonsterDefinition, MonsterGroup, ItemDefinition, TileDefinition and Vault.
    WeightedTable monsters, groups, items, scatter, vaults;
    VEC(RequiredVault) required_vaults;
    int mist_percent;
    bool has_daylight;
    int monster_bonus_percent, monster_bonus_per_depth;
} Region;

// Frees what `region` owns, but not `region` itself.
void region_free(Region *region);
MessageId region_get_level_name(const Region *region, GeneratorType generator);
// The vaults that are required at `depth` divide the level into equal columns. Returns their width.
int region_get_vault_column_width(const Region *region, int depth);
// Whether a table of `region`, a group in it or its required vaults name `definition`.
bool region_uses_definition(const Region *region, const void *definition);
