#include "terminal/screen_diff.h"

#include <limits.h>

#include "base/int_math.h"
#include "terminal/ambiguous_width_span.h"

// Enables the alternate screen and bracketed paste, and disables autowrap. Attributes are reset
// first: the terminal restores them on leaving the alternate screen, and after a server restart it
// still has those of the last frame.
#define ENTER_FULL_SCREEN "\033[0m\033[?1049h\033[?7l\033[?2004h"
// Clearing is for terminals that have no alternate screen.
#define CLEAR_SCREEN "\033[H\033[2J"
#define LEAVE_FULL_SCREEN "\033[0m" CLEAR_SCREEN "\033[?2004l\033[?7h\033[?25h\033[?1049l"

// Cells compared at a time: one bit each in a uint64_t, with spare bits for shifting.
static constexpr int CHUNK_CELLS = 56;

static Cell *get_previous_row(const ScreenDiff *diff, int y) {
    return diff->cells + (ptrdiff_t)y * diff->columns;
}

// Returns a mask with a bit set for each cell that differs.
static uint64_t get_changed_mask(const Cell *a, const Cell *b, int count) {
    uint64_t bits = 0;
    for (int i = 0; i < count; i += CELL_VECTOR_LENGTH) {
        CellVector a_vector, b_vector;
        memcpy(&a_vector, a + i, sizeof a_vector);
        memcpy(&b_vector, b + i, sizeof b_vector);
        CellVector weights =
            (CellVector)(a_vector != b_vector) & (CellVector){1, 2, 4, 8, 16, 32, 64, 128};
        uint64_t bytes = (uint64_t)__builtin_convertvector(weights, CellByteVector);
        bits |= bytes * 0x0101010101010101 >> 56 << i; // sums the bytes
    }
    return bits & ((UINT64_C(1) << count) - 1);
}

static bool is_blank(const Cell *cells, int count) {
    return !cells[0] && memcmp(cells, cells + 1, (size_t)(count - 1) * sizeof(Cell)) == 0;
}

// Returns the length of the run that starts at `cells[0]`, which is in `changed_mask`, and sets
// `attributes` for it. A run of blanks leaves `attributes` unchanged if they are compatible.
static int measure_run(const Cell *cells, uint64_t changed_mask, TextAttributes *attributes) {
    const uint64_t gap_mask = (2 << ANSI_WRITER_MAX_GAP) - 1;
    bool has_glyph = cells[0];
    if (!cell_is_compatible(cells[0], *attributes))
        *attributes = cell_get_attributes(cells[0]);
    int length = 1;
    for (int i = 1; changed_mask >> i & gap_mask; i++) {
        bool is_changed = changed_mask >> i & 1;
        if (!has_glyph && cells[i] && cell_is_compatible(0, cell_get_attributes(cells[i])))
            *attributes = cell_get_attributes(cells[i]);
        has_glyph |= cells[i] != 0;
        if (!cell_is_compatible(cells[i], *attributes) ||
            (!is_changed && cell_get_symbol(cells[i]) >= 0x80))
            break;
        length = is_changed ? i + 1 : length;
    }
    return length;
}

static void queue_runs(AnsiWriter *writer, int x, int y, uint64_t changed_mask,
                       TextAttributes *attributes) {
    const Cell *row = screen_get_row(writer->screen, y);
    while (changed_mask) {
        x += __builtin_ctzll(changed_mask);
        changed_mask >>= __builtin_ctzll(changed_mask);
        int length = measure_run(row + x, changed_mask, attributes);
        ansi_writer_queue_run(writer, *attributes,
                              (CellRun){(int16_t)x, (int16_t)y, .length = (uint8_t)length});
        x += length;
        changed_mask >>= length;
    }
}

// Returns the index of the first cell of ambiguous width in either array, or `count`.
static int find_ambiguous_width(const Cell *a, const Cell *b, int count) {
    for (int i = 0; i < count; i += CELL_VECTOR_LENGTH) {
        CellVector a_vector, b_vector;
        memcpy(&a_vector, a + i, sizeof a_vector);
        memcpy(&b_vector, b + i, sizeof b_vector);
        CellVector ambiguous =
            (CellVector)(((a_vector & CELL_SYMBOL_MASK) >= SYMBOL_AMBIGUOUS_FIRST) |
                         ((b_vector & CELL_SYMBOL_MASK) >= SYMBOL_AMBIGUOUS_FIRST));
        uint64_t bytes = (uint64_t)__builtin_convertvector(ambiguous, CellByteVector);
        if (bytes)
            return min_int(i + __builtin_ctzll(bytes) / CHAR_BIT, count);
    }
    return count;
}

static void diff_columns(ScreenDiff *diff, AnsiWriter *writer, int y, int start, int end,
                         TextAttributes *attributes) {
    const Cell *row = screen_get_row(writer->screen, y);
    Cell *previous_row = get_previous_row(diff, y);
    size_t size = (size_t)(end - start) * sizeof(Cell);
    if (memcmp(row + start, previous_row + start, size) == 0)
        return;
    // From the first character of ambiguous width, a cell may be displaced from its column.
    int exact_end = start + find_ambiguous_width(row + start, previous_row + start, end - start);
    if (exact_end < end) {
        if (exact_end == diff->columns - 1 && exact_end > start)
            exact_end--; // the last column is drawn by insertion from the previous one
        ambiguous_span_redraw_changed(writer, previous_row, y, exact_end, end);
    }
    for (int x = start; x < exact_end; x += CHUNK_CELLS)
        queue_runs(writer, x, y,
                   get_changed_mask(row + x, previous_row + x, min_int(exact_end - x, CHUNK_CELLS)),
                   attributes);
    memcpy(previous_row + start, row + start, size);
}

// Terminals without back colour erase, such as GNU screen, clear to their own background, and the
// terminal type does not reliably tell which kind this is. So cleared rows are written with spaces.
static void mark_erased(ScreenDiff *diff, AnsiWriter *writer, int top) {
    if (diff->cursor.palette == PALETTE_NONE)
        return;
    Cell *corner = get_previous_row(diff, diff->rows) - 1;
    for (Cell *cell = get_previous_row(diff, top); cell < corner; cell++)
        *cell = SYMBOL_ERASED;
    // Writing in the bottom right corner scrolls a terminal that cannot turn wrapping off.
    ansi_writer_insert_corner_blank(writer);
}

// Counts the non-blank rows that would match if the scroll region moved up by `distance`.
static int count_matching_rows(const ScreenDiff *diff, const ScreenBuffer *screen, int distance) {
    int count = 0;
    for (int y = screen->scroll_top; y + distance < screen->rows; y++) {
        const Cell *row = screen_get_row(screen, y),
                   *previous_row = get_previous_row(diff, y + distance);
        count += row[0] == previous_row[0] && !is_blank(row, screen->columns) &&
                 memcmp(row, previous_row, (size_t)screen->columns * sizeof(Cell)) == 0;
    }
    return count;
}

static void shift_rows_up(void *rows, size_t row_size, int count, int distance) {
    size_t kept_size = (size_t)(count - distance) * row_size,
           removed_size = (size_t)distance * row_size;
    memmove(rows, (char *)rows + removed_size, kept_size);
    memset((char *)rows + kept_size, 0, removed_size);
}

static void scroll_to_best_match(ScreenDiff *diff, AnsiWriter *writer) {
    const ScreenBuffer *screen = writer->screen;
    int top = screen->scroll_top, count = screen->rows - top;
    int best_distance = 0, best_match_count = count_matching_rows(diff, screen, 0);
    for (int distance = 1; count - distance > best_match_count; distance++) {
        int match_count = count_matching_rows(diff, screen, distance);
        if (match_count > best_match_count) {
            best_match_count = match_count;
            best_distance = distance;
        }
    }
    if (!best_distance)
        return;
    size_t columns = (size_t)screen->columns;
    ansi_writer_delete_rows(writer, top, best_distance);
    shift_rows_up(get_previous_row(diff, top), columns * sizeof(Cell), count, best_distance);
    if (diff->extended_glyphs)
        shift_rows_up(diff->extended_glyphs + (size_t)top * columns,
                      columns * sizeof(ExtendedGlyph), count, best_distance);
    mark_erased(diff, writer, screen->rows - best_distance);
}

// Cells do not distinguish extended glyphs, so this invalidates each cell whose glyph has changed.
static void invalidate_changed_glyphs(ScreenDiff *diff, const ScreenBuffer *screen) {
    int count = screen->columns * screen->rows;
    if (!diff->extended_glyphs)
        diff->extended_glyphs = NEW_ARRAY(ExtendedGlyph, count);
    for (int i = 0; i < count; i++) {
        if (cell_get_symbol(screen->cells[i]) == SYMBOL_EXTENDED &&
            diff->extended_glyphs[i] != screen->extended_glyphs[i]) {
            diff->extended_glyphs[i] = screen->extended_glyphs[i];
            diff->cells[i] = SYMBOL_INVALID;
        }
    }
}

// Otherwise one broadcast with an extended glyph would permanently triple every player's frame
// memory.
static void free_unused_glyphs(ScreenDiff *diff) {
    for (int i = 0; i < diff->columns * diff->rows; i++)
        if (cell_get_symbol(diff->cells[i]) == SYMBOL_EXTENDED)
            return;
    free(diff->extended_glyphs);
    diff->extended_glyphs = nullptr;
}

static void reset_terminal(ScreenDiff *diff, const ScreenBuffer *screen, Palette palette,
                           Buffer *out) {
    if (!diff->is_on_alternate_screen)
        buffer_append_text(out, ENTER_FULL_SCREEN);
    attributes_append_reset(out, palette);
    buffer_append_text(out, CLEAR_SCREEN);
    screen_diff_invalidate(diff);
    *diff =
        (ScreenDiff){.cells = NEW_ARRAY(Cell, screen->columns * screen->rows + CELL_VECTOR_LENGTH),
                     .columns = screen->columns,
                     .rows = screen->rows,
                     .cursor.palette = palette,
                     .is_on_alternate_screen = true};
}

bool screen_diff_is_incremental(const ScreenDiff *diff, int columns, int rows, Palette palette) {
    return diff->cells && diff->columns == columns && diff->rows == rows &&
           diff->cursor.palette == palette;
}

void screen_diff_update(ScreenDiff *diff, const ScreenBuffer *screen, Palette palette,
                        Buffer *out) {
    AnsiWriter writer;
    ansi_writer_start(&writer, &diff->cursor, screen, out);
    if (screen_diff_is_incremental(diff, screen->columns, screen->rows, palette)) {
        scroll_to_best_match(diff, &writer);
    } else {
        reset_terminal(diff, screen, palette, out);
        mark_erased(diff, &writer, 0);
    }
    if (screen->has_extended_glyphs)
        invalidate_changed_glyphs(diff, screen);
    TextAttributes attributes = diff->cursor.attributes;
    for (int y = 0; y < screen->rows; y++) {
        DrawnColumns drawn = screen->drawn_columns[y];
        if (drawn.first_start < drawn.first_end)
            diff_columns(diff, &writer, y, drawn.first_start, drawn.first_end, &attributes);
        if (drawn.second_start < drawn.second_end)
            diff_columns(diff, &writer, y, drawn.second_start, drawn.second_end, &attributes);
    }
    ansi_writer_finish(&writer);
    if (diff->extended_glyphs && !screen->has_extended_glyphs)
        free_unused_glyphs(diff);
}

void screen_diff_invalidate(ScreenDiff *diff) {
    free(diff->cells);
    free(diff->extended_glyphs);
    diff->cells = nullptr;
    diff->extended_glyphs = nullptr;
}

void screen_diff_restore_terminal(ScreenDiff *diff, Buffer *out) {
    if (diff->is_on_alternate_screen)
        buffer_append_text(out, LEAVE_FULL_SCREEN);
    screen_diff_invalidate(diff);
    diff->is_on_alternate_screen = false;
}
