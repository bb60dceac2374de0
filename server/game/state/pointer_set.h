// A hash set of non-null pointers, with open addressing. A zeroed set is empty. Clearing keeps the
// storage, so a reused set does not allocate.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const void **slots;     // null where unused
    size_t count, capacity; // capacity is 0 or a power of two, and at least twice count
} PointerSet;

void pointer_set_grow(PointerSet *set);
void pointer_set_clear(PointerSet *set);
void pointer_set_free(PointerSet *set);

// Returns the slot that holds `pointer`, or the unused slot in which it belongs.
static inline const void **pointer_set_find_slot(const PointerSet *set, const void *pointer) {
    size_t mask = set->capacity - 1;
    size_t index = (size_t)((uintptr_t)pointer * 0x9E3779B97F4A7C15U >> 32); // Fibonacci hashing
    while (set->slots[index & mask] && set->slots[index & mask] != pointer)
        index++;
    return &set->slots[index & mask];
}

// Returns false if `pointer` was already in the set.
static inline bool pointer_set_add(PointerSet *set, const void *pointer) {
    if (2 * set->count == set->capacity)
        pointer_set_grow(set);
    const void **slot = pointer_set_find_slot(set, pointer);
    if (*slot)
        return false;
    *slot = pointer;
    set->count++;
    return true;
}
