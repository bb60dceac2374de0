// The cell buffer in which a frame is drawn. One ScreenBuffer is reused for any number of
// terminals. A zero-initialized one is valid for screen_begin_frame().
#pragma once

#include "base/vec.h"
#include "terminal/cell.h"
#include "text/utf8.h"

// The content of a SYMBOL_EXTENDED cell: a code point, or the id of a GraphemeCluster, which has
// GLYPH_CLUSTER_FLAG set.
typedef uint32_t ExtendedGlyph;
static constexpr ExtendedGlyph GLYPH_CLUSTER_FLAG = 1 << 30;

typedef struct {
    ExtendedGlyph id;
    char text[(1 + UTF8_MAX_COMBINING_MARKS) * UTF8_MAX_CHAR_BYTES + 1];
} GraphemeCluster;

typedef struct {
    int x, y, width, height;
} ScreenRect;

// The columns of a row that this frame draws: two half-open ranges, either of which may be empty.
// The other columns are retained from the previous frame.
typedef struct {
    int16_t first_start, first_end, second_start, second_end;
} DrawnColumns;

typedef struct {
    int columns, rows;
    int cursor_x, cursor_y;
    bool is_ascii_only;             // transliterate all other characters
    Cell *cells;                    // padded, so that CELL_VECTOR_LENGTH more may be read
    ExtendedGlyph *extended_glyphs; // parallel to `cells`
    bool has_extended_glyphs;
    int capacity;
    // Rows from this one down may be those of the previous frame, scrolled up. None is retained.
    int scroll_top;
    DrawnColumns drawn_columns[TERMINAL_MAX_ROWS];
    VEC(GraphemeCluster) clusters; // of the current frame
} ScreenBuffer;

static inline Cell *screen_get_row(const ScreenBuffer *screen, int y) {
    return screen->cells + (ptrdiff_t)y * screen->columns;
}

// Clears `screen` and sets its size.
void screen_begin_frame(ScreenBuffer *screen, int columns, int rows, bool is_ascii_only);
void screen_free(ScreenBuffer *screen);

// Marks `rows` rows from `y`, from column `x` rightwards, as unchanged on the terminal. They need
// not be drawn, and are not compared. A retained range may adjoin a drawn one only where no
// character of ambiguous width can overflow from one into the other (see ambiguous_width_span.h).
void screen_retain_rows(ScreenBuffer *screen, int x, int y, int rows);
// Retains all of `area`, which must start at column 0, except `exception`.
void screen_retain_except(ScreenBuffer *screen, ScreenRect area, ScreenRect exception);

// These clip to the screen. Overwriting half of a wide character blanks its other half. `character`
// must have a symbol other than SYMBOL_EXTENDED.
void screen_fill_rect(ScreenBuffer *screen, ScreenRect rect, int32_t character,
                      TextAttributes attributes);
void screen_draw_char(ScreenBuffer *screen, int x, int y, int32_t character,
                      TextAttributes attributes);
// Draws `length` bytes and returns the column after them.
int screen_draw_bytes(ScreenBuffer *screen, int x, int y, const char *text, size_t length,
                      TextAttributes attributes);
// Draws `text`, truncated with an ellipsis at column `end`, and returns the column after it.
int screen_draw_text(ScreenBuffer *screen, int x, int y, int end, const char *text,
                     TextAttributes attributes);

// Appends the UTF-8 text of `cells`, which belong to the current frame.
void screen_append_cell_text(const ScreenBuffer *screen, const Cell *cells, int count, Buffer *out);
