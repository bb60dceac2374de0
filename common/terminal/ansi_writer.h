// Encodes the changed runs of a screen as ANSI sequences, minimizing the byte count.
#pragma once

#include "terminal/screen_buffer.h"

// The position and attributes with which the terminal will draw the next character.
typedef struct {
    int x, y; // x is -1 if the position is unknown
    TextAttributes attributes;
    Palette palette;
} CursorState;

// A gap of up to this many cells is cheaper to rewrite than to skip with a cursor movement.
static constexpr int ANSI_WRITER_MAX_GAP = 3;
// Queued runs are flushed when there are this many.
static constexpr int ANSI_WRITER_MAX_RUNS = 255;

// Adjacent cells of one row that can be written with the same attributes. None has ambiguous width.
typedef struct {
    int16_t x, y;
    uint8_t length;
    uint8_t next_run; // 1 + the index of the next run with these attributes, or 0
} CellRun;

// A cursor movement is shorter than a colour change, so runs are queued and then written grouped by
// attributes.
typedef struct {
    CursorState *cursor;
    const ScreenBuffer *screen;
    Buffer *out;
    int run_count, group_count;
    // By attributes: 1 + the index of the last queued run, or 0.
    uint8_t last_runs[ATTR_COMBINATION_COUNT];
    struct {
        uint8_t attributes, first_run;
    } groups[ATTR_COMBINATION_COUNT];
    CellRun runs[ANSI_WRITER_MAX_RUNS];
} AnsiWriter;

void ansi_writer_start(AnsiWriter *writer, CursorState *cursor, const ScreenBuffer *screen,
                       Buffer *out);
void ansi_writer_queue_run(AnsiWriter *writer, TextAttributes attributes, CellRun run);
// Deletes `count` rows from `top`, which scrolls up those below. Call before queuing any run.
void ansi_writer_delete_rows(AnsiWriter *writer, int top, int count);

// These write immediately, before any queued runs.
void ansi_writer_write_cells(AnsiWriter *writer, int x, int y, int cell_count);
void ansi_writer_write_blanks(AnsiWriter *writer, int x, int y, int blank_count);
// These fill a cell in the last column without writing there: they write further left and insert
// blanks before it. The caller must then redraw the previous cell, or for the corner the row.
void ansi_writer_insert_last_cell(AnsiWriter *writer, int y);
void ansi_writer_insert_corner_blank(AnsiWriter *writer);

// Flushes the queued runs, and moves the cursor to the screen's cursor position.
void ansi_writer_finish(AnsiWriter *writer);
