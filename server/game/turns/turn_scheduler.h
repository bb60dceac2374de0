// Decides when a hero acts: it paces actions, and times out idle and disconnected players.
#pragma once

#include "game/state/game_state.h"

// A hero without input for this long, or for its party's pace if longer, becomes away.
static constexpr Time AWAY_TIMEOUT_MS = 30'000;

// Runs the hero's due actions and timeouts, finishes the step, and sets the hero's timer.
void turn_run_hero(Game *game, Hero *hero);
// Does the step's deferred work: resolves rounds, interrupts heroes that see a new threat, notifies
// listeners of changed views, and frees dead monsters.
void turn_finish_step(Game *game);
