#include "base/vec.h"

#include <assert.h>
#include <stdckdint.h>

static constexpr int INITIAL_CAPACITY = 4;

void *vec_grow(void *items, int count, int *capacity, size_t item_size) {
    if (count < *capacity)
        return items;
    if (*capacity == 0)
        *capacity = INITIAL_CAPACITY;
    else if (ckd_mul(capacity, *capacity, 2))
        alloc_abort();
    return alloc_resize(items, (size_t)*capacity, item_size);
}

void vec_remove_at(void *items, int *count, int index, size_t item_size) {
    assert(index >= 0 && index < *count);
    char *item = (char *)items + (size_t)index * item_size;
    --*count;
    memmove(item, item + item_size, (size_t)(*count - index) * item_size);
}
