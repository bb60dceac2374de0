// Maps each command type to its handler.
#pragma once

#include "game/state/game_state.h"

// Queues `command` if it is an action, and otherwise runs it immediately.
void dispatch_accept_command(Game *game, Hero *hero, const Command *command);
// Runs an action from the queue. Returns its cost in turns, or 0 if it was rejected or is free.
[[nodiscard]] int dispatch_run_action(Game *game, Hero *hero, const Command *command);
