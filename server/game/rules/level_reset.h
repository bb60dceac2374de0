// Resets a level's mechanisms for the next hero: its tiles, fields and flags go back to how they
// began, except those that the world marks as persistent.
#pragma once

#include "game/state/game_state.h"

// Equals the time in which a key respawns.
static constexpr Time LEVEL_RESET_DELAY_MS = 15 * 60'000;

// Call after a key, a trap or an effect has changed `level`.
void level_reset_record_change(Game *game, Level *level);
// Call before a hero arrives. The level resets if that is the hero's first visit and nobody else is
// there, or if LEVEL_RESET_DELAY_MS have passed since the last change and nobody would be shut in.
void level_reset_if_due(Game *game, Level *level, bool is_first_visit);
// Returns `cell`, or the level's start if `cell` has stairs that a reset has shut in.
Point level_reset_get_arrival_cell(Game *game, const Level *level, Point cell);
// Whether a reset has closed the way out of the cell on which `hero` logged out.
bool level_reset_has_shut_in(Game *game, const Level *level, const Hero *hero);
