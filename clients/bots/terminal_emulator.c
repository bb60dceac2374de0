#include "terminal_emulator.h"

#include <string.h>

#include "base/int_math.h"

static constexpr int ESCAPE = 0x1b;
static constexpr int MAX_CSI_PARAMETER = 9999;

static void set_cell(TerminalEmulator *emulator, Point cell, char character) {
    if (emulator->rows[cell.y][cell.x] != character)
        emulator->changed_rows |= 1U << cell.y;
    emulator->rows[cell.y][cell.x] = character;
}

static void erase_to_end_of_row(TerminalEmulator *emulator, Point cell) {
    for (; cell.x < EMULATOR_COLUMNS; cell.x++)
        set_cell(emulator, cell, ' ');
}

void emulator_clear_screen(TerminalEmulator *emulator) {
    for (int y = 0; y < EMULATOR_ROWS; y++)
        erase_to_end_of_row(emulator, (Point){0, y});
}

static void move_cursor(TerminalEmulator *emulator, int x, int y) {
    emulator->cursor =
        (Point){clamp_int(x, 0, EMULATOR_COLUMNS - 1), clamp_int(y, 0, EMULATOR_ROWS - 1)};
}

static void delete_rows(TerminalEmulator *emulator, int top, int count) {
    for (int y = top; y < EMULATOR_ROWS; y++) {
        if (y + count < EMULATOR_ROWS)
            memcpy(emulator->rows[y], emulator->rows[y + count], sizeof emulator->rows[y]);
        else
            erase_to_end_of_row(emulator, (Point){0, y});
        emulator->changed_rows |= 1U << y;
    }
}

static void insert_blanks(TerminalEmulator *emulator, Point position, int count) {
    for (Point cell = {EMULATOR_COLUMNS - 1, position.y}; cell.x >= position.x; cell.x--)
        set_cell(emulator, cell,
                 cell.x - count < position.x ? ' ' : emulator->rows[position.y][cell.x - count]);
}

static void execute_line_feed(TerminalEmulator *emulator) {
    if (emulator->cursor.y < EMULATOR_ROWS - 1)
        emulator->cursor.y++;
    else
        delete_rows(emulator, 0, 1);
}

static void execute_csi(TerminalEmulator *emulator, int command) {
    Point position = emulator->cursor;
    int count = max_int(emulator->parameters[0], 1);
    if (command >= 'A' && command <= 'D')
        move_cursor(emulator, position.x + count * ((command == 'C') - (command == 'D')),
                    position.y + count * ((command == 'B') - (command == 'A')));
    else if (command == 'H')
        move_cursor(emulator, emulator->parameters[1] - 1, count - 1);
    else if (command == '@')
        insert_blanks(emulator, position, count);
    else if (command == 'M')
        delete_rows(emulator, position.y, count);
    else if (command == 'J')
        emulator_clear_screen(emulator);
}

static void parse_csi_byte(TerminalEmulator *emulator, int byte) {
    int *parameter = &emulator->parameters[emulator->parameter_index];
    if (byte >= '0' && byte <= '9') {
        *parameter = min_int(*parameter * 10 + byte - '0', MAX_CSI_PARAMETER);
    } else if (byte == ';') {
        emulator->parameter_index = 1;
    } else if (byte >= '@') {
        execute_csi(emulator, byte);
        emulator->state = EMULATOR_TEXT;
    }
}

static void parse_text_byte(TerminalEmulator *emulator, int byte) {
    Point position = emulator->cursor;
    bool is_utf8_continuation = (byte & 0xc0) == 0x80;
    if (byte == ESCAPE) {
        emulator->state = EMULATOR_ESCAPE;
    } else if (byte == '\n') {
        execute_line_feed(emulator);
    } else if (byte == '\r' || byte == '\b') {
        move_cursor(emulator, byte == '\r' ? 0 : position.x - 1, position.y);
    } else if (byte >= ' ' && !is_utf8_continuation) {
        set_cell(emulator, position, (char)min_int(byte, EMULATOR_NON_ASCII));
        move_cursor(emulator, position.x + 1, position.y);
    }
}

void emulator_process_output(TerminalEmulator *emulator, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        int byte = (unsigned char)bytes[i];
        if (emulator->state == EMULATOR_TEXT) {
            parse_text_byte(emulator, byte);
        } else if (emulator->state == EMULATOR_CSI) {
            parse_csi_byte(emulator, byte);
        } else {
            emulator->state = byte == '[' ? EMULATOR_CSI : EMULATOR_TEXT;
            emulator->parameters[0] = emulator->parameters[1] = emulator->parameter_index = 0;
        }
    }
}

char emulator_get_cell(const TerminalEmulator *emulator, Point cell) {
    if (!point_is_inside(cell, EMULATOR_COLUMNS, EMULATOR_ROWS))
        return ' ';
    return emulator->rows[cell.y][cell.x];
}

bool emulator_has_prompt(const TerminalEmulator *emulator, const char *text) {
    const char *row = emulator->rows[emulator->cursor.y];
    int end = emulator->cursor.x;
    if (end > 0 && row[end - 1] == ' ')
        end--;
    int start = end - (int)strlen(text);
    return start >= 0 && strncmp(row + start, text, strlen(text)) == 0;
}
