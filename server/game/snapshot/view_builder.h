// Builds a hero's View, the only path from the game's state to a screen. It writes only to `view`.
#pragma once

#include "game/state/game_state.h"

void view_build_for_player(const Game *game, const Hero *hero, View *view);
// Omits the position, state and vision of party members that allow no spectators.
void view_build_for_spectator(const Game *game, const Hero *hero, View *view);
