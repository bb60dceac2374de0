// The commands that edit a hero's ignore list. hero_is_ignoring() queries it.
#pragma once

#include "game/state/game_state.h"

void ignore_list_toggle(Game *game, Hero *hero, const Command *command);
void ignore_list_remove(Game *game, Hero *hero, const Command *command);
