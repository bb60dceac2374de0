// Follows stairs through the level graph, and derives facts from the tables of regions.
#pragma once

#include "world_tools/progress_state.h"

// Fills `grids` and `levels`, none of which is entered.
void progress_levels_init(Progress *progress);
// Enters an authored level at `cell`. A generated one ignores `cell`.
void progress_levels_enter(Progress *progress, ProgressLevel *level, Point cell);
void progress_levels_take_stairs(Progress *progress, Origin origin, const TileDefinition *stairs);
// Applies `effect`, which teleports a hero from `origin` to another level.
void progress_levels_teleport(Progress *progress, const ProgressGrid *origin, const Effect *effect);
void progress_levels_explore_generated(Progress *progress, const ProgressLevel *level);
