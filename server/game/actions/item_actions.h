// Handlers of the item commands. Each returns its cost in turns, or 0 if it was rejected.
#pragma once

#include "game/state/game_state.h"

int item_action_pick_up(Game *game, Hero *hero, const Command *command);
int item_action_use(Game *game, Hero *hero, const Command *command);
int item_action_unequip(Game *game, Hero *hero, const Command *command);
int item_action_drop(Game *game, Hero *hero, const Command *command);
int item_action_give(Game *game, Hero *hero, const Command *command);
int item_action_fire(Game *game, Hero *hero, const Command *command);
int item_action_toggle_light(Game *game, Hero *hero, const Command *command);
