#include "content/dungeon_records.h"

#include "content/region_builder.h"
#include "content/region_lists.h"
#include "content/region_validator.h"

// For a list of vaults, which region_builder.c parses once the level files have been read.
static void defer_list(LoadContext *, const ParsedRecord *, const RecordEntry *, void *) {
}

// The keys in this file are the world file format, and must not change.
#define MEMBER(member) .offset = offsetof(Region, member)
#define PARAMETER(member) MEMBER(parameters.member)
#define GENERATOR_NAME(type) FIELD_TEXT, .offset = offsetof(Region, generator_names[type])
#define PERCENT_RANGE .range = {0, 100}, .is_percent = true
#define COUNT_RANGE .range = {0, 200}
#define TILE(member) FIELD_TILE, MEMBER(palette.member), .referenced_type = "tile"
#define TILE_LIST(member) FIELD_CUSTOM, MEMBER(palette.member), .parse = region_lists_parse_tiles

// clang-format off
static const FieldSchema region_fields[] = {
    {"name",      FIELD_TEXT, MEMBER(name), .is_required = true},
    {"branch",    FIELD_ID, MEMBER(branch_id)},
    {"depths",    FIELD_RANGE, MEMBER(depths), .range = {0, LEVEL_MAX_DEPTH}, .is_required = true},
    {"generator", FIELD_CUSTOM, MEMBER(generator_weights), .parse = region_lists_parse_generators,
                  .is_required = true},
    {"width",     FIELD_INTEGER, MEMBER(width), .range = {40, 160}},
    {"height",    FIELD_INTEGER, MEMBER(height), .range = {24, 80}},
    {"mist",      FIELD_INTEGER, MEMBER(mist_percent), PERCENT_RANGE},
    {"daylit",    FIELD_BOOLEAN, MEMBER(has_daylight)},
    {"monster_bonus",           FIELD_INTEGER, MEMBER(monster_bonus_percent),
                                .range = {0, MAX_MONSTER_BONUS_PERCENT}, .is_percent = true},
    {"monster_bonus_per_depth", FIELD_INTEGER, MEMBER(monster_bonus_per_depth), PERCENT_RANGE},

    {"tile.wall",        TILE(wall)},
    {"tile.floor",       TILE(floor)},
    {"tile.bridge",      TILE(bridge)},
    {"tile.pillar",      TILE(pillar)},
    {"tile.door",        TILE_LIST(doors)},
    {"tile.secret",      TILE_LIST(secrets)},
    {"tile.stairs_up",   TILE_LIST(stairs_up)},
    {"tile.stairs_down", TILE_LIST(stairs_down)},
    {"tile.water",       TILE_LIST(water)},
    {"tile.shallows",    TILE_LIST(shallows)},
    {"tile.swamp",       TILE_LIST(swamps)},
    {"tile.light",       TILE_LIST(lights)},
    {"pool_count",       FIELD_RANGE, MEMBER(pool_count), .range = {0, 30}},
    {"swamp_count",      FIELD_RANGE, MEMBER(swamp_count), .range = {0, 30}},
    {"light_count",      FIELD_RANGE, MEMBER(light_count), COUNT_RANGE},
    {"shortcut_count",   FIELD_RANGE, MEMBER(shortcut_count), .range = {0, 30}},

    {"monsters",        FIELD_CUSTOM, MEMBER(monsters), .parse = region_lists_parse_monsters},
    {"monster_count",   FIELD_RANGE, MEMBER(monsters.count), COUNT_RANGE},
    {"groups",          FIELD_CUSTOM, MEMBER(groups), .parse = region_lists_parse_groups},
    {"group_count",     FIELD_RANGE, MEMBER(groups.count), .range = {0, 30}},
    {"items",           FIELD_CUSTOM, MEMBER(items), .parse = region_lists_parse_items},
    {"item_count",      FIELD_RANGE, MEMBER(items.count), COUNT_RANGE},
    {"gold",            FIELD_RANGE, MEMBER(gold), .range = {1, MAX_NUMBER}},
    {"gold_count",      FIELD_RANGE, MEMBER(gold_count), COUNT_RANGE},
    {"scatter",         FIELD_CUSTOM, MEMBER(scatter), .parse = region_lists_parse_scatter},
    {"scatter_count",   FIELD_RANGE, MEMBER(scatter.count), COUNT_RANGE},
    {"vaults",          FIELD_CUSTOM, .parse = defer_list},
    {"vault_count",     FIELD_RANGE, MEMBER(vaults.count), .range = {0, 30}},
    {"required_vaults", FIELD_CUSTOM, .parse = defer_list},

    {"rooms.name",            GENERATOR_NAME(GENERATOR_ROOMS)},
    {"rooms.loop_percent",    FIELD_INTEGER, PARAMETER(rooms.loop_percent), PERCENT_RANGE},
    {"rooms.door_percent",    FIELD_INTEGER, PARAMETER(rooms.door_percent), PERCENT_RANGE},
    {"caves.name",            GENERATOR_NAME(GENERATOR_CAVES)},
    {"caves.wall_percent",    FIELD_RANGE, PARAMETER(caves.wall_percent), .range = {30, 55}},
    {"maze.name",             GENERATOR_NAME(GENERATOR_MAZE)},
    {"maze.loop_percent",     FIELD_INTEGER, PARAMETER(maze.loop_percent), PERCENT_RANGE},
    {"maze.chamber_count",    FIELD_RANGE, PARAMETER(maze.chamber_count), .range = {0, 30}},
    {"fortress.name",         GENERATOR_NAME(GENERATOR_FORTRESS)},
    {"fortress.room_size",    FIELD_INTEGER, PARAMETER(fortress.room_size), .range = {2, 10}},
    {"fortress.loop_percent", FIELD_INTEGER, PARAMETER(fortress.loop_percent), PERCENT_RANGE},
    {"fortress.door_percent", FIELD_INTEGER, PARAMETER(fortress.door_percent), PERCENT_RANGE},
    {"tunnels.name",          GENERATOR_NAME(GENERATOR_TUNNELS)},
    {"tunnels.floor_percent", FIELD_INTEGER, PARAMETER(tunnels.floor_percent), .range = {10, 60},
                              .is_percent = true},
    {"tunnels.turn_percent",  FIELD_INTEGER, PARAMETER(tunnels.turn_percent), PERCENT_RANGE},
    {"islands.name",          GENERATOR_NAME(GENERATOR_ISLANDS)},
    {"islands.radius",        FIELD_RANGE, PARAMETER(islands.radius), .range = {3, 12}},
    {"islands.loop_percent",  FIELD_INTEGER, PARAMETER(islands.loop_percent), PERCENT_RANGE},
    {"halls.name",            GENERATOR_NAME(GENERATOR_HALLS)},
    {"halls.pillar_spacing",  FIELD_RANGE, PARAMETER(halls.pillar_spacing), .range = {2, 10}},
    {"halls.ruin_percent",    FIELD_INTEGER, PARAMETER(halls.ruin_percent), PERCENT_RANGE},
    {},
};

static const FieldSchema group_fields[] = {
    {"members", FIELD_CUSTOM, .parse = region_lists_parse_members, .is_required = true},
    {},
};
// clang-format on

static void *add_region(PendingDefinition pending) {
    return ADD_DEFINITION(pending.context->world->regions, pending,
                          region_builder_make_default(pending.record->id));
}

static void *add_group(PendingDefinition pending) {
    return ADD_DEFINITION(pending.context->world->groups, pending, (MonsterGroup){});
}

const RecordType dungeon_record_types[] = {
    {"region", "[region.ID]", nullptr, region_fields, add_region, region_validator_check_record,
     region_validator_report_unused_keys},
    {"group", "[group.ID]", nullptr, group_fields, add_group, nullptr, nullptr},
    {},
};
