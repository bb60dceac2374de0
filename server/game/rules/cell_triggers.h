// The effects of a hero entering a cell, whether by walking, stairs, a swap or a teleport.
#pragma once

#include "game/state/game_state.h"

// Picks up items automatically, and advances the quests that the cell counts for.
void cell_triggers_run(Game *game, Hero *hero);
