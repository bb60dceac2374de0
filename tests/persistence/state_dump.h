// Dumps every stored field as text. It does not use the codec, so it can serve as the codec's
// oracle.
#pragma once

#include "base/buffer.h"
#include "game/state/game_state.h"

void state_dump_append_hero(const Game *game, const Hero *hero, Buffer *out);
void state_dump_append_levels(const Game *game, Buffer *out);
void state_dump_append_parties(const Game *game, Buffer *out);
// Fails the test at the first line that differs. Frees both buffers.
void state_dump_assert_equal(Buffer *expected, Buffer *actual);
