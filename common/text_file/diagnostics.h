// A bounded list of "file:line: message" lines. A zero-initialized list is empty.
#pragma once

#include <stdarg.h>

#include "base/buffer.h"

// Further messages are only counted.
static constexpr int DIAGNOSTICS_MAX_LISTED = 100;

typedef struct {
    Buffer text;
    int count;
} Diagnostics;

// A `line_number` of 0 refers to the whole file.
[[gnu::format(printf, 4, 5)]] void diagnostics_add(Diagnostics *diagnostics, const char *path,
                                                   int line_number, const char *format, ...);
[[gnu::format(printf, 4, 0)]] void diagnostics_add_va(Diagnostics *diagnostics, const char *path,
                                                      int line_number, const char *format,
                                                      va_list arguments);
// Appends the lines to `out`, then "`path`: and N more `plural_noun`" if some were only counted.
void diagnostics_print(const Diagnostics *diagnostics, const char *path, const char *plural_noun,
                       Buffer *out);
void diagnostics_free(Diagnostics *diagnostics);
