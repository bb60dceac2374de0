// Every party, whether or not a member is in play, indexed by id.
#pragma once

#include "game/state/game_state.h"

// Returns null if no party has `id`.
Party *party_registry_find(const Game *game, uint64_t id);
Party *party_registry_find_or_create(Game *game, uint64_t id);
// Returns the party whose roster has `hero_id`, or null. Takes linear time.
Party *party_registry_find_by_member(const Game *game, int64_t hero_id);
// Call after a change to a stored field. A party without members is freed once it is saved.
void party_registry_mark_dirty(Game *game, Party *party);
void party_registry_on_batch_encoded(Game *game);
void party_registry_free(Game *game);
