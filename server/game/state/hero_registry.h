// Indexes the heroes in memory by id, and those online by folded name.
#pragma once

#include "game/state/game_state.h"

// Takes ownership of `hero`, whose id must be unique and must not change.
void hero_registry_add(Game *game, Hero *hero);
// Frees `hero`, which must not be in play, and drops its unsaved changes.
void hero_registry_discard(Game *game, Hero *hero);
// Returns null if no hero in memory has `id`.
Hero *hero_registry_find(const Game *game, int64_t id);

void hero_registry_add_online(Game *game, Hero *hero);
void hero_registry_remove_online(Game *game, Hero *hero);
// Returns null if `folded_name` is null or no hero online has it.
Hero *hero_registry_find_online(const Game *game, const char *folded_name);

// Also frees the heroes.
void hero_registry_free(Game *game);
