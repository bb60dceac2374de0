// Prints scrolling text without cursor addressing, for the login and for line mode.
#pragma once

#include "terminal/screen_buffer.h"
#include "ui/menu_model.h"

typedef struct {
    Buffer *out;
    Palette palette;
    bool is_ascii;
    int wrap_width; // lines wrap at this column; 0 disables wrapping, for screen readers
} LinePrinter;

// Prints no line ending.
void line_printer_write_text(const LinePrinter *printer, const char *text,
                             TextAttributes attributes);
// Continuation lines are indented, so that a player's text cannot imitate a line from the game.
void line_printer_write_line(const LinePrinter *printer, const char *text,
                             TextAttributes attributes);
void line_printer_write_menu(const LinePrinter *printer, const MenuModel *menu);
// Omits the blank margins of `screen`.
void line_printer_write_screen(const LinePrinter *printer, const ScreenBuffer *screen);
