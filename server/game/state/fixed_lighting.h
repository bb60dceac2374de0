// Keeps Level.lit_cells current: the cells that tiles and glowing fields light. Doorways block this
// light whether open or closed, so doors never change it.
#pragma once

#include "game/state/level.h"

// Call once the level has its tiles.
void lighting_init(Level *level);
void lighting_on_tile_changed(Level *level, Point cell, const TileDefinition *old_tile);
// Call after glowing fields within `changed` have appeared or ended.
void lighting_update(Level *level, Bounds changed);
// Whether replacing one tile with the other can change the lighting.
bool lighting_differs(const TileDefinition *one, const TileDefinition *other);
