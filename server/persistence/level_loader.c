#include "persistence/level_loader.h"

#include "game/api/memory_residency.h"
#include "persistence/game_loader.h"

static constexpr uint64_t RETRY_DELAY_MS = 1000;

static void on_level_read(void *context) {
    LevelLoader *loader = context;
    CommitScheduler *scheduler = loader->commit_scheduler;
    Transaction *transaction = &loader->transaction;
    if (transaction->status != TRANSACTION_COMMITTED ||
        !game_loader_decode_level(transaction, *scheduler->game, loader->level_key,
                                  &scheduler->open_batch, &transaction->error)) {
        log_line(loader->log, LOG_ERROR, "cannot load the level at depth %d: %s",
                 level_key_get_depth(loader->level_key), buffer_get_text(&transaction->error));
        loader->retry_time_ms = uv_now(loader->loop) + RETRY_DELAY_MS;
    }
    transaction_free(transaction);
    loader->is_in_flight = false;
}

void level_loader_run(LevelLoader *loader) {
    if (loader->is_in_flight || uv_now(loader->loop) < loader->retry_time_ms ||
        !game_pop_level_request(*loader->commit_scheduler->game, &loader->level_key))
        return;
    loader->is_in_flight = true;
    game_loader_queue_level_queries(&loader->transaction, loader->level_key);
    db_worker_submit_transaction(loader->commit_scheduler->worker, &loader->transaction,
                                 on_level_read, loader);
}
