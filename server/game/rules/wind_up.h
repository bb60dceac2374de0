// A monster's announced ability, whose cells are marked until it is used.
#pragma once

#include "game/state/game_state.h"

// Takes ownership of `area`.
void wind_up_begin(Game *game, Monster *monster, const MonsterAbility *ability, AbilityArea area);
// Ends the wind-up, and returns its area, which the caller frees.
[[nodiscard]] AbilityArea wind_up_end(Game *game, Monster *monster);
// Call when `monster` is moved, stunned or removed. Does nothing if it has no wind-up.
void wind_up_cancel(Game *game, Monster *monster);
