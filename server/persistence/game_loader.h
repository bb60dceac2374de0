// Queries stored rows and decodes them into a game. On failure, these append the cause to their
// Buffer. Loading may require writes that belong in the next commit; they are added to the given
// save batch.
#pragma once

#include "db/database.h"
#include "persistence/save_batch.h"

// These three block on disk I/O, so they are only for a game that is not yet running.

// Sets `*seed` to the stored seed. If there is none, or it is overridden, stores `*seed` instead.
bool game_loader_load_seed(Database *db, uint64_t *seed, bool should_override, Buffer *error);
// Restores the authored levels, the parties and the leaderboard of a new game. On failure, the game
// is unusable.
bool game_loader_load_world(Database *db, Game *game, SaveBatch *open_batch, Buffer *error);
// The step of the above that restores the authored levels.
bool game_loader_load_authored_levels(Database *db, Game *game, SaveBatch *open_batch,
                                      Buffer *error);

// The rest are pairs: one function adds queries to a transaction, and after it has run, the other
// submits its result rows to the game as a load event.

// Returns the index of the statement that it adds.
int game_loader_queue_leaderboard_query(Transaction *transaction);
void game_loader_decode_leaderboard(const Transaction *transaction, int statement, Game *game);

// The transaction must be empty.
void game_loader_queue_level_queries(Transaction *transaction, LevelKey key);
// Succeeds without effect if the level has been loaded since the query.
bool game_loader_decode_level(const Transaction *transaction, Game *game, LevelKey key,
                              SaveBatch *open_batch, Buffer *error);

// The transaction must be empty.
void game_loader_queue_hero_queries(Transaction *transaction, int64_t hero_id);
// Returns the hero, which is not yet in play, or null. Neither the game nor an uncommitted save
// batch may hold the hero, because the rows would then be stale.
Hero *game_loader_decode_hero(const Transaction *transaction, Game *game, SaveBatch *open_batch,
                              Buffer *error);
