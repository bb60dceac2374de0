// Finds problems that do not prevent a world from loading but would block its players: unreachable
// levels, stairs, NPCs, markers and quest items, quests that cannot be started or finished, and
// keys that have no effect.
#pragma once

#include "base/buffer.h"
#include "definitions/world.h"

// Appends a "file:line: message" line to `problems` for each problem, and returns their count.
// `world` must come from world_loader.h, which records source locations.
[[nodiscard]] int reachability_check_world(const World *world, Buffer *problems);
