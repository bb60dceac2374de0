// A trade between two heroes. Each can only add to its own side, so a change that arrives just
// before a confirmation never makes the trade worse for the hero that confirms.
#pragma once

#include "game/state/game_state.h"

// Handles COMMAND_TRADE. Clears both confirmations.
void trade_add_stack(Game *game, Hero *hero, const Command *command);
// Exchanges both sides in one step, if `partner` has already confirmed.
void trade_confirm(Game *game, Hero *hero, Hero *partner);
// Ends the hero's trade for both sides, if it has one.
void trade_cancel(Game *game, Hero *hero);
