// An intrusive min-heap of deadlines. A zero-initialized TimerHeap is empty. It borrows its nodes,
// which must not move or be freed while they are scheduled.
#pragma once

#include <stdint.h>

#include "base/vec.h"

static constexpr int64_t TIMER_NEVER = INT64_MAX;

// Embedded in `owner`. The caller sets `owner` and `tie_breaker`, and zeroes the other members.
typedef struct {
    void *owner;
    int64_t tie_breaker; // among equal deadlines, the lowest comes first
    int one_based_index; // 1 + its index in the heap, or 0 if not scheduled
    int64_t deadline_ms;
} TimerNode;

typedef struct {
    int64_t deadline_ms;
    TimerNode *node;
} TimerHeapEntry;

typedef VEC(TimerHeapEntry) TimerHeap;

// Inserts or reschedules `node`. A `deadline_ms` of TIMER_NEVER removes it.
void timer_heap_schedule(TimerHeap *heap, TimerNode *node, int64_t deadline_ms);

// Returns the deadline of `node` if it is scheduled later than `now_ms`, otherwise TIMER_NEVER.
static inline int64_t timer_heap_get_deadline_after(const TimerNode *node, int64_t now_ms) {
    return node->one_based_index && node->deadline_ms > now_ms ? node->deadline_ms : TIMER_NEVER;
}

static inline int64_t timer_heap_get_next_deadline(const TimerHeap *heap) {
    return heap->count ? heap->items[0].deadline_ms : TIMER_NEVER;
}

// Returns the owner of the node with the earliest deadline. `heap` must not be empty.
static inline void *timer_heap_peek_owner(const TimerHeap *heap) {
    return heap->items[0].node->owner;
}
