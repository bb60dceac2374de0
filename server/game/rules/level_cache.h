// The levels in memory. Authored levels always are. A generated level is created on first use;
// once stored, it is evicted unless a hero is on it or on a level whose stairs lead to it.
#pragma once

#include "game/state/game_state.h"

// Creates the world's authored levels. They precede the generated ones in the cache, so its first
// level is the one on which heroes start.
void level_cache_create_authored(Game *game);
// Returns null unless the level is in memory.
Level *level_cache_find(const Game *game, LevelKey key);
// Returns null if the world has no such level, or if that level is unloaded.
Level *level_cache_get_or_generate(Game *game, LevelKey key);
// Takes ownership of `level_template`.
Level *level_cache_add_generated(Game *game, LevelTemplate level_template);
// The level that `hero` is on, or was on when it left play.
LevelKey level_cache_get_hero_key(const Hero *hero);

// Whether the level is stored but not in memory.
bool level_cache_is_unloaded(const Game *game, LevelKey key);
// Requests that the level be loaded, if it is unloaded.
void level_cache_request(Game *game, LevelKey key);
// Requests the levels to which the stairs of `level` lead, so that they load before a hero takes
// those stairs.
void level_cache_request_adjacent(Game *game, const Level *level);
// Whether `level` has had no hero for IDLE_TIMEOUT_MS, and has no uncommitted change.
bool level_cache_is_idle(const Game *game, const Level *level);
// Frees the idle generated levels that no hero is near.
void level_cache_evict_idle(Game *game);
