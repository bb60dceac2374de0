// A minimal ANSI terminal emulator for the sequences that the server sends. It stores one byte per
// cell, and no attributes.
#pragma once

#include <stddef.h>

#include "grid/point.h"

static constexpr int EMULATOR_COLUMNS = 80;
static constexpr int EMULATOR_ROWS = 24;
// Replaces every non-ASCII character.
static constexpr char EMULATOR_NON_ASCII = 0x7f;

// Zero-initialize it, then call emulator_clear_screen().
typedef struct {
    char rows[EMULATOR_ROWS][EMULATOR_COLUMNS + 1]; // NUL-terminated
    Point cursor;
    unsigned changed_rows; // one bit per row; the owner clears them
    enum { EMULATOR_TEXT, EMULATOR_ESCAPE, EMULATOR_CSI } state;
    int parameters[2], parameter_index;
} TerminalEmulator;

void emulator_clear_screen(TerminalEmulator *emulator);
void emulator_process_output(TerminalEmulator *emulator, const char *bytes, size_t length);
// Returns a space if `cell` is outside the screen.
char emulator_get_cell(const TerminalEmulator *emulator, Point cell);
// Returns true if `text`, optionally followed by a space, ends at the cursor.
bool emulator_has_prompt(const TerminalEmulator *emulator, const char *text);
