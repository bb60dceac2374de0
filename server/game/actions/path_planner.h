// Finds paths for auto-actions on the hero's explored map, so that a path reveals nothing hidden.
#pragma once

#include "game/state/game_state.h"

// For an unexplored cell, returns a tile that is neither walkable nor a door.
const TileDefinition *planner_get_explored_tile(const Hero *hero, Point cell);
// Returns the turns needed to enter `cell`, or 0 if it is blocked as far as the hero knows.
int planner_get_step_cost(const Hero *hero, Point cell);
// Whether `other` is fighting, talking or taking the stairs, so that no auto-action may displace
// it.
bool planner_is_hero_busy(const Hero *other);
// Whether `monster` can walk to `hero` in `max_steps`, as far as the hero knows.
bool planner_can_monster_reach(Game *game, const Hero *hero, const Creature *monster,
                               int max_steps);
// Whether `cell` is adjacent to an unexplored cell, or holds an item that the hero has not visited.
bool planner_is_explore_goal(const Hero *hero, Point cell);

// Replaces the path of the hero's auto-action. A long search runs in batches, for one hero at a
// time: call again while the result is PATH_IN_PROGRESS.
[[nodiscard]] PathStatus planner_find_path(Game *game, Hero *hero);
