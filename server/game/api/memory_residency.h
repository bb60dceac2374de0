// Which levels and heroes are in memory, for the modules that load them.
#pragma once

#include "definitions/level_key.h"
#include "game/api/game.h"

// The level that `hero` is on, or that must be in memory before it enters.
LevelKey game_get_hero_level_key(const Hero *hero);
// Whether the level `key` is stored but not in memory. A hero cannot enter until it is loaded.
bool game_is_level_unloaded(const Game *game, LevelKey key);
// Removes the oldest request to load a level, and sets `*key`. Returns false if there is none.
[[nodiscard]] bool game_pop_level_request(Game *game, LevelKey *key);
// Frees a hero that is not in play, without saving it.
void game_discard_hero(Game *game, Hero *hero);
