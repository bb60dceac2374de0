#include "emulator.h"

#include "cmocka_include.h"
#include "text/utf8.h"

VTerm *emulator_new(int columns, int rows) {
    VTerm *terminal = vterm_new(rows, columns);
    vterm_set_utf8(terminal, 1);
    vterm_screen_enable_altscreen(vterm_obtain_screen(terminal), 1);
    vterm_screen_reset(vterm_obtain_screen(terminal), 1);
    return terminal;
}

void emulator_feed(VTerm *terminal, const Buffer *bytes) {
    vterm_input_write(terminal, bytes->bytes, bytes->length);
}

VTermScreenCell emulator_get_cell(VTerm *terminal, Point position) {
    VTermScreenCell cell = {};
    vterm_screen_get_cell(vterm_obtain_screen(terminal), (VTermPos){position.y, position.x}, &cell);
    if (!cell.chars[0]) {
        cell.chars[0] = ' ';
        cell.chars[1] = 0;
    }
    return cell;
}

Point emulator_get_cursor(VTerm *terminal) {
    VTermPos cursor;
    vterm_state_get_cursorpos(vterm_obtain_state(terminal), &cursor);
    return (Point){cursor.col, cursor.row};
}

static void dump_cell(Buffer *text, const VTermScreenCell *cell, bool with_attributes) {
    if (cell->chars[0] == UINT32_MAX) // the right half of a wide character
        return;
    for (int i = 0; i < VTERM_MAX_CHARS_PER_CELL && cell->chars[i]; i++)
        utf8_append_char(text, (int32_t)cell->chars[i]);
    if (with_attributes && (cell->chars[0] != ' ' || cell->attrs.reverse))
        buffer_format(text, "<%d %d %d>",
                      VTERM_COLOR_IS_INDEXED(&cell->fg) ? cell->fg.indexed.idx : -1,
                      cell->attrs.bold, cell->attrs.reverse);
    if (with_attributes && VTERM_COLOR_IS_INDEXED(&cell->bg))
        buffer_format(text, "<on %d>", cell->bg.indexed.idx);
}

static const char *dump_screen(VTerm *terminal, Buffer *text, bool with_attributes) {
    int rows = 0;
    int columns = 0;
    vterm_get_size(terminal, &rows, &columns);
    text->length = 0;
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            VTermScreenCell cell = emulator_get_cell(terminal, (Point){x, y});
            dump_cell(text, &cell, with_attributes);
        }
        buffer_append_byte(text, '\n');
    }
    return buffer_get_text(text);
}

const char *emulator_get_text(VTerm *terminal, Buffer *text) {
    return dump_screen(terminal, text, false);
}

void emulator_assert_equal(VTerm *a, VTerm *b) {
    Buffer a_dump = {};
    Buffer b_dump = {};
    assert_string_equal(dump_screen(a, &a_dump, true), dump_screen(b, &b_dump, true));
    assert_true(point_equal(emulator_get_cursor(a), emulator_get_cursor(b)));
    buffer_free(&a_dump);
    buffer_free(&b_dump);
}
