// Moves heroes onto and off levels.
#pragma once

#include "game/state/game_state.h"

static constexpr Time TELEPORT_TIMEOUT_MS = 5000;

// Puts `hero` on the free cell nearest to `cell`. It first leaves its current level, if any.
void level_transfer_enter(Game *game, Hero *hero, Level *level, Point cell);
// Puts `hero` at the start cell of the first level.
void level_transfer_enter_start(Game *game, Hero *hero);
// Does nothing if `hero` is not in play.
void level_transfer_leave(Game *game, Hero *hero);
// As level_transfer_enter(), but first restocks `level` if `hero` has never been on it and is not
// far too weak for its depth.
void level_transfer_visit(Game *game, Hero *hero, Level *level, Point cell);

typedef enum { TELEPORT_DONE, TELEPORT_LOADING, TELEPORT_NO_LEVEL } TeleportStatus;

// Moves `hero`, which is in play, to the level `key`, as if it had arrived by stairs: to the first
// cell with `marker`, or to the level's start if `marker` is null or absent. `marker` must live as
// long as the world. level_graph_find_level() converts an id to a key.
//
// If the level is unloaded, the hero moves once it has loaded, unless that takes longer than
// TELEPORT_TIMEOUT_MS or the hero has left its level or is down by then.
TeleportStatus level_transfer_teleport(Game *game, Hero *hero, LevelKey key, const char *marker);
// Moves the heroes that wait for the level `key`, which has just loaded.
void level_transfer_complete_teleports(Game *game, LevelKey key);
