// The types that every layer and every user of the game shares. Game and Hero are opaque outside
// the game's inner layers.
#pragma once

#include "base/timer_heap.h"

typedef struct Game Game;
typedef struct Hero Hero;
// Points to the owner's Game pointer. A world reload replaces the game, so other modules hold this.
typedef Game *const *GameRef;

// Milliseconds. It must never decrease, and should continue across restarts, as Unix time does.
typedef int64_t Time;
static constexpr Time TIME_NEVER = TIMER_NEVER;
