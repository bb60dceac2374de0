// Changes the charges, fuel and enchantment of a hero's items. The item is replaced by another
// variant, in the hero's queued commands too.
#pragma once

#include "game/state/game_state.h"

// Returns the turns for which the equipped light still burns. It must be one that needs fuel.
int item_state_get_fuel(const Hero *hero);
// Burns one turn of fuel, if the hero has a lit light that needs any.
void item_state_burn_fuel(Game *game, Hero *hero);
// Uses up one charge of a carried `item`, or the item itself. Rejects the command and returns false
// if it has no charge, or if the inventory has no space to split its stack.
[[nodiscard]] bool item_state_consume_use(Game *game, Hero *hero, const ItemDefinition *item);

// Each of these returns the item that the matching change would affect, or null if none can gain
// from it. `pattern` restricts the choice, unless it is null.
const ItemDefinition *item_state_find_rechargeable(const Hero *hero, const ItemDefinition *pattern);
const ItemDefinition *item_state_find_refuelable(const Hero *hero, const ItemDefinition *pattern);
const ItemDefinition *item_state_find_enchantable(const Hero *hero, const ItemDefinition *pattern);
// Each adds `amount`, up to the item's maximum, and returns the item's new variant.
const ItemDefinition *item_state_recharge(Game *game, Hero *hero, const ItemDefinition *item,
                                          int amount);
const ItemDefinition *item_state_refuel(Game *game, Hero *hero, const ItemDefinition *item,
                                        int amount);
const ItemDefinition *item_state_enchant(Game *game, Hero *hero, const ItemDefinition *item,
                                         int amount);
