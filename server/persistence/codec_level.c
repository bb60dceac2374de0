#include "persistence/codec_common.h"

#include "game/rules/monster_lifecycle.h"
#include "game/state/fixed_lighting.h"

enum { TAG_TILES = 1, TAG_MONSTERS, TAG_GROUND_ITEMS, TAG_SPAWNS, TAG_FIELDS, TAG_LEVEL_STATE };

// Marks `record` as corrupt unless `cell` is in `sector`. Returns false if it is now corrupt.
static bool check_cell_in_sector(TaggedRecord *record, const Sector *sector, Point cell) {
    const LevelTemplate *level_template = sector->level->level_template;
    return record_check(record, level_contains_cell(sector->level, cell) &&
                                    sector_get_index(level_template->width, cell) == sector->index);
}

// Stores only the tiles that differ from the level's template.
static void serialize_changed_tiles(TaggedRecord *record, const Game *game, Sector *sector) {
    Level *level = sector->level;
    const LevelTemplate *level_template = level->level_template;
    Point origin = sector_get_origin(level_template->width, sector->index);
    TileCode changed_tiles[SECTOR_CELLS] = {};
    for (int offset = 0; offset < SECTOR_CELLS; offset++) {
        Point cell = sector_get_cell(origin, offset);
        int index = cell.y * level_template->width + cell.x;
        if (level_contains_cell(sector->level, cell) &&
            level->tiles[index] != level_template->tiles[index])
            changed_tiles[offset] = level->tiles[index];
    }
    codec_serialize_tiles(record, TAG_TILES, game, changed_tiles, SECTOR_CELLS);
    for (int offset = 0; record_is_reading(record) && offset < SECTOR_CELLS; offset++) {
        Point cell = sector_get_cell(origin, offset);
        if (changed_tiles[offset] && check_cell_in_sector(record, sector, cell))
            restore_tile(level, cell, changed_tiles[offset]);
    }
}

static void serialize_cooldowns(TaggedRecord *record, int tag, Monster *monster) {
    bool is_reading = record_is_reading(record);
    for (int i = 0; record_enter(record, tag, !is_reading && i < monster->cooldowns.count); i++) {
        Cooldown cooldown = is_reading ? (Cooldown){} : monster->cooldowns.items[i];
        record_serialize_int(record, 1, &cooldown.turns_left, 0, CODEC_MAX_AMOUNT);
        const char *id =
            record_serialize_text(record, 2, is_reading ? nullptr : cooldown.ability->id);
        for (cooldown.ability = monster->definition->first_ability; is_reading && cooldown.ability;
             cooldown.ability = cooldown.ability->next)
            if (strcmp(cooldown.ability->id, id) == 0)
                VEC_PUSH(monster->cooldowns, cooldown);
        record_leave(record);
    }
}

static void serialize_phase(TaggedRecord *record, int tag, Monster *monster) {
    const char *id =
        record_serialize_text(record, tag, monster->phase ? monster->phase->id : nullptr);
    for (const MonsterPhase *phase = monster->definition->first_phase;
         record_is_reading(record) && phase; phase = phase->next)
        if (strcmp(phase->id, id) == 0)
            monster->phase = phase;
}

// `monster` is null when reading.
static void serialize_monster(TaggedRecord *record, Game *game, Sector *sector, Monster *monster) {
    const MonsterDefinition *definition = codec_serialize_monster_definition(
        record, 1, game->world, monster ? monster->definition : nullptr);
    Point position = monster ? monster->creature.position : (Point){};
    codec_serialize_point(record, 2, &position);
    if (!monster && definition && check_cell_in_sector(record, sector, position))
        monster = restore_monster(game, sector->level, definition, position);
    if (!monster)
        return;

    codec_serialize_creature(record, 3, game, &monster->creature);
    codec_serialize_point(record, 4, &monster->home_position);
    codec_serialize_point(record, 5, &monster->search_position);
    record_serialize_int(record, 6, &monster->search_turns_left, 0, CODEC_MAX_AMOUNT);
    record_serialize_int(record, 7, &monster->energy, -CODEC_MAX_AMOUNT, CODEC_MAX_AMOUNT);
    Cooldown reload = {.ability = &monster->definition->shot}; // as stored before abilities had ids
    record_serialize_int(record, 8, &reload.turns_left, 0, CODEC_MAX_AMOUNT);
    if (reload.turns_left)
        VEC_PUSH(monster->cooldowns, reload);
    record_serialize_bool(record, 9, &monster->is_asleep);
    record_serialize_bool(record, 10, &monster->is_early_respawn);
    serialize_cooldowns(record, 11, monster);
    serialize_phase(record, 12, monster);
    record_serialize_bool(record, 13, &monster->is_stray);
    record_serialize_bool(record, 14, &monster->is_summoned);
    if (record_is_reading(record))
        monster_compute_stats(monster);
}

// Serializes the nested record that the caller entered, and leaves it. Returns false if `record` is
// corrupt. A monster's loot is stored as dropped in its cell, so that it outlives any world edit.
static bool serialize_ground_item(TaggedRecord *record, Game *game, GroundItem *ground_item,
                                  bool *is_loot) {
    codec_serialize_item_stack(record, game, &ground_item->stack);
    codec_serialize_point(record, 3, &ground_item->position);
    record_serialize_bool(record, 4, &ground_item->is_hero_drop);
    record_serialize_i64(record, 5, &ground_item->owner_id);
    record_serialize_chars(record, 6, ground_item->owner_name, sizeof ground_item->owner_name);
    record_serialize_bool(record, 7, is_loot);
    record_leave(record);
    return !record->is_corrupt;
}

// Serializes the nested record that the caller entered, and leaves it.
static void serialize_respawn_deadline(TaggedRecord *record, Point *cell,
                                       Time *respawn_deadline_ms) {
    codec_serialize_point(record, 1, cell);
    record_serialize_i64(record, 2, respawn_deadline_ms);
    record_leave(record);
}

static void write_sector_entities(TaggedRecord *record, Game *game, Sector *sector) {
    VEC_EACH (monster, sector->monsters) {
        record_enter(record, TAG_MONSTERS, true);
        serialize_monster(record, game, sector, *monster);
        record_leave(record);
    }
    VEC_EACH (ground_item, sector->ground_items)
        if (record_enter(record, TAG_GROUND_ITEMS, true))
            serialize_ground_item(record, game, ground_item, &(bool){false});
    VEC_EACH (monster, sector->monsters)
        VEC_EACH (stack, (*monster)->loot)
            if (record_enter(record, TAG_GROUND_ITEMS, true))
                serialize_ground_item(
                    record, game,
                    &(GroundItem){(*monster)->creature.position, *stack, .is_hero_drop = true},
                    &(bool){true});
    VEC_EACH (spawn, sector->spawns) {
        Point cell = spawn->definition->position;
        if (record_enter(record, TAG_SPAWNS, spawn->respawn_deadline_ms != 0))
            serialize_respawn_deadline(record, &cell, &spawn->respawn_deadline_ms);
    }
}

static void read_sector_entities(TaggedRecord *record, Game *game, Sector *sector,
                                 bool includes_drops) {
    while (record_enter(record, TAG_MONSTERS, false)) {
        serialize_monster(record, game, sector, nullptr);
        record_leave(record);
    }
    while (record_enter(record, TAG_GROUND_ITEMS, false)) {
        GroundItem ground_item = {};
        bool is_loot = false;
        if (!serialize_ground_item(record, game, &ground_item, &is_loot) ||
            !check_cell_in_sector(record, sector, ground_item.position) ||
            (!includes_drops && ground_item.is_hero_drop))
            continue;
        const Creature *thief =
            is_loot ? level_find_creature(sector->level, ground_item.position) : nullptr;
        if (thief && thief->monster)
            VEC_PUSH(thief->monster->loot, ground_item.stack);
        else
            restore_ground_item(sector->level, ground_item);
    }
    while (record_enter(record, TAG_SPAWNS, false)) {
        Point cell = {};
        Time respawn_deadline_ms = 0;
        serialize_respawn_deadline(record, &cell, &respawn_deadline_ms);
        if (check_cell_in_sector(record, sector, cell))
            restore_spawn(sector->level, cell, respawn_deadline_ms);
    }
}

// Serializes the nested record that the caller entered, and leaves it.
static void serialize_field(TaggedRecord *record, const Game *game, int *offset, FieldCell *field) {
    record_serialize_int(record, 1, offset, 0, SECTOR_CELLS - 1);
    record_serialize_i64(record, 2, &field->owner_id);
    record_serialize_int(record, 3, &field->turns_left, 1, CODEC_MAX_AMOUNT);
    record_serialize_int(record, 4, &field->spread_steps_left, 0, FOV_MAX_RADIUS);
    record_serialize_u64(record, 5, &field->rng.state);
    const char *id =
        record_serialize_text(record, 6, field->definition ? field->definition->id : nullptr);
    if (record_is_reading(record))
        field->definition = catalog_find_field(&game->world->definitions, id);
    record_leave(record);
}

static void serialize_fields(TaggedRecord *record, const Game *game, Sector *sector) {
    if (!record_is_reading(record)) {
        for (int offset = 0; sector->fields && offset < SECTOR_CELLS; offset++)
            if (record_enter(record, TAG_FIELDS, sector->fields[offset].definition))
                serialize_field(record, game, &offset, &sector->fields[offset]);
        return;
    }
    Point origin = sector_get_origin(sector->level->level_template->width, sector->index);
    while (record_enter(record, TAG_FIELDS, false)) {
        FieldCell field = {};
        int offset = 0;
        serialize_field(record, game, &offset, &field);
        if (field.definition &&
            check_cell_in_sector(record, sector, sector_get_cell(origin, offset)))
            level_set_field(sector->level, sector_get_cell(origin, offset), field);
    }
    if (sector->field_count)
        lighting_update(sector->level, (Bounds){origin, sector_get_cell(origin, SECTOR_CELLS - 1)});
}

static void serialize_level_state(TaggedRecord *record, Level *level) {
    if (!record_enter(record, TAG_LEVEL_STATE, level->last_mechanism_time_ms || level->reset_count))
        return;
    record_serialize_i64(record, 1, &level->last_mechanism_time_ms);
    // Adding a delay to the time must not overflow.
    if (record_is_reading(record))
        record_check(record, level->last_mechanism_time_ms >= 0 &&
                                 level->last_mechanism_time_ms < TIME_NEVER / 2);
    record_serialize_int(record, 2, &level->reset_count, 0, CODEC_MAX_TOTAL);
    codec_serialize_flags(record, 3, &level->flags);
    record_leave(record);
}

void codec_serialize_sector(TaggedRecord *record, Game *game, Sector *sector, bool includes_drops) {
    serialize_changed_tiles(record, game, sector);
    if (record_is_reading(record))
        read_sector_entities(record, game, sector, includes_drops);
    else
        write_sector_entities(record, game, sector);
    serialize_fields(record, game, sector);
    if (sector->index == 0)
        serialize_level_state(record, sector->level);
}

void codec_read_dropped_items(TaggedRecord *record, Game *game, GroundItemList *drops) {
    while (record_enter(record, TAG_GROUND_ITEMS, false)) {
        GroundItem ground_item = {};
        if (serialize_ground_item(record, game, &ground_item, &(bool){}) &&
            ground_item.is_hero_drop)
            VEC_PUSH(*drops, ground_item);
    }
}
