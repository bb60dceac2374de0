// Read-only queries of inventories and ground items. Gold is an item that needs no inventory slot.
#pragma once

#include "definitions/item_variant.h"
#include "game/state/game_state.h"

// Also applies to gold. Any excess is rejected, or stays on the ground.
static constexpr int MAX_STACK_COUNT = 999'999'999;

static inline bool item_is_gold(const ItemDefinition *item) {
    return item->index == ITEM_GOLD;
}

static inline ItemStack item_make_gold_stack(const Game *game, int amount) {
    return (ItemStack){&game->world->definitions.items.items[ITEM_GOLD], amount};
}

// Returns the index of the stack of `item`, or the number of stacks if there is none.
int item_find_inventory_index(const Hero *hero, const ItemDefinition *item);
// Both exclude equipped items. The first counts all that item_matches() accepts for `pattern`.
int item_count_carried(const Hero *hero, const ItemDefinition *pattern);
int item_count_identical(const Hero *hero, const ItemDefinition *item);
// Returns a carried item that matches `pattern`, preferably an identical one, or null.
const ItemDefinition *item_find_carried(const Hero *hero, const ItemDefinition *pattern);
// Whether the equipped light needs fuel and has none.
bool item_is_light_empty(const Hero *hero);
bool item_fits_inventory(const Hero *hero, ItemStack stack);

// Returns null if `cell` has no item. The pointer is valid until the sector's items change.
const GroundItem *item_get_top_on_ground(const Level *level, Point cell);
// A spawned quest item exists for each hero until that hero no longer needs it.
bool item_exists_for_hero(const Game *game, const Hero *hero, const GroundItem *ground_item);
// Like item_get_top_on_ground(), but returns null if the item does not exist for `hero`.
const GroundItem *item_get_top_for_hero(const Game *game, const Hero *hero, Point cell);
