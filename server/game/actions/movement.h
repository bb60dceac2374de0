// Steps and doors. Each function returns its cost in turns, or 0 if it was rejected.
#pragma once

#include "game/state/game_state.h"

// Acts on the adjacent `cell`. The first that applies: attacks a monster, talks to an NPC, reveals
// a secret door, opens a door, revives a companion, or moves there, swapping with any hero.
int movement_enter_cell(Game *game, Hero *hero, Point cell);

// Command handlers.
int movement_take_step(Game *game, Hero *hero, const Command *command);
int movement_close_door(Game *game, Hero *hero, const Command *command);
