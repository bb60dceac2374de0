#include "terminal/ambiguous_width_span.h"

static bool is_box_drawing(Cell cell) {
    return cell_get_symbol(cell) >= SYMBOL_BOX_FIRST && cell_get_symbol(cell) < SYMBOL_BOX_END;
}

// A corner or a vertical line starts a span, so that it stays aligned with those of other rows.
static bool starts_span(Cell previous_glyph, Cell cell) {
    bool continues_line =
        cell_get_symbol(cell) == SYMBOL_BOX_FIRST && is_box_drawing(previous_glyph);
    return cell_get_attributes(cell) != cell_get_attributes(previous_glyph) ||
           (!continues_line && (is_box_drawing(cell) || is_box_drawing(previous_glyph)));
}

typedef struct {
    int start, end;
    int last_glyph_x; // `start` if the span is blank
    bool has_extended_glyph;
} TextSpan;

static TextSpan find_span(const Cell *row, int start, int row_end) {
    TextSpan span = {.start = start, .end = start, .last_glyph_x = start};
    for (; span.end < row_end; span.end++) {
        Cell cell = row[span.end];
        if (!cell || cell == SYMBOL_RIGHT_HALF)
            continue;
        if (span.end > start && starts_span(row[span.last_glyph_x], cell))
            break;
        span.last_glyph_x = span.end;
        span.has_extended_glyph |= cell_get_symbol(cell) == SYMBOL_EXTENDED;
    }
    return span;
}

// An unchanged tail of a box-drawing line is not redrawn, since it looks the same when displaced.
static int find_redraw_end(const Cell *row, const Cell *previous_row, TextSpan span) {
    int redraw_end = span.end;
    for (int x = span.end - 1; x >= span.start && row[x] == previous_row[x]; x--)
        if (is_box_drawing(row[x]))
            redraw_end = x;
    return redraw_end;
}

// Returns how many of the cells fit in `column_count` columns at their widest, and at least one.
static int count_fitting_cells(const Cell *cells, int cell_count, int column_count) {
    int width = 0;
    for (int i = 0; i < cell_count; i++) {
        if (cells[i] != SYMBOL_RIGHT_HALF)
            width += cell_has_ambiguous_width(cells[i]) ? 2 : 1;
        if (width > column_count && i > 0)
            return i;
    }
    return cell_count;
}

// Draws columns [start, end) in pieces that cannot overflow column `limit`. The first piece is
// written last: if it is drawn wide, it covers the others.
static void draw_pieces(AnsiWriter *writer, int y, int start, int end, int limit) {
    if (start == end)
        return;
    const Cell *cells = screen_get_row(writer->screen, y) + start;
    int cell_count = count_fitting_cells(cells, end - start, limit - start);
    draw_pieces(writer, y, start + cell_count, end, limit);
    ansi_writer_write_cells(writer, start, y, cell_count);
}

// Whether the cell has one column here, and may have two on the terminal.
static bool may_overflow(Cell cell) {
    return cell_has_ambiguous_width(cell) && cell != SYMBOL_RIGHT_HALF;
}

void ambiguous_span_redraw_changed(AnsiWriter *writer, Cell *previous_row, int y, int start,
                                   int end) {
    const Cell *row = screen_get_row(writer->screen, y);
    int last_x = writer->screen->columns - 1;
    // Some terminals wrap a wide character that is written in the last column, even with wrapping
    // off.
    if (end > last_x && start < last_x && may_overflow(row[last_x])) {
        end = last_x;
        if (previous_row[last_x] != row[last_x]) {
            ansi_writer_insert_last_cell(writer, y);
            previous_row[last_x - 1] = SYMBOL_INVALID;
        }
    }
    for (TextSpan span = {.end = start, .last_glyph_x = start}; span.end < end;) {
        // The glyphs on either side decide where a span starts and ends, so they are compared too.
        int first_compared_x = span.last_glyph_x;
        span = find_span(row, span.end, end);
        size_t compared_count = (size_t)(span.end + (span.end < end) - first_compared_x);
        if (memcmp(row + first_compared_x, previous_row + first_compared_x,
                   compared_count * sizeof(Cell)) == 0)
            continue;
        int redraw_end = find_redraw_end(row, previous_row, span);
        // An extended glyph may also be drawn narrower than expected, and leave columns unwritten.
        if (span.has_extended_glyph)
            ansi_writer_write_blanks(writer, span.start, y, redraw_end - span.start);
        draw_pieces(writer, y, span.start, redraw_end, span.end);
        if (redraw_end == span.end && span.end < end && may_overflow(row[span.end - 1]))
            previous_row[span.end] = SYMBOL_INVALID;
    }
}
