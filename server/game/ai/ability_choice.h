// Chooses and uses a monster's abilities.
#pragma once

#include "game/state/game_state.h"

// Uses or announces the first ability that is usable on `target`, which must be visible. Returns
// the cost in turns, or 0 if there is none.
int ability_choice_use_best(Game *game, Monster *monster, Hero *target);
// Spends the monster's round on its wind-up, and uses the ability when that is over.
void ability_choice_advance_wind_up(Game *game, Monster *monster);
// Whether an ability other than melee could be aimed at `cell`, once it is ready.
bool ability_choice_is_in_range(const Monster *monster, Point cell);
void ability_choice_count_down(Monster *monster);
