#include "terminal/ansi_writer.h"

#include "base/int_math.h"

static constexpr size_t MAX_MOVE_BYTES = 16;

void ansi_writer_start(AnsiWriter *writer, CursorState *cursor, const ScreenBuffer *screen,
                       Buffer *out) {
    writer->cursor = cursor;
    writer->screen = screen;
    writer->out = out;
    writer->run_count = writer->group_count = 0;
    memset(writer->last_runs, 0, sizeof writer->last_runs);
}

static int count_digits(int number) {
    return 1 + (number >= 10) + (number >= 100);
}

static int count_relative_move_bytes(int distance) {
    distance = abs(distance);
    return (distance > 0) * 3 + (distance > 1) * count_digits(distance);
}

static char *write_csi(char *out, int count, char final_byte) {
    *out++ = '\033';
    *out++ = '[';
    if (count > 1)
        out = attributes_write_parameter(out, count);
    *out++ = final_byte;
    return out;
}

// Writes the shortest cursor movement, and returns its end. CR and LF are never used, since a
// terminal driver or telnet client may translate them.
static char *write_cursor_move(char *out, const CursorState *from, int x, int y) {
    int dx = x - from->x;
    int dy = y - from->y;
    bool uses_backspaces = dx <= 0 && dx >= -ANSI_WRITER_MAX_GAP;
    int relative_length =
        count_relative_move_bytes(dy) + (uses_backspaces ? -dx : count_relative_move_bytes(dx));
    int absolute_length = 3 + count_digits(y + 1) + (x ? 1 + count_digits(x + 1) : 0);
    if (from->x >= 0 && relative_length < absolute_length) {
        if (dy)
            out = write_csi(out, abs(dy), dy > 0 ? 'B' : 'A');
        if (uses_backspaces)
            return (char *)memset(out, '\b', ANSI_WRITER_MAX_GAP) - dx;
        return write_csi(out, abs(dx), dx > 0 ? 'C' : 'D');
    }
    *out++ = '\033';
    *out++ = '[';
    out = attributes_write_parameter(out, y + 1);
    if (x) {
        *out++ = ';';
        out = attributes_write_parameter(out, x + 1);
    }
    *out++ = 'H';
    return out;
}

static void move_cursor(const AnsiWriter *writer, int x, int y) {
    buffer_set_end(writer->out, write_cursor_move(buffer_reserve(writer->out, MAX_MOVE_BYTES),
                                                  writer->cursor, x, y));
    writer->cursor->x = x;
    writer->cursor->y = y;
}

static void set_attributes(const AnsiWriter *writer, TextAttributes attributes) {
    attributes_append_change(writer->out, writer->cursor->palette, BACKGROUND_DARK,
                             writer->cursor->attributes, attributes);
    writer->cursor->attributes = attributes;
}

static void set_compatible_attributes(const AnsiWriter *writer, Cell cell) {
    if (!cell_is_compatible(cell, writer->cursor->attributes))
        set_attributes(writer, cell_get_attributes(cell));
}

static void append_csi(const AnsiWriter *writer, int count, char final_byte) {
    buffer_set_end(writer->out,
                   write_csi(buffer_reserve(writer->out, MAX_MOVE_BYTES), count, final_byte));
}

// Terminals differ on where the cursor is after a write in the last column.
static void advance_cursor(const AnsiWriter *writer, int column_count) {
    int x = writer->cursor->x + column_count;
    writer->cursor->x = x < writer->screen->columns ? x : -1;
}

static void write_run(const AnsiWriter *writer, CellRun run) {
    move_cursor(writer, run.x, run.y);
    const Cell *cells = screen_get_row(writer->screen, run.y) + run.x;
    screen_append_cell_text(writer->screen, cells, run.length, writer->out);
    advance_cursor(writer, run.length);
}

static void flush_runs(AnsiWriter *writer) {
    for (int i = 0; i < writer->group_count; i++) {
        set_attributes(writer, writer->groups[i].attributes);
        for (int next = writer->groups[i].first_run; next; next = writer->runs[next - 1].next_run)
            write_run(writer, writer->runs[next - 1]);
        writer->last_runs[writer->groups[i].attributes] = 0;
    }
    writer->run_count = writer->group_count = 0;
}

void ansi_writer_queue_run(AnsiWriter *writer, TextAttributes attributes, CellRun run) {
    if (writer->run_count == ANSI_WRITER_MAX_RUNS)
        flush_runs(writer);
    writer->runs[writer->run_count++] = run;
    uint8_t run_number = (uint8_t)writer->run_count;
    if (writer->last_runs[attributes]) {
        writer->runs[writer->last_runs[attributes] - 1].next_run = run_number;
    } else {
        writer->groups[writer->group_count].attributes = (uint8_t)attributes;
        writer->groups[writer->group_count++].first_run = run_number;
    }
    writer->last_runs[attributes] = run_number;
}

void ansi_writer_delete_rows(AnsiWriter *writer, int top, int count) {
    set_compatible_attributes(writer, 0);
    move_cursor(writer, 0, top);
    append_csi(writer, count, 'M');
}

// Writes `cells` at the cursor position.
static void write_cells(const AnsiWriter *writer, const Cell *cells, int cell_count) {
    bool is_width_known = true;
    for (int start = 0, end = 0; start < cell_count; start = end) {
        set_compatible_attributes(writer, cells[start]);
        for (; end < cell_count && (cell_is_compatible(cells[end], writer->cursor->attributes) ||
                                    cells[end] == SYMBOL_RIGHT_HALF);
             end++)
            is_width_known &= !cell_has_ambiguous_width(cells[end]);
        screen_append_cell_text(writer->screen, cells + start, end - start, writer->out);
    }
    if (is_width_known)
        advance_cursor(writer, cell_count);
    else
        writer->cursor->x = -1;
}

void ansi_writer_write_cells(AnsiWriter *writer, int x, int y, int cell_count) {
    move_cursor(writer, x, y);
    write_cells(writer, screen_get_row(writer->screen, y) + x, cell_count);
}

void ansi_writer_write_blanks(AnsiWriter *writer, int x, int y, int blank_count) {
    static const Cell blanks[TERMINAL_MAX_COLUMNS] = {};
    move_cursor(writer, x, y);
    write_cells(writer, blanks, blank_count);
}

static void insert_before_cell(const AnsiWriter *writer, const Cell *cell, int x, int y) {
    move_cursor(writer, x, y);
    write_cells(writer, cell, 1);
    move_cursor(writer, x, y);
    append_csi(writer, writer->screen->columns - 1 - x, '@');
}

void ansi_writer_insert_last_cell(AnsiWriter *writer, int y) {
    int last_x = writer->screen->columns - 1;
    insert_before_cell(writer, screen_get_row(writer->screen, y) + last_x, last_x - 1, y);
}

void ansi_writer_insert_corner_blank(AnsiWriter *writer) {
    insert_before_cell(writer, &(Cell){}, 0, writer->screen->rows - 1);
}

void ansi_writer_finish(AnsiWriter *writer) {
    const ScreenBuffer *screen = writer->screen;
    flush_runs(writer);
    move_cursor(writer, clamp_int(screen->cursor_x, 0, screen->columns - 1),
                clamp_int(screen->cursor_y, 0, screen->rows - 1));
}
