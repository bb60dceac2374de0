// Stores the frame that one terminal shows, and encodes the difference to the next frame as ANSI
// sequences. A zero-initialized ScreenDiff represents a terminal in its normal, scrolling mode.
#pragma once

#include "terminal/ansi_writer.h"

typedef struct {
    Cell *cells;                    // null if the terminal's contents are unknown
    ExtendedGlyph *extended_glyphs; // null while the frame has no extended glyph
    int columns, rows;
    CursorState cursor;
    bool is_on_alternate_screen;
} ScreenDiff;

// Appends the bytes that make the terminal show `screen`, entering the alternate screen if
// necessary. Appends nothing if the frame is unchanged.
void screen_diff_update(ScreenDiff *diff, const ScreenBuffer *screen, Palette palette, Buffer *out);
// Whether the next update will be incremental. Only then may the screen retain any cells.
bool screen_diff_is_incremental(const ScreenDiff *diff, int columns, int rows, Palette palette);
// Frees the stored frame, so that the next update redraws everything.
void screen_diff_invalidate(ScreenDiff *diff);
// Leaves the alternate screen, restores the terminal's modes and frees the stored frame.
void screen_diff_restore_terminal(ScreenDiff *diff, Buffer *out);
