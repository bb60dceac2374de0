#include "persistence/codec_common.h"

#include "base/count_of.h"
#include "game/state/item_registry.h"

// A point is stored as its row-major index in a square grid of this width. Part of the format.
static constexpr int STRIDE = 1024;
static_assert(LEVEL_MAX_SIDE <= STRIDE, "every cell must have a distinct index");

void codec_serialize_point(TaggedRecord *record, int tag, Point *point) {
    int cell_index = point->y * STRIDE + point->x;

    record_serialize_int(record, tag, &cell_index, 0, STRIDE * STRIDE - 1);
    if (record_is_reading(record))
        *point = (Point){cell_index % STRIDE, cell_index / STRIDE};
}

void codec_serialize_item(TaggedRecord *record, int tag, Game *game,
                          const ItemDefinition **definition) {
    const char *id = record_serialize_text(record, tag, *definition ? (*definition)->id : nullptr);
    if (record_is_reading(record) && record_check(record, *id != '\0'))
        *definition = item_registry_restore(game, id);
}

void codec_serialize_tiles(TaggedRecord *record, int tag, const Game *game, TileCode *tiles,
                           int tile_count) {
    const TileNumbering *numbering = &game->tile_numbering;
    if (record_is_reading(record)) {
        record_serialize_codes(record, tag, tiles, (size_t)tile_count);
        for (int i = 0; i < tile_count; i++)
            tiles[i] = numbering->codes[tiles[i]];
        return;
    }
    TileCode sector_numbers[SECTOR_CELLS];
    TileCode *numbers =
        tile_count <= SECTOR_CELLS ? sector_numbers : NEW_ARRAY(TileCode, tile_count);
    for (int i = 0; i < tile_count; i++)
        numbers[i] = numbering->numbers[tiles[i]];
    record_serialize_codes(record, tag, numbers, (size_t)tile_count);
    if (numbers != sector_numbers)
        free(numbers);
}

void codec_serialize_item_stack(TaggedRecord *record, Game *game, ItemStack *stack) {
    codec_serialize_item(record, 1, game, &stack->item);
    record_serialize_int(record, 2, &stack->count, 1, CODEC_MAX_TOTAL);
}

// A status that the world lacks is dropped, since it would have ended soon.
static void restore_status(const Game *game, Creature *creature, const char *id, int turns) {
    const StatusDefinition *status = catalog_find_status(&game->world->definitions, id);
    if (status && turns)
        creature_set_status_turns(creature, status, turns);
}

static void serialize_statuses(TaggedRecord *record, int tag, const Game *game,
                               Creature *creature) {
    bool is_reading = record_is_reading(record);
    for (int i = 0; record_enter(record, tag, !is_reading && i < creature->statuses.count); i++) {
        ActiveStatus active = is_reading ? (ActiveStatus){} : creature->statuses.items[i];
        record_serialize_int(record, 1, &active.turns_left, 0, CODEC_MAX_AMOUNT);
        const char *id =
            record_serialize_text(record, 2, is_reading ? nullptr : active.definition->id);
        if (is_reading)
            restore_status(game, creature, id, active.turns_left);
        record_leave(record);
    }
}

// Before statuses were records, each of these had a tag of its own.
static void read_numbered_statuses(TaggedRecord *record, int first_tag, const Game *game,
                                   Creature *creature) {
    static const char *const ids[] = {"poison", "bleed", "stun", "slow", "rage", "ward", "heat"};
    for (int i = 0; i < COUNT_OF(ids); i++) {
        int turns = 0;
        record_serialize_int(record, first_tag + i, &turns, 0, CODEC_MAX_AMOUNT);
        restore_status(game, creature, ids[i], turns);
    }
}

void codec_serialize_flags(TaggedRecord *record, int tag, FlagSet *flags) {
    bool is_reading = record_is_reading(record);
    for (int i = 0; record_enter(record, tag, !is_reading && i < flags->count); i++) {
        FlagValue flag = is_reading ? (FlagValue){} : flags->items[i];
        record_serialize_int(record, 1, &flag.value, 0, CODEC_MAX_TOTAL);
        record_serialize_bool(record, 2, &flag.is_persistent);
        const char *id = record_serialize_text(record, 3, flag.id);
        if (is_reading)
            flag_set_put(flags, id, flag.value, flag.is_persistent);
        record_leave(record);
    }
}

const MonsterDefinition *codec_serialize_monster_definition(TaggedRecord *record, int tag,
                                                            const World *world,
                                                            const MonsterDefinition *definition) {
    const char *id = record_serialize_text(record, tag, definition ? definition->id : nullptr);
    return record_is_reading(record) ? world_find_monster(world, id) : definition;
}

void codec_serialize_creature(TaggedRecord *record, int tag, const Game *game, Creature *creature) {
    if (!record_check(record, record_enter(record, tag, true)))
        return;
    record_serialize_int(record, 1, &creature->health, 1, CODEC_MAX_TOTAL);
    record_serialize_int(record, 2, &creature->health_hundredths, 0, CODEC_MAX_AMOUNT);
    record_serialize_u64(record, 3, &creature->rng.state);
    serialize_statuses(record, 4, game, creature);
    if (record_is_reading(record))
        read_numbered_statuses(record, 16, game, creature);
    record_leave(record);
}
