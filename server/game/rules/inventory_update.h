// Adds items and gold to a hero's inventory and removes them. state/item_query.h has the queries.
#pragma once

#include "game/state/game_state.h"

// Returns whether `stack` fits. If not, notifies the hero.
[[nodiscard]] bool inventory_check_capacity(Game *game, Hero *hero, ItemStack stack);
// If `stack` does not fit, drops it in the hero's cell.
void inventory_add_stack(Game *game, Hero *hero, ItemStack stack);
// The same, with a message. Ignores an empty stack.
void inventory_grant_stack(Game *game, Hero *hero, ItemStack stack);
// Removes identical items first, and then others that item_matches() accepts. The hero must have
// at least `stack.count` of them.
void inventory_remove_stack(Game *game, Hero *hero, ItemStack stack);

// Returns the message that suits `stack`, with the item's name as {what} and the count as {n}.
Message inventory_make_stack_message(MessageId singular_id, MessageId plural_id, MessageId gold_id,
                                     ItemStack stack);

bool inventory_is_equipped(const Hero *hero, const ItemDefinition *item);
// Rejects the command unless `item` is in the inventory, which can change while an action is
// queued.
bool inventory_check_carried(Game *game, Hero *hero, const ItemDefinition *item);
// Returns the stack that `command` drops, gives or trades, or an empty one if it is rejected.
ItemStack inventory_resolve_transfer(Game *game, Hero *hero, const Command *command);
