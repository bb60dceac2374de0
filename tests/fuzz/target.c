#include "target.h"

#include <utf8proc.h>

#include "base/int_math.h"

void target_add_seed(SeedList *seeds, int selector, const void *bytes, size_t length) {
    Buffer seed = {};
    buffer_append_byte(&seed, selector);
    buffer_append(&seed, bytes, length);
    VEC_PUSH(*seeds, seed);
}

void target_free_seeds(SeedList *seeds) {
    VEC_EACH (seed, *seeds)
        buffer_free(seed);
    VEC_FREE(*seeds);
}

size_t target_pick_chunk_length(Rng *rng, size_t remaining_length) {
    return (size_t)rng_roll_range(
        rng, 1, min_int((int)remaining_length, rng_roll_percent(rng, 50) ? 3 : 40));
}

void target_assert_valid_text(const char *bytes, size_t length, const char *allowed_controls) {
    for (size_t offset = 0; offset < length;) {
        int32_t codepoint = 0;
        ptrdiff_t size = utf8proc_iterate((const uint8_t *)bytes + offset,
                                          (ptrdiff_t)(length - offset), &codepoint);
        bool is_control = size > 0 && utf8proc_category(codepoint) == UTF8PROC_CATEGORY_CC;
        if (size <= 0 || (is_control && !(codepoint && strchr(allowed_controls, codepoint))))
            fail_msg("invalid UTF-8 or control character at offset %zu (0x%02x) in: %.*s", offset,
                     (uint8_t)bytes[offset], (int)length, bytes);
        offset += (size_t)size;
    }
}

void target_assert_buffers_equal(Buffer *actual, Buffer *expected) {
    assert_int_equal(actual->length, expected->length);
    assert_memory_equal(buffer_get_text(actual), buffer_get_text(expected), actual->length);
}
