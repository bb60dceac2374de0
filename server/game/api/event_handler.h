// The single entry point of the rules. Every other function that changes a running game constructs
// a GameEvent and passes it here.
#pragma once

#include "game/types/event.h"

// Notifies the observer, if there is one, and then applies `event`. Not reentrant.
GameEventResult game_handle_event(Game *game, const GameEvent *event);
// Replaces the observer. A zeroed `observer` removes it.
void game_set_event_observer(Game *game, GameEventObserver observer);
