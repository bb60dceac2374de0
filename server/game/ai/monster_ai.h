// Chooses and performs a monster's actions.
#pragma once

#include "game/state/game_state.h"

// Runs one round: as many actions as the monster's energy allows, then its status effects.
void monster_ai_take_turn(Game *game, Monster *monster);
