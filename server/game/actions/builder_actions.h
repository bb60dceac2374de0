// The commands with which a world's writer tests it. The caller decides who may send them.
#pragma once

#include "game/state/game_state.h"

// Returns the cost in turns, or 0 if nothing happened.
int builder_warp_to_level(Game *game, Hero *hero, const Command *command);
void builder_warp_to_marker(Game *game, Hero *hero, const Command *command);
void builder_spawn_definition(Game *game, Hero *hero, const Command *command);
