// Decides which heroes an attack or an effect may harm, so that no hero is harmed while it cannot
// respond, or by a stranger's action.
#pragma once

#include "game/state/game_state.h"

// During a hero's action, that hero and its companions are exposed. During a round, the heroes that
// have had their turn in it are. A hero that is not targetable never is.
bool exposure_includes_hero(const Game *game, const Hero *hero);
// Whether a creature in `cell` would be hit by a wind-up or harmed by a field.
bool exposure_is_cell_dangerous(const Level *level, Point cell);
