// Handlers of the skill commands.
#pragma once

#include "game/state/game_state.h"

// Costs no turn.
void skill_action_learn(Game *game, Hero *hero, const Command *command);
// Returns its cost in turns, or 0 if it was rejected.
int skill_action_use(Game *game, Hero *hero, const Command *command);
