// The payload of the events that apply stored rows to a game. For this module only.
#pragma once

#include "game/api/event_handler.h"
#include "persistence/save_batch.h"

// Every pointer is borrowed.
typedef struct {
    // Inputs, which a journal records.
    const Transaction *transaction; // holds the result rows
    int statement_index;            // for GAME_EVENT_LEADERBOARD_LOADED
    LevelKey level_key;             // for GAME_EVENT_LEVEL_LOADED

    // Outputs, which the leaderboard does not use.
    SaveBatch *open_batch; // receives the writes that loading requires
    Buffer *error;
} LoadPayload;

static inline GameEventResult load_event_submit(Game *game, GameEventType type,
                                                GameRowDecoder *decode,
                                                const LoadPayload *payload) {
    return game_handle_event(game, &(GameEvent){type, .load = {decode, payload}});
}
