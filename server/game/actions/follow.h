// Moving as a party: following a companion, travelling to one, and exploring together. A follower
// spends turns only on steps, so in a fight its player still decides what it does.
#pragma once

#include "game/state/game_state.h"

// Handles COMMAND_FOLLOW and COMMAND_TRAVEL_TO_HERO.
void follow_start(Game *game, Hero *hero, const Command *command);
// Handles COMMAND_EXPLORE: follows the companion that is exploring, or else explores.
int follow_explore_together(Game *game, Hero *hero, const Command *command);
// Runs one step of AUTO_ACTION_FOLLOW. Returns its cost in turns, or 0 if it took none.
int follow_take_step(Game *game, Hero *hero);
// Call after `hero` acts. Sets the followers in its party in motion.
void follow_wake_party(Game *game, const Hero *hero);
