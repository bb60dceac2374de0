// Growable arrays. A zero-initialized VEC is empty. The macros evaluate `vec` more than once.
#pragma once

#include <string.h>

#include "base/alloc.h"

#define VEC(type)                                                                                  \
    struct {                                                                                       \
        type *items;                                                                               \
        int count, capacity;                                                                       \
    }

// The value comes last so that it may be a compound literal with commas.
#define VEC_PUSH(vec, ...)                                                                         \
    ((vec).items = vec_grow((vec).items, (vec).count, &(vec).capacity, sizeof *(vec).items),       \
     (vec).items[(vec).count] = (__VA_ARGS__), (void)(vec).count++)

// Preserves the order of the remaining elements.
#define VEC_REMOVE(vec, index)                                                                     \
    vec_remove_at((vec).items, &(vec).count, (index), sizeof *(vec).items)

// Removes the first element equal to `value`, if there is one.
#define VEC_REMOVE_VALUE(vec, value)                                                               \
    for (int index_ = 0; index_ < (vec).count; index_++) {                                         \
        if ((vec).items[index_] == (value)) {                                                      \
            VEC_REMOVE(vec, index_);                                                               \
            break;                                                                                 \
        }                                                                                          \
    }

#define VEC_SORT(vec, compare)                                                                     \
    ((vec).count > 1 ? qsort((vec).items, (size_t)(vec).count, sizeof *(vec).items, compare)       \
                     : (void)0)

#define VEC_FREE(vec)                                                                              \
    (free((vec).items), (vec).items = nullptr, (void)((vec).count = (vec).capacity = 0))

// `item` points at each element in turn. The loop's body must not add or remove any.
#define VEC_EACH(item, vec)                                                                        \
    for (typeof(*(vec).items) *item = (vec).items; (item) && (item) < (vec).items + (vec).count;   \
         (item)++)

// For the macros above.
[[nodiscard, gnu::returns_nonnull]] void *vec_grow(void *items, int count, int *capacity,
                                                   size_t item_size);
void vec_remove_at(void *items, int *count, int index, size_t item_size);
