// Parses the lines of a settings or record file: "[heading]", "key = value" or "key: value", and
// lines that continue a value by being indented further than its key.
#pragma once

#include "text_file/syntax.h"

// String arguments are trimmed, and valid only during the call.
typedef struct {
    void *context;
    // The type of the value of `key` under the current heading.
    ValueType (*get_value_type)(void *context, const char *key);
    // Optional. `heading` is null if it was malformed, which has been reported.
    void (*add_heading)(void *context, const char *heading, int line_number);
    // `value` is complete: continuation lines are joined by spaces, without comments or quotes.
    void (*add_entry)(void *context, const char *key, const char *value, int line_number);
} IniHandler;

// Reports every malformed line to `file->errors`. Modifies the lines, so a file is parsed once.
void ini_parse(const TextFile *file, const IniHandler *handler);
