#include "text_file/diagnostics.h"

#include <stdio.h>
#include <stdlib.h>

void diagnostics_add_va(Diagnostics *diagnostics, const char *path, int line_number,
                        const char *format, va_list arguments) {
    if (++diagnostics->count > DIAGNOSTICS_MAX_LISTED)
        return;
    char *message = nullptr;
    if (vasprintf(&message, format, arguments) < 0)
        abort(); // out of memory
    if (line_number)
        buffer_format(&diagnostics->text, "%s:%d: %s\n", path, line_number, message);
    else
        buffer_format(&diagnostics->text, "%s: %s\n", path, message);
    free(message);
}

void diagnostics_add(Diagnostics *diagnostics, const char *path, int line_number,
                     const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add_va(diagnostics, path, line_number, format, arguments);
    va_end(arguments);
}

void diagnostics_print(const Diagnostics *diagnostics, const char *path, const char *plural_noun,
                       Buffer *out) {
    buffer_append(out, diagnostics->text.bytes, diagnostics->text.length);
    if (diagnostics->count > DIAGNOSTICS_MAX_LISTED)
        buffer_format(out, "%s: and %d more %s\n", path,
                      diagnostics->count - DIAGNOSTICS_MAX_LISTED, plural_noun);
}

void diagnostics_free(Diagnostics *diagnostics) {
    buffer_free(&diagnostics->text);
    diagnostics->count = 0;
}
