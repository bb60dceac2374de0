// The conserved quantities of items. Fuel is not one, since it burns.
#pragma once

#include "game/state/game_state.h"

static constexpr int SIM_MAX_ITEM_TYPES = 400;

typedef enum {
    QUANTITY_ITEMS,
    QUANTITY_CHARGES,
    QUANTITY_ENCHANTMENT,
    QUANTITY_AFFIXES,
    QUANTITY_COUNT,
} ItemQuantity;

typedef struct {
    int64_t values[SIM_MAX_ITEM_TYPES][QUANTITY_COUNT]; // by the index of the base item
} ItemTotals;

extern const char *const item_quantity_names[QUANTITY_COUNT];

// A negative `count` subtracts.
void item_totals_add(ItemTotals *totals, const ItemDefinition *item, int count);
// In these two, `sign` is 1 to add or -1 to subtract.
void item_totals_add_hero(ItemTotals *totals, const Hero *hero, int sign);
// Includes what the sector's monsters have stolen.
void item_totals_add_sector(ItemTotals *totals, const Sector *sector, int sign);
// Counts every hero and level in memory, excluding heroes' starting items.
ItemTotals item_totals_count_game(const Game *game);
