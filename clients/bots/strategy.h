// Interprets a bot's screen: chooses the next key, and tells the response to that key from frames
// that other players caused. Requires the English screen at 80 by 24.
#pragma once

#include "grid/rng.h"
#include "terminal_emulator.h"

typedef struct {
    Rng rng;
    Direction heading;
    // Recorded when the last key was chosen.
    Point position, target;
    uint64_t wall_hash;
    char target_glyph;
    bool is_near_monster;
} Strategy;

// After a complete map frame, the cursor is on the hero.
bool strategy_is_cursor_on_hero(const TerminalEmulator *emulator);
bool strategy_is_round_waiting(const TerminalEmulator *emulator);
// Returns a key that attacks an adjacent monster, moves, or closes a dialogue that a step opened.
char strategy_choose_key(Strategy *strategy, TerminalEmulator *emulator);
bool strategy_detect_response(const Strategy *strategy, const TerminalEmulator *emulator);
