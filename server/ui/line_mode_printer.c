#include "ui/line_mode_printer.h"

#include <limits.h>

#include "base/int_math.h"

static constexpr int CONTINUATION_INDENT = 2;

static void change_attributes(const LinePrinter *printer, TextAttributes from, TextAttributes to) {
    attributes_append_change(printer->out, printer->palette, BACKGROUND_DEFAULT, from, to);
}

static void print_span(const LinePrinter *printer, const char *text, size_t length,
                       TextAttributes attributes) {
    attributes = printer->palette == PALETTE_NONE || length == 0 ? COLOUR_PLAIN : attributes;
    change_attributes(printer, COLOUR_PLAIN, attributes);
    for (const char *end = text + length; text < end;) {
        int32_t character = utf8_decode_next(&text);
        if (!printer->is_ascii && utf8_is_printable(character))
            utf8_append_char(printer->out, character);
        else if (utf8_get_char_width(character))
            buffer_append_byte(printer->out, utf8_to_ascii(character));
    }
    change_attributes(printer, attributes, COLOUR_PLAIN);
}

void line_printer_write_text(const LinePrinter *printer, const char *text,
                             TextAttributes attributes) {
    print_span(printer, text, strlen(text), attributes);
}

void line_printer_write_line(const LinePrinter *printer, const char *text,
                             TextAttributes attributes) {
    int width = printer->wrap_width ? printer->wrap_width : INT_MAX;
    for (int indent = 0; !indent || *text; indent = CONTINUATION_INDENT) {
        const char *start = text;
        buffer_append(printer->out, "  ", (size_t)indent);
        print_span(printer, start, utf8_wrap_line(start, width - indent, &text), attributes);
        buffer_append_text(printer->out, "\r\n");
    }
}

static void print_row(const LinePrinter *printer, MenuRow row, Buffer *line) {
    line->length = 0;
    if (*row.label)
        buffer_format(line, "%s%s ", row.label, row.is_choice ? "." : ":");
    buffer_append_text(line, row.text);
    if (*row.detail)
        buffer_format(line, ": %s", row.detail);
    if (*row.description)
        buffer_format(line, ". %s", row.description);
    if (line->length)
        line_printer_write_line(printer, buffer_get_text(line), row.attributes);
}

void line_printer_write_menu(const LinePrinter *printer, const MenuModel *menu) {
    line_printer_write_line(printer, menu_get_title(menu), COLOUR_YELLOW | ATTR_BOLD);
    Buffer line = {};
    for (int i = 0; i < menu->rows.count; i++)
        print_row(printer, menu_get_row(menu, i), &line);
    buffer_free(&line);
    if (*menu_get_footer(menu))
        line_printer_write_line(printer, menu_get_footer(menu), COLOUR_TEAL);
}

static void print_cells(const LinePrinter *printer, const ScreenBuffer *screen, const Cell *cells,
                        int count) {
    while (count > 0 && !cells[count - 1])
        count--;
    TextAttributes attributes = COLOUR_PLAIN;
    for (int x = 0; x < count; x++) {
        if (cells[x] && printer->palette != PALETTE_NONE) {
            change_attributes(printer, attributes, cell_get_attributes(cells[x]));
            attributes = cell_get_attributes(cells[x]);
        }
        screen_append_cell_text(screen, &cells[x], 1, printer->out);
    }
    change_attributes(printer, attributes, COLOUR_PLAIN);
    buffer_append_text(printer->out, "\r\n");
}

void line_printer_write_screen(const LinePrinter *printer, const ScreenBuffer *screen) {
    int left = screen->columns;
    int top = screen->rows;
    int bottom = -1;
    for (int i = 0; i < screen->columns * screen->rows; i++) {
        if (!screen->cells[i])
            continue;
        left = min_int(left, i % screen->columns);
        bottom = i / screen->columns;
        top = min_int(top, bottom);
    }
    for (int y = top; y <= bottom; y++)
        print_cells(printer, screen, screen_get_row(screen, y) + left, screen->columns - left);
}
