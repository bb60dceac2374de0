// Fire, smoke and gas. Like an idle monster, a field acts only in the rounds of the nearest hero,
// so it stands still while nobody acts, and its cost does not depend on the size of the level.
#pragma once

#include "game/state/game_state.h"

// Puts a copy of `prototype` in each of `cells` that can hold one. With 0 turns, each copy rolls
// its own.
void field_create(Game *game, Level *level, const PointList *cells, FieldCell prototype);
// Ages and spreads the fields that are nearer to `hero` than to any other.
void field_run_round(Game *game, const Hero *hero);
// Call at the end of each turn of `creature`, which may die.
void field_affect_creature(Game *game, Creature *creature);
