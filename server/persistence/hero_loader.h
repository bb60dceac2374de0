// Obtains the newest state of a hero, with its level in memory. The loader is a state machine that
// does no I/O itself, so that a login can drive it asynchronously and a reload synchronously. Call
// it on the thread that has the game.
#pragma once

#include "db/database.h"
#include "persistence/save_batch.h"

typedef enum {
    HERO_LOAD_DONE,
    HERO_LOAD_NEEDS_QUERY,  // run the transaction, then advance again
    HERO_LOAD_NEEDS_COMMIT, // wait until the batches are committed, then advance again
    HERO_LOAD_FAILED,
} HeroLoadStatus;

typedef enum { HERO_QUERY_NONE, HERO_QUERY_HERO, HERO_QUERY_LEVEL } HeroQuery;

// Set the first five fields, which are borrowed, and zero the rest.
typedef struct {
    int64_t hero_id;
    GameRef game;
    Transaction *transaction;
    SaveBatch *open_batch;            // receives the writes that loading requires
    const SaveBatch *submitted_batch; // may be null

    HeroQuery pending_query; // whose results `transaction` holds
    LevelKey level_key;      // of HERO_QUERY_LEVEL
    Hero *hero; // after HERO_LOAD_DONE; the game owns it, and it may be in play already
} HeroLoader;

// After HERO_LOAD_FAILED, `error` has the cause.
[[nodiscard]] HeroLoadStatus hero_loader_advance(HeroLoader *loader, Buffer *error);
// Blocks on `db`. For a new game, all of whose heroes are committed. Returns null on failure.
[[nodiscard]] Hero *hero_loader_load_blocking(Database *db, Game *game, int64_t hero_id,
                                              SaveBatch *open_batch, Buffer *error);
