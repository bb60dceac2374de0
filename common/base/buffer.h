// A growable byte array. A zero-initialized Buffer is empty. Callers must bound its length.
#pragma once

#include <stdckdint.h>
#include <stddef.h>

typedef struct {
    char *bytes;
    size_t length, capacity;
} Buffer;

// Reallocates so that at least `extra` more bytes fit.
void buffer_grow(Buffer *buffer, size_t extra);
void buffer_append(Buffer *buffer, const void *bytes, size_t length);
void buffer_append_text(Buffer *buffer, const char *text);
[[gnu::format(printf, 2, 3)]] void buffer_format(Buffer *buffer, const char *format, ...);
// Returns the contents, NUL-terminated. Valid until `buffer` next changes.
const char *buffer_get_text(Buffer *buffer);
// Reduces the capacity to the length.
void buffer_shrink(Buffer *buffer);
void buffer_free(Buffer *buffer);
// Zeroes the contents and frees them, for a buffer that may hold a password.
void buffer_wipe(Buffer *buffer);

// Returns writable space for `extra` more bytes. The caller then adds the bytes that it wrote to
// `length`, or passes their end to buffer_set_end().
static inline char *buffer_reserve(Buffer *buffer, size_t extra) {
    size_t required_capacity = 0;
    if (ckd_add(&required_capacity, buffer->length, extra) ||
        required_capacity > buffer->capacity || !buffer->bytes)
        buffer_grow(buffer, extra);
    return buffer->bytes + buffer->length;
}

static inline void buffer_set_end(Buffer *buffer, const char *end) {
    buffer->length = (size_t)(end - buffer->bytes);
}

static inline void buffer_append_byte(Buffer *buffer, int byte) {
    if (buffer->length == buffer->capacity)
        buffer_grow(buffer, 1);
    buffer->bytes[buffer->length++] = (char)byte;
}
