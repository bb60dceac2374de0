// Allocation that never returns null. Out of memory aborts the process; committed data is
// unaffected. The caller frees every result with free().
#pragma once

#include <stddef.h>
#include <stdlib.h>

[[nodiscard, gnu::returns_nonnull]] void *alloc_zeroed(size_t count, size_t size);
[[nodiscard, gnu::returns_nonnull]] void *alloc_resize(void *pointer, size_t count, size_t size);
[[nodiscard, gnu::returns_nonnull]] char *alloc_string(const char *text);
// Reports that memory is exhausted, or that a size computation overflowed, and aborts.
[[noreturn]] void alloc_abort();

#define NEW(type) ((type *)alloc_zeroed(1, sizeof(type)))
#define NEW_ARRAY(type, count) ((type *)alloc_zeroed((size_t)(count), sizeof(type)))
