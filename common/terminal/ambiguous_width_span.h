// Draws characters of ambiguous width without knowing which width the terminal uses. East Asian
// terminals give two columns to box drawing, Cyrillic, Greek and many accented letters.
//
// A row is divided into spans: text with the same attributes, and the blanks after it. Each span
// starts at its own column. Text that is wider than expected covers the blanks, and is then
// truncated.
#pragma once

#include "terminal/ansi_writer.h"

// Redraws the spans in columns [start, end) of row `y` that differ from `previous_row`, which it
// may overwrite. Column `start` must begin a span.
void ambiguous_span_redraw_changed(AnsiWriter *writer, Cell *previous_row, int y, int start,
                                   int end);
