// A paused hero is in no encounter: it is not waited for, and neither attacks, heals nor is
// attacked.
#pragma once

#include "game/state/game_state.h"

// Does nothing if `hero` is already paused.
void pause_begin(Game *game, Hero *hero);
// Also marks `hero` as away.
void pause_set_away(Game *game, Hero *hero);
// Call on each input. Ends a pause, and restarts the away timeout.
void pause_record_input(Game *game, Hero *hero);
