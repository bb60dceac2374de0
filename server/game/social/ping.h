// A ping marks one cell on the maps of the party members on the sender's level.
#pragma once

#include "game/state/game_state.h"

// Handles COMMAND_PING. Replaces the hero's previous ping.
void ping_mark_cell(Game *game, Hero *hero, const Command *command);
// Whether `viewer` sees a ping of `sender` now.
bool ping_is_visible(const Game *game, const Hero *sender, const Hero *viewer);
bool ping_is_cell_marked(const Game *game, const Hero *viewer, Point cell);
