// How persistence reports the progress of saving, so that the game can free what is stored.
#pragma once

#include "game/api/game.h"

// Call once everything dirty, explored maps included, is encoded into a save batch. Clears the
// dirty sets, increments the batch sequence number, and frees the heroes that are not in play.
void game_on_batch_encoded(Game *game);
// Call once every batch up to `batch_sequence` is committed. Frees idle levels and instances.
void game_on_batch_committed(Game *game, int64_t batch_sequence);
