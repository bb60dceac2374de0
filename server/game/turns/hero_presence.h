// Attaches players to heroes and detaches them, and moves heroes into and out of play.
#pragma once

#include "game/state/game_state.h"

// Replaces any previous listener, and puts `hero` in play unless it already is.
void presence_attach(Game *game, Hero *hero, const GameListener *listener, void *context);
// Detaches the listener without notifying it, and sets the hero's removal deadline: now, or after
// DISCONNECT_GRACE_MS if it is down or in a shared encounter.
void presence_disconnect(Game *game, Hero *hero);
// Calls GameListener.on_detached, and then presence_disconnect().
void presence_quit_hero(Game *game, Hero *hero);
// Removes `hero` from play, after killing it if it is down. It is freed once it is in a save batch.
void presence_remove_hero(Game *game, Hero *hero);
