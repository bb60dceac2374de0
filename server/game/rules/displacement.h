// Moves a creature by a force other than its own step.
#pragma once

#include "game/state/game_state.h"

// Moves `mover` into the adjacent cell of `hero`, which takes the mover's cell. If that is too far
// from where `hero` last acted, it goes back there instead, so that swaps cannot carry it off.
void displacement_swap(Game *game, Creature *mover, Hero *hero);
// Returns the cell to which displacement_swap() would move `hero`.
Point displacement_find_swap_cell(Game *game, const Creature *mover, const Hero *hero);
// Forces `creature` to the free `cell`, which interrupts what it was doing. Runs no tile effects.
void displacement_move(Game *game, Creature *creature, Point cell);
