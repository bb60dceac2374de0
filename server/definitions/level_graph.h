// Which levels a world has, and where their stairs lead. The graph does not depend on the seed.
#pragma once

#include "base/buffer.h"
#include "definitions/world.h"

static constexpr char MAIN_BRANCH_ID[] = "main";

// Where stairs lead.
typedef struct {
    LevelKey key;          // LEVEL_KEY_NONE if they lead nowhere
    const char *pair_name; // null if they lead along the branch, to plain stairs
} StairsTarget;

// Each returns null if `key` is not a level of that kind.
const LevelTemplate *level_graph_find_authored(const World *world, LevelKey key);
const Region *level_graph_find_region(const World *world, LevelKey key);
bool level_graph_has_level(const World *world, LevelKey key);

// `id` is DEPTH, BRANCH.DEPTH or the value of a level's id line, in any case. Returns
// LEVEL_KEY_NONE if `world` has no such level.
LevelKey level_graph_find_level(const World *world, const char *id);
// Appends DEPTH on the main branch, and otherwise BRANCH.DEPTH.
void level_graph_append_id(const World *world, LevelKey key, Buffer *out);

// In these, `depth_delta` is 1 for stairs down or -1 for stairs up.
StairsTarget level_graph_follow_plain_stairs(const World *world, LevelKey key, int depth_delta);
StairsTarget level_graph_follow_stairs(const World *world, const LevelTemplate *template,
                                       Point cell, int depth_delta);
// Returns the cell of `destination` that matches the stairs on `origin` with this `pair_name`.
Point level_graph_find_arrival(const LevelTemplate *destination, LevelKey origin,
                               const char *pair_name, int depth_delta);

// Returns the level after `origin` on a route to `goal` with the fewest changes of branch, or
// LEVEL_KEY_NONE if there is no route. The two must differ.
LevelKey level_graph_find_next_level(const World *world, LevelKey origin, LevelKey goal);
