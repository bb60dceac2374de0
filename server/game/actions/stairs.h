// Taking stairs.
#pragma once

#include "definitions/level_graph.h"
#include "game/state/game_state.h"

// Finds stairs under `hero`, or under an adjacent hero, which therefore need not be displaced.
[[nodiscard]] bool stairs_find_usable(const Hero *hero, int depth_delta, Point *stairs);
// Where the stairs at `cell` lead. `depth_delta` is that of their tile.
StairsTarget stairs_get_target(const Game *game, const Level *level, Point cell, int depth_delta);
// Handles COMMAND_DESCEND and COMMAND_ASCEND. Returns the cost in turns, or 0 if it was rejected.
int stairs_take(Game *game, Hero *hero, const Command *command);
