// Delivers shouts to every hero online, in batches, so that no shout blocks the event loop.
#pragma once

#include "game/state/game_state.h"

// One batch is delivered per millisecond.
static constexpr int BROADCAST_BATCH_SIZE = 64;
// A shout beyond this is rejected with NOTE_SLOW_DOWN.
static constexpr int MAX_PENDING_BROADCASTS = 32;

// Handles COMMAND_SHOUT.
void broadcast_enqueue(Game *game, Hero *hero, const Command *command);
// Delivers the next batch of the oldest broadcast. One must be pending.
void broadcast_deliver_batch(Game *game);
