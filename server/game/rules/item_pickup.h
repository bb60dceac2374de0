// Picks items up from the ground, and distributes them within a party.
#pragma once

#include "game/state/game_state.h"

// Picks up the items in the hero's cell, and returns whether it took any. Unless `is_explicit`,
// items that heroes dropped stay on the ground, except gold.
bool item_pickup_collect(Game *game, Hero *hero, bool is_explicit);
