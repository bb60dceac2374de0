#include "base/timer_heap.h"

#include "base/int_math.h"

// Each move writes to a TimerNode that is seldom in the cache, so the heap is kept shallow.
static constexpr int ARITY = 8;

static bool is_before(TimerHeapEntry a, TimerHeapEntry b) {
    return a.deadline_ms != b.deadline_ms ? a.deadline_ms < b.deadline_ms
                                          : a.node->tie_breaker < b.node->tie_breaker;
}

static void store_entry(TimerHeap *heap, TimerHeapEntry entry, int index) {
    heap->items[index] = entry;
    entry.node->one_based_index = index + 1;
}

// Sifts `entry` up or down from the vacant `index` until the heap order holds.
static void sift_entry(TimerHeap *heap, TimerHeapEntry entry, int index) {
    const TimerHeapEntry *entries = heap->items;
    for (; index > 0 && is_before(entry, entries[(index - 1) / ARITY]); index = (index - 1) / ARITY)
        store_entry(heap, entries[(index - 1) / ARITY], index);
    while (ARITY * index + 1 < heap->count) {
        int child = ARITY * index + 1;
        int end = min_int(child + ARITY, heap->count);
        for (int sibling = child + 1; sibling < end; sibling++)
            if (is_before(entries[sibling], entries[child]))
                child = sibling;
        if (!is_before(entries[child], entry))
            break;
        store_entry(heap, entries[child], index);
        index = child;
    }
    store_entry(heap, entry, index);
}

void timer_heap_schedule(TimerHeap *heap, TimerNode *node, int64_t deadline_ms) {
    int index = node->one_based_index - 1;
    if (deadline_ms == (index < 0 ? TIMER_NEVER : node->deadline_ms))
        return;
    node->deadline_ms = deadline_ms;
    TimerHeapEntry entry = {deadline_ms, node};
    if (index < 0) {
        index = heap->count;
        VEC_PUSH(*heap, entry);
    } else if (deadline_ms == TIMER_NEVER) {
        node->one_based_index = 0;
        entry = heap->items[--heap->count];
    }
    if (index < heap->count)
        sift_entry(heap, entry, index);
}
