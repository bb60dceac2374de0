// Tiles that act: locks, levers, containers, pressure plates and traps.
#pragma once

#include "game/state/game_state.h"

// Call after `creature` has walked or been forced into its cell. It may die or move on.
void terrain_enter_cell(Game *game, Creature *creature);
// These two act on an adjacent cell, and return the cost in turns, or 0 if nothing happened.
// Opens a door, with its key if it needs one.
int terrain_open_door(Game *game, Hero *hero, Point cell);
// For a tile that is neither walkable nor a door.
int terrain_bump_cell(Game *game, Hero *hero, Point cell);
bool terrain_can_open(const Hero *hero, const TileDefinition *tile);

// Finds the hidden traps next to `hero`.
void terrain_search_for_traps(Game *game, Hero *hero);
// Does nothing unless `cell` is a secret.
void terrain_reveal_secret(Game *game, Level *level, Point cell);
// Changes a tile until the level resets. A creature is moved out of a tile that is not walkable.
// Returns false, and changes nothing, for stairs, or if that tile would bury an item, a person or
// a hero that is not exposed; see exposure.h.
bool terrain_replace_tile(Game *game, Level *level, Point cell, TileCode code);
