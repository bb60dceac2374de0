// A monster's single steps.
#pragma once

#include "game/state/game_state.h"

// Each returns its cost in turns, or 0 if no step is possible. A tile may kill or move `monster`.
int monster_step_randomly(Game *game, Monster *monster);
int monster_step_away(Game *game, Monster *monster, Point threat);
int monster_step_towards(Game *game, Monster *monster, Point goal);
// Steps from a hazard to the safe cell that is nearest to `target`, unless that is farther away.
int monster_step_out_of_hazard(Game *game, Monster *monster, Point target);

bool monster_shuns_light_at(const Monster *monster, Point cell);
