// Instances of a crowded level. An instance has the layout of its base level, so explored maps
// apply to both, but has its own monsters and items. It is stored like any other level.
#pragma once

#include "game/state/game_state.h"

// No instance is opened unless more heroes than this are online.
static constexpr int INSTANCE_ONLINE_THRESHOLD = 64;
// Determines a level's capacity. A level with NPCs holds twice as many heroes.
static constexpr int INSTANCE_CELLS_PER_HERO = 80;
static constexpr int INSTANCE_MIN_CAPACITY = 8;

// Returns `base_level` or the instance of it that `hero` should enter, which may be a new one.
Level *instance_assign_hero(Game *game, Hero *hero, Level *base_level);
// Whether `level` admits a hero that returns to it or asks to join it. False if `level` is null.
bool instance_has_overflow_capacity(const Level *level);
// Moves `hero` to the instance of its level that `target` is on, unless it perceives a threat.
void instance_move_to_hero(Game *game, Hero *hero, const Hero *target);
// Returns instance `number`, or `base_level` for 0. Creates a missing one without monsters or
// items.
Level *instance_find_or_create(Game *game, Level *base_level, int number);
// Moves the items that heroes dropped in idle instances to their base levels. An idle instance
// whose respawns are all due is closed, and the items that monsters dropped there move too.
void instance_close_idle(Game *game);
