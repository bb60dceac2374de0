#include "base/buffer.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/alloc.h"

static constexpr size_t INITIAL_CAPACITY = 64;

void buffer_grow(Buffer *buffer, size_t extra) {
    size_t required_capacity = 0, doubled_capacity = INITIAL_CAPACITY;
    if (ckd_add(&required_capacity, buffer->length, extra) ||
        (buffer->capacity && ckd_mul(&doubled_capacity, buffer->capacity, 2)))
        alloc_abort();
    buffer->capacity = required_capacity > doubled_capacity ? required_capacity : doubled_capacity;
    buffer->bytes = alloc_resize(buffer->bytes, buffer->capacity, 1);
}

void buffer_append(Buffer *buffer, const void *bytes, size_t length) {
    if (length == 0)
        return;
    memcpy(buffer_reserve(buffer, length), bytes, length);
    buffer->length += length;
}

void buffer_append_text(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(nullptr, 0, format, arguments);
    va_end(arguments);
    assert(length >= 0);

    size_t size = (size_t)length + 1;
    va_start(arguments, format);
    vsnprintf(buffer_reserve(buffer, size), size, format, arguments);
    va_end(arguments);
    buffer->length += (size_t)length;
}

const char *buffer_get_text(Buffer *buffer) {
    *buffer_reserve(buffer, 1) = '\0';
    return buffer->bytes;
}

void buffer_shrink(Buffer *buffer) {
    if (buffer->capacity > buffer->length)
        buffer->bytes = alloc_resize(buffer->bytes, buffer->length, 1);
    buffer->capacity = buffer->length;
}

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){};
}

void buffer_wipe(Buffer *buffer) {
    if (buffer->bytes)
        explicit_bzero(buffer->bytes, buffer->capacity);
    buffer_free(buffer);
}
