#include "game/api/commit_tracking.h"

#include "game/api/event_handler.h"

void game_on_batch_encoded(Game *game) {
    game_handle_event(game, &(GameEvent){.type = GAME_EVENT_BATCH_ENCODED});
}

void game_on_batch_committed(Game *game, int64_t batch_sequence) {
    game_handle_event(game,
                      &(GameEvent){GAME_EVENT_BATCH_COMMITTED, .batch_sequence = batch_sequence});
}
