// A line of text being typed. It may be a password, so it is never reallocated, and is wiped before
// it is freed. A zeroed LineBuffer is empty and owns no memory.
#pragma once

#include <stdint.h>

// In bytes. Fits the longest SSH public key.
static constexpr int LINE_BUFFER_CAPACITY = 2048;

typedef struct {
    char *text;
    int length;
    bool has_overflowed; // a character was dropped because the buffer was full
} LineBuffer;

// Never returns null.
const char *line_buffer_get_text(const LineBuffer *line);
// Returns false if the buffer is full.
bool line_buffer_append(LineBuffer *line, int32_t character);
// Removes the last character with its combining marks, and returns its width in cells.
int line_buffer_remove_last(LineBuffer *line);
void line_buffer_clear(LineBuffer *line);
// Wipes and frees `*secret`, which may be null, and sets it to null.
void line_buffer_free_secret(char **secret);
