// Helpers for byte strings that may contain NUL, written as string literals.
#pragma once

#include <string.h>

#include "base/tagged_record.h"
#include "cmocka_include.h"

#define BYTES(literal) ((ByteSpan){(const uint8_t *)(literal), sizeof(literal) - 1})

static inline ByteSpan get_bytes(const Buffer *buffer, size_t start, size_t peer) {
    return (ByteSpan){(const uint8_t *)buffer->bytes + start, peer - start};
}

static inline bool contains_bytes(const Buffer *buffer, ByteSpan part) {
    for (size_t i = 0; i + part.length <= buffer->length; i++)
        if (memcmp(buffer->bytes + i, part.bytes, part.length) == 0)
            return true;
    return false;
}

// Also empties `buffer` for the next step of the test.
static inline void assert_bytes_and_clear(Buffer *buffer, ByteSpan expected) {
    assert_int_equal(buffer->length, expected.length);
    assert_memory_equal(buffer_get_text(buffer), expected.bytes, expected.length);
    buffer_free(buffer);
}
