#include "item_totals.h"

const char *const item_quantity_names[QUANTITY_COUNT] = {"count", "charges", "enchantment",
                                                         "affix count"};

void item_totals_add(ItemTotals *totals, const ItemDefinition *item, int count) {
    int64_t *values = totals->values[item->index], multiplier = count;
    values[QUANTITY_ITEMS] += count;
    values[QUANTITY_CHARGES] += item->charges.high ? multiplier * item_get_remaining(item) : 0;
    values[QUANTITY_ENCHANTMENT] += multiplier * item->state.enchantment;
    values[QUANTITY_AFFIXES] += item->state.affix_id ? count : 0;
}

void item_totals_add_hero(ItemTotals *totals, const Hero *hero, int sign) {
    const HeroRecord *record = &hero->record;
    totals->values[ITEM_GOLD][QUANTITY_ITEMS] += (int64_t)sign * record->gold;
    for (int i = 0; i < record->inventory_count; i++)
        item_totals_add(totals, record->inventory[i].item, sign * record->inventory[i].count);
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (record->equipped[slot])
            item_totals_add(totals, record->equipped[slot], sign);
}

void item_totals_add_sector(ItemTotals *totals, const Sector *sector, int sign) {
    VEC_EACH (ground_item, sector->ground_items)
        item_totals_add(totals, ground_item->stack.item, sign * ground_item->stack.count);
    VEC_EACH (monster, sector->monsters)
        VEC_EACH (stack, (*monster)->loot)
            item_totals_add(totals, stack->item, sign * stack->count);
}

static void add_level(ItemTotals *totals, const Level *level) {
    for (int i = 0; i < level->sector_count; i++)
        item_totals_add_sector(totals, &level->sectors[i], 1);
}

ItemTotals item_totals_count_game(const Game *game) {
    ItemTotals totals = {};
    VEC_EACH (hero, game->heroes.all) {
        item_totals_add_hero(&totals, *hero, 1);
        VEC_EACH (stack, (*hero)->record.class->starting_items)
            item_totals_add(&totals, stack->item, -stack->count);
    }
    VEC_EACH (level, game->level_cache.levels) {
        add_level(&totals, *level);
        VEC_EACH (instance, (*level)->instances)
            if (*instance)
                add_level(&totals, *instance);
    }
    return totals;
}
