// The creatures and NPCs in a View.
#pragma once

#include "game/state/game_state.h"

// Lists those that `group` perceives. The view's visions must already be set.
void creature_view_fill(const Game *game, HeroGroup group, View *view);
// Returns ALERT_DOWN, ALERT_AWAY, ALERT_PAUSED or ALERT_NONE.
AlertState creature_view_get_presence(const Hero *hero);
