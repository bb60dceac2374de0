// The game operations that deleting an account needs.
#pragma once

#include "game/api/game.h"

// Removes `hero` from play immediately, even from an encounter. It must have no listener. The game
// frees it once it is in a save batch.
void game_evict_hero(Game *game, Hero *hero, Time now_ms);
// Removes the hero, which is no longer in memory, from its party.
void game_on_account_deleted(Game *game, int64_t account_id);
// To rebuild the leaderboard: clear it, load the stored one, and then add the heroes in memory.
void game_clear_leaderboard(Game *game);
void game_rank_loaded_heroes(Game *game);
