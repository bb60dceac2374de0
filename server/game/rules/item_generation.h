// Rolls the state of an item that is found, dropped by a monster or offered in a shop.
#pragma once

#include "game/state/game_state.h"

// A variant is returned as it is named. Only the keys that ask for a roll consume random numbers.
const ItemDefinition *item_roll_variant(Game *game, const ItemDefinition *item, int depth,
                                        Rng *rng);
