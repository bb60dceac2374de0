// Include in place of <uthash.h> wherever a table grows.
#pragma once

#include <uthash.h>

#include "base/alloc.h"

// By default uthash calls exit() when an allocation fails. Handle it like any other allocation.
#undef uthash_malloc
// NOLINTNEXTLINE(readability-identifier-naming): uthash defines the name
#define uthash_malloc(size) alloc_zeroed(1, size)

// Empties `table`, and passes each element to `free_element`.
#define HASH_TABLE_FREE(handle, table, free_element)                                               \
    do {                                                                                           \
        typeof(table) element_ = (table);                                                          \
        HASH_CLEAR(handle, table);                                                                 \
        while (element_) {                                                                         \
            typeof(table) next_ = element_->handle.next;                                           \
            (free_element)(element_);                                                              \
            element_ = next_;                                                                      \
        }                                                                                          \
    } while (0)
