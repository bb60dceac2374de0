// Adds items to the ground and removes them. state/item_query.h has the queries.
#pragma once

#include "game/state/game_state.h"

// Puts `ground_item` on top of its cell, merged with an equal stack if there is one. Neither
// notifies heroes nor marks the sector dirty.
void ground_item_insert(Level *level, GroundItem ground_item);
// The same, but does both. Ignores an empty stack.
void ground_item_drop(Game *game, Level *level, GroundItem ground_item);
// Removes and returns the sector's item at `index`. No hero may be on the level.
GroundItem ground_item_remove(Game *game, Sector *sector, int index);
