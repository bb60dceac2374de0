// The cells of a level or a vault that a hero reaches, as doors open and tiles change.
#pragma once

#include "world_tools/progress_state.h"

// Makes `cell` reached, or nothing for NO_CELL. The first call adds the grid's sites.
void progress_grid_enter(Progress *progress, ProgressGrid *grid, Point cell);
// Enters the grid of a vault at each entrance that is open so far.
void progress_grid_enter_vault(Progress *progress, ProgressGrid *grid);
// Records that `cell` can become `tile`, besides whatever else it can be.
void progress_grid_add_tile(Progress *progress, Origin origin, const TileDefinition *tile);
// Whether `cell` has the tile `tile` at first, or can get it.
bool progress_grid_has_tile(const Progress *progress, const ProgressGrid *grid, Point cell,
                            const TileDefinition *tile);
void progress_grid_free(ProgressGrid *grid);

// Each is true for NO_CELL.
bool progress_grid_is_reached(Origin origin);
// Whether a hero can stand on the cell or next to it.
bool progress_grid_is_touched(Origin origin);
// Whether a hero might shoot at the cell, ignoring range and corners.
bool progress_grid_is_exposed(Origin origin);
