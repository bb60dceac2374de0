#include "game/state/pointer_set.h"

#include <string.h>

#include "base/alloc.h"

static constexpr size_t INITIAL_CAPACITY = 64;

void pointer_set_grow(PointerSet *set) {
    size_t capacity = set->capacity ? 2 * set->capacity : INITIAL_CAPACITY;
    PointerSet grown = {NEW_ARRAY(const void *, capacity), set->count, capacity};
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i])
            *pointer_set_find_slot(&grown, set->slots[i]) = set->slots[i];
    free(set->slots);
    *set = grown;
}

void pointer_set_clear(PointerSet *set) {
    if (set->count)
        memset(set->slots, 0, set->capacity * sizeof *set->slots);
    set->count = 0;
}

void pointer_set_free(PointerSet *set) {
    free(set->slots);
    *set = (PointerSet){};
}
