// Serializes the templates of generated levels.
#include "definitions/level_graph.h"
#include "persistence/codec_common.h"

enum { TAG_SPAWNS = 4, TAG_REGION = 10, TAG_LINKED_STAIRS };

static bool is_cell_in_template(const LevelTemplate *level_template, Point cell) {
    return point_is_inside(cell, level_template->width, level_template->height);
}

// A text that is read belongs to `level_template`. An empty one leaves `*text` unchanged.
static void serialize_owned_text(TaggedRecord *record, int tag, LevelTemplate *level_template,
                                 const char **text) {
    const char *value = record_serialize_text(record, tag, *text);
    if (record_is_reading(record) && *value)
        *text = level_template_copy_text(level_template, value);
}

// Serializes the nested record that the caller entered, and leaves it. A monster or an NPC that the
// world no longer defines is read as null.
static void serialize_spawn_definition(TaggedRecord *record, Game *game,
                                       LevelTemplate *level_template, SpawnDefinition *spawn) {
    bool is_item = spawn->type == SPAWN_ITEM;
    codec_serialize_point(record, 1, &spawn->position);
    record_serialize_bool(record, 2, &is_item);
    if (is_item)
        codec_serialize_item(record, 3, game, &spawn->item);
    else
        spawn->monster = codec_serialize_monster_definition(record, 3, game->world, spawn->monster);
    record_serialize_int(record, 4, &spawn->amount.low, 0, CODEC_MAX_AMOUNT);
    record_serialize_int(record, 5, &spawn->amount.high, spawn->amount.low, CODEC_MAX_AMOUNT);
    const char *npc_id = record_serialize_text(record, 6, spawn->npc ? spawn->npc->id : nullptr);
    if (record_is_reading(record) && !spawn->item && !spawn->monster)
        spawn->npc = world_find_npc(game->world, npc_id);
    serialize_owned_text(record, 7, level_template, &spawn->marker);
    record_leave(record);
}

static SpawnType get_spawn_type(const SpawnDefinition *spawn) {
    if (spawn->item)
        return SPAWN_ITEM;
    if (spawn->monster)
        return SPAWN_MONSTER;
    return spawn->npc ? SPAWN_NPC : SPAWN_MARKER;
}

static void serialize_spawn_definitions(TaggedRecord *record, Game *game,
                                        LevelTemplate *level_template) {
    if (!record_is_reading(record)) {
        VEC_EACH (spawn, level_template->spawns)
            if (record_enter(record, TAG_SPAWNS, true))
                serialize_spawn_definition(record, game, level_template, spawn);
        return;
    }
    for (int previous_index = -1; record_enter(record, TAG_SPAWNS, false);) {
        SpawnDefinition spawn = {};
        serialize_spawn_definition(record, game, level_template, &spawn);
        spawn.type = get_spawn_type(&spawn);
        int index = spawn.position.y * level_template->width + spawn.position.x;
        if (record_check(record, is_cell_in_template(level_template, spawn.position) &&
                                     index > previous_index) &&
            (spawn.type != SPAWN_MARKER || spawn.marker))
            VEC_PUSH(level_template->spawns, spawn);
        previous_index = index;
    }
}

static void serialize_linked_stairs(TaggedRecord *record, LevelTemplate *level_template) {
    for (int i = 0;
         record_enter(record, TAG_LINKED_STAIRS, i < level_template->linked_stairs.count); i++) {
        if (record_is_reading(record))
            VEC_PUSH(level_template->linked_stairs, (LinkedStairs){.pair_name = ""});
        LinkedStairs *stairs = &level_template->linked_stairs.items[i];
        codec_serialize_point(record, 1, &stairs->position);
        record_serialize_int(record, 2, &stairs->destination, 0, LEVEL_MAX_KEY);
        serialize_owned_text(record, 3, level_template, &stairs->pair_name);
        record_leave(record);
        record_check(record, is_cell_in_template(level_template, stairs->position));
    }
}

// A level keeps the name of the region that generated it, even if another now has its depth.
static MessageId find_level_name(const World *world, const LevelTemplate *level_template) {
    const Region *region = world_find_region(world, level_template->region_id);
    if (!region)
        region = level_graph_find_region(world, level_template->key);
    return region ? region_get_level_name(region, level_template->generator) : MESSAGE_ID_NONE;
}

void codec_serialize_level_template(TaggedRecord *record, Game *game,
                                    LevelTemplate *level_template) {
    record_serialize_int(record, 1, &level_template->width, 1, LEVEL_MAX_SIDE);
    record_serialize_int(record, 2, &level_template->height, 1, LEVEL_MAX_SIDE);
    if (record_is_reading(record)) {
        level_template->tiles = NEW_ARRAY(TileCode, level_template->width * level_template->height);
        level_template->region_id = "";
    }
    codec_serialize_tiles(record, 3, game, level_template->tiles,
                          level_template->width * level_template->height);
    serialize_spawn_definitions(record, game, level_template);
    codec_serialize_point(record, 5, &level_template->start_position);
    RECORD_SERIALIZE_ENUM(record, 6, &level_template->generator, GENERATOR_COUNT - 1);
    record_serialize_bool(record, 7, &level_template->is_misty);
    record_serialize_bool(record, 8, &level_template->has_daylight);
    record_serialize_int(record, 9, &level_template->monster_bonus_percent, 0, CODEC_MAX_AMOUNT);
    serialize_owned_text(record, TAG_REGION, level_template, &level_template->region_id);
    serialize_linked_stairs(record, level_template);
    if (record_check(record, is_cell_in_template(level_template, level_template->start_position)) &&
        record_is_reading(record)) {
        level_template->name = find_level_name(game->world, level_template);
        level_template_build_index(level_template, game->world->definitions.tiles);
    }
}
