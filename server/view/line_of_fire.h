// Traces lines of fire. The rules and the aiming cursor share this code so that they agree.
#pragma once

#include "definitions/catalog.h"
#include "grid/fov.h"
#include "view/explored_map.h"

static constexpr int LINE_OF_FIRE_MAX_LENGTH = FOV_MAX_RADIUS;

// The cells that an aimed ability would cross, excluding the user's own.
typedef struct {
    Point cells[LINE_OF_FIRE_MAX_LENGTH];
    int length;
} LineOfFire;

// The origin of a shot and the source of its obstacles. The pointers are borrowed.
typedef struct {
    Point origin;
    const ExploredMap *explored_map; // a hero's, so that the result reveals nothing unexplored
    const TileDefinition *tiles;     // by TileCode
    const BitGrid *opaque_cells;     // used if `explored_map` is null
} LineOfFireQuery;

int line_of_fire_get_range(const Ability *ability);
bool line_of_fire_is_blocked_at(const LineOfFireQuery *query, Point cell);
// Returns whether `ability` can be aimed at `target`, and fills `line_of_fire` if so. The
// projectile may still stop early, at an obstacle that `query` does not know of.
[[nodiscard]] bool line_of_fire_trace(const LineOfFireQuery *query, const Ability *ability,
                                      Point target, LineOfFire *line_of_fire);
