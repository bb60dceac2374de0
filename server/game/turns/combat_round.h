// Resolves the rounds of an encounter. A hero that is alone in one ends each round by acting.
#pragma once

#include "game/state/game_state.h"

// Resolves the round of the hero's encounter if each of its heroes has acted or is past its
// deadline. A hero that misses a stranger's timeout is paused before the monsters act, and one that
// lets its party's pace run out is paused afterwards.
void round_resolve_if_ready(Game *game, Hero *hero);
