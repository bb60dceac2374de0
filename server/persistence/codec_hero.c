#include "base/int_math.h"
#include "game/rules/skill_learning.h"
#include "game/state/item_query.h"
#include "game/state/item_registry.h"
#include "persistence/codec_common.h"

static void serialize_skills(TaggedRecord *record, int tag, Hero *hero) {
    const HeroClass *class = hero->record.class;
    if (!record_is_reading(record)) {
        for (int i = 0; i < class->skill_count; i++)
            if (hero->record.skill_mask >> i & 1)
                record_serialize_text(record, tag, class->skills[i].id);
        return;
    }
    for (const char *id; (id = record_serialize_next_text(record, tag, nullptr));)
        skill_restore_learnt(hero, id);
}

static void serialize_dormant_skills(TaggedRecord *record, int tag, Hero *hero) {
    if (!record_is_reading(record)) {
        VEC_EACH (id, hero->record.dormant_skills)
            record_serialize_text(record, tag, *id);
        return;
    }
    for (const char *id; (id = record_serialize_next_text(record, tag, nullptr));)
        skill_restore_dormant(hero, id);
}

// A world edit can make the items of two stacks identical. Returns false if `stack` does not fit.
static bool restore_stack(Hero *hero, ItemStack stack) {
    int index = item_find_inventory_index(hero, stack.item);
    if (index == INVENTORY_MAX_STACKS)
        return false;
    if (index == hero->record.inventory_count)
        hero->record.inventory[hero->record.inventory_count++] = (ItemStack){stack.item, 0};
    int *count = &hero->record.inventory[index].count;
    *count = min_int(*count + stack.count, MAX_STACK_COUNT);
    return true;
}

static void serialize_inventory(TaggedRecord *record, int tag, Game *game, Hero *hero) {
    bool is_reading = record_is_reading(record);
    if (is_reading)
        hero->record.inventory_count = 0;
    for (int i = 0;
         i < INVENTORY_MAX_STACKS && record_enter(record, tag, i < hero->record.inventory_count);
         i++) {
        ItemStack stack = is_reading ? (ItemStack){} : hero->record.inventory[i];
        codec_serialize_item_stack(record, game, &stack);
        record_leave(record);
        if (is_reading && stack.item)
            restore_stack(hero, stack);
    }
}

// If a world edit changed the slot of `item`, it moves to the inventory, unless that is full.
static void restore_equipped_item(Hero *hero, EquipmentSlot slot, const ItemDefinition *item) {
    bool is_wrong_slot = item && item->index != ITEM_UNKNOWN && item->slot != slot;
    bool is_moved = is_wrong_slot && restore_stack(hero, (ItemStack){item, 1});
    hero->record.equipped[slot] = is_moved ? nullptr : item;
}

static void serialize_equipment(TaggedRecord *record, int tag, Game *game, Hero *hero) {
    if (!record_check(record, record_enter(record, tag, true)))
        return;
    for (int slot = SLOT_NONE + 1; slot < SLOT_COUNT; slot++) {
        const char *id = record_serialize_text(
            record, slot, hero->record.equipped[slot] ? hero->record.equipped[slot]->id : nullptr);
        if (record_is_reading(record))
            restore_equipped_item(hero, (EquipmentSlot)slot,
                                  *id ? item_registry_restore(game, id) : nullptr);
    }
    record_leave(record);
}

static void serialize_ignored_names(TaggedRecord *record, int tag, Hero *hero) {
    for (int i = 0;
         i < MAX_IGNORED_NAMES && record_enter(record, tag, i < hero->record.ignored_names.count);
         i++) {
        if (record_is_reading(record))
            VEC_PUSH(hero->record.ignored_names, (IgnoredName){});
        record_serialize_chars(record, 1, hero->record.ignored_names.items[i].folded_name,
                               ACCOUNT_NAME_SIZE);
        record_leave(record);
    }
}

void codec_serialize_preferences(TaggedRecord *record, Preferences *preferences) {
    record_serialize_chars(record, 1, preferences->language, sizeof preferences->language);
    RECORD_SERIALIZE_ENUM(record, 2, &preferences->style, STYLE_SPOKEN);
    record_serialize_bool(record, 3, &preferences->is_ascii);
    record_serialize_bool(record, 4, &preferences->is_monochrome);
    record_serialize_bool(record, 5, &preferences->allows_spectators);
    RECORD_SERIALIZE_ENUM(record, 6, &preferences->keyboard_layout, KEYBOARD_BDS);
}

static void serialize_unread_messages(TaggedRecord *record, UnreadMessages *unread) {
    for (int i = 0; i < MAX_UNREAD_MAIL && record_enter(record, 1, i < unread->mail.count); i++) {
        if (record_is_reading(record))
            VEC_PUSH(unread->mail, (Mail){});
        Mail *mail = &unread->mail.items[i];
        record_serialize_chars(record, 1, mail->sender_name, sizeof mail->sender_name);
        const char *text = record_serialize_text(record, 2, mail->text);
        if (record_is_reading(record))
            mail->text = alloc_string(text);
        RECORD_SERIALIZE_ENUM(record, 3, &mail->type, MAIL_TYPE_COUNT - 1);
        record_serialize_int(record, 4, &mail->amount, 0, CODEC_MAX_TOTAL);
        bool is_unshown = mail->sent_time_ms == TIME_NEVER;
        record_serialize_bool(record, 5, &is_unshown);
        if (is_unshown)
            mail->sent_time_ms = TIME_NEVER;
        record_leave(record);
    }
    record_serialize_bool(record, 2, &unread->death.is_pending);
    record_serialize_int(record, 3, &unread->death.depth, 0, LEVEL_MAX_DEPTH);
    record_serialize_int(record, 4, &unread->death.lost_gold, 0, CODEC_MAX_TOTAL);
}

// The id, name and class never change, and are stored in their own columns.
void codec_serialize_hero(TaggedRecord *record, Game *game, Hero *hero, QuestReader *reader) {
    uint64_t hint_mask = hero->record.completed_hint_mask;
    codec_serialize_creature(record, 1, game, &hero->creature);
    codec_serialize_point(record, 2, &hero->creature.position);
    record_serialize_int(record, 3, &hero->record.depth, 0, LEVEL_MAX_DEPTH);
    record_serialize_u64(record, 4, &hero->record.layout_hash);
    record_serialize_int(record, 5, &hero->record.experience, 0, CODEC_MAX_TOTAL);
    record_serialize_int(record, 6, &hero->record.max_depth, 0, LEVEL_MAX_DEPTH);
    record_serialize_int(record, 7, &hero->record.gold, 0, CODEC_MAX_TOTAL);
    record_serialize_int(record, 8, &hero->record.mana, 0, CODEC_MAX_AMOUNT);
    record_serialize_int(record, 9, &hero->record.mana_hundredths, 0, CODEC_MAX_AMOUNT);
    serialize_skills(record, 10, hero);
    serialize_inventory(record, 11, game, hero);
    serialize_equipment(record, 12, game, hero);
    record_serialize_bool(record, 13, &hero->record.is_light_out);
    codec_serialize_quests(record, 14, game->world, hero, reader);
    record_serialize_u64(record, 15, &hint_mask);
    record_serialize_u64(record, 16, &hero->record.legacy_party_id);
    record_serialize_bool(record, 17, &hero->record.is_sharing_vision);
    record_serialize_int(record, 18, &hero->record.loot_share, 0, CODEC_MAX_TOTAL);
    serialize_ignored_names(record, 19, hero);
    RECORD_SERIALIZE_NESTED(record, 20, codec_serialize_preferences, &hero->record.preferences);
    record_serialize_int(record, 21, &hero->record.instance_number, 0, CODEC_MAX_AMOUNT);
    serialize_dormant_skills(record, 22, hero);
    record_serialize_u64(record, 23, &hero->record.party_id);
    record_serialize_int(record, 24, &hero->record.down_rounds_left, 0, CODEC_MAX_AMOUNT);
    codec_serialize_flags(record, 30, &hero->record.flags);
    record_serialize_int(record, 31, &hero->record.level_reset_count, 0, CODEC_MAX_TOTAL);
    record_serialize_int(record, 35, &hero->record.surplus_fuel, 0, CODEC_MAX_AMOUNT);
    record_serialize_int(record, 39, &hero->record.branch_number, 0, BRANCH_MAX_NUMBER);
    if (record_is_reading(record) || hero->record.unread.mail.count > 0 ||
        hero->record.unread.death.is_pending)
        RECORD_SERIALIZE_NESTED(record, 40, serialize_unread_messages, &hero->record.unread);
    hero->record.completed_hint_mask = (unsigned)hint_mask;
}

// Serializes the nested record that the caller entered, and leaves it. `item` is 1 plus the index
// of the item's definition.
static void serialize_explored_item(TaggedRecord *record, const World *world, int *offset,
                                    uint16_t *item) {
    const char *id = *item ? world->definitions.items.items[*item - 1].id : nullptr;
    record_serialize_int(record, 1, offset, 0, SECTOR_CELLS - 1);
    id = record_serialize_text(record, 2, id);
    record_leave(record);
    if (record_is_reading(record)) {
        const ItemDefinition *definition = world_find_item(world, id);
        *item = (uint16_t)(1 + (definition ? definition->index : ITEM_UNKNOWN));
    }
}

static void write_explored_sector(TaggedRecord *record, const Game *game, ExploredSector *sector) {
    codec_serialize_tiles(record, 1, game, sector->tiles, SECTOR_CELLS);
    for (int i = 0; record_enter(record, 2, i < sector->item_count); i++) {
        int offset = sector->items[i].offset;
        serialize_explored_item(record, game->world, &offset, &sector->items[i].item);
    }
}

static void read_explored_sector(TaggedRecord *record, const Game *game, ExploredMap *explored_map,
                                 int sector_index) {
    TileCode tiles[SECTOR_CELLS];
    uint16_t items[SECTOR_CELLS] = {};
    codec_serialize_tiles(record, 1, game, tiles, SECTOR_CELLS);
    while (record_enter(record, 2, false)) {
        int offset = 0;
        uint16_t item = 0;
        serialize_explored_item(record, game->world, &offset, &item);
        items[offset] = item;
    }

    ExploredItem explored_items[SECTOR_CELLS];
    int item_count = 0;
    for (int offset = 0; offset < SECTOR_CELLS; offset++)
        if (tiles[offset] && items[offset])
            explored_items[item_count++] = (ExploredItem){(uint16_t)offset, items[offset]};
    explored_map_add_packed_sector(explored_map, sector_index, tiles, explored_items, item_count);
}

void codec_serialize_explored_sector(TaggedRecord *record, Game *game, ExploredMap *explored_map,
                                     int sector_index) {
    if (record_is_reading(record))
        read_explored_sector(record, game, explored_map, sector_index);
    else
        write_explored_sector(record, game, explored_map->sectors[sector_index]);
}
