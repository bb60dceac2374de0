// An independent terminal emulator (libvterm), which checks what the emitted bytes display.
#pragma once

#include <vterm.h>

#include "base/buffer.h"
#include "grid/point.h"

VTerm *emulator_new(int columns, int rows);
void emulator_feed(VTerm *terminal, const Buffer *bytes);
VTermScreenCell emulator_get_cell(VTerm *terminal, Point position);
Point emulator_get_cursor(VTerm *terminal);
// Replaces `text` with the screen's rows, and returns it.
const char *emulator_get_text(VTerm *terminal, Buffer *text);
// Compares characters, colours, emphasis and the cursor position.
void emulator_assert_equal(VTerm *a, VTerm *b);
