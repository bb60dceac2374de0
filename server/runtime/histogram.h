// Histogram of durations with power-of-two buckets. A zeroed one is empty.
#pragma once

#include <stdint.h>

// Bucket i counts durations of at most 2^i ms that fit no earlier bucket; the last is unbounded.
static constexpr int HISTOGRAM_BUCKET_COUNT = 13;

typedef struct {
    uint64_t buckets[HISTOGRAM_BUCKET_COUNT], sum_ms, maximum_ms;
} Histogram;

static inline void histogram_add(Histogram *histogram, uint64_t duration_ms) {
    int bucket = 0;
    while (bucket < HISTOGRAM_BUCKET_COUNT - 1 && duration_ms > 1U << bucket)
        bucket++;
    histogram->buckets[bucket]++;
    histogram->sum_ms += duration_ms;
    if (duration_ms > histogram->maximum_ms)
        histogram->maximum_ms = duration_ms;
}
