// Which stairs a follower takes towards a leader on another level.
#pragma once

#include "game/state/game_state.h"

// Whether the stairs that `hero->turn.follow` records are still on the route.
bool follow_route_has_recorded_stairs(const Game *game, const Hero *hero);
// Returns the depth_delta of the next stairs, or 0 if there is no leader or no route to its level.
int follow_route_get_direction(const Game *game, const Hero *hero);
// Whether the stairs at `cell`, whose tile has `depth_delta`, are the next on the route.
bool follow_route_includes_stairs(const Game *game, const Hero *hero, Point cell, int depth_delta);
