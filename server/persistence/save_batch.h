// Encodes the game's changes as a transaction for the database thread. Nothing here does I/O.
#pragma once

#include "db/transaction_builder.h"
#include "game/api/game.h"

// Every change between two points in time, as one transaction, so that a crash can neither
// duplicate nor lose a transferred item. A zeroed batch is empty. The transaction is idempotent.
typedef struct {
    Transaction transaction;
    VEC(int64_t) departed_hero_ids; // of the heroes not in memory whose record or mail it holds
    int64_t sequence;               // the game's batch sequence number at the latest encoding
} SaveBatch;

// Whether the game has changes that are not yet encoded.
bool save_batch_has_pending_changes(const Game *game);
// Whether those changes include mail for a recipient that is not in memory.
bool save_batch_has_pending_mail(const Game *game, int64_t recipient_id);
// The number of dirty heroes and sectors.
int save_batch_count_pending_records(const Game *game);
// Appends everything that is dirty. The game then clears its dirty sets and frees the heroes that
// are not in play, so the caller must keep the batch until it is committed. A batch may be appended
// to again: later rows replace earlier ones, and the batch is consistent as of the latest call.
void save_batch_encode_changes(Game *game, SaveBatch *batch);
bool save_batch_has_departed_hero(const SaveBatch *batch, int64_t hero_id);
// Empties the batch, but keeps its allocated capacity.
void save_batch_clear(SaveBatch *batch);
void save_batch_free(SaveBatch *batch);
