// The effect of a map scroll.
#pragma once

#include "game/state/game_state.h"

// Copies the apparent terrain of `level` into the unexplored cells of `explored_map`.
void map_reveal_level(const Level *level, ExploredMap *explored_map);
