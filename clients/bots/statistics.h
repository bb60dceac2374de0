// The measurements of a load test, and their report.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/vec.h"

typedef VEC(int) LatencySamples; // in microseconds, one per key

// Zero-initialize before use.
typedef struct {
    LatencySamples
        solo_latencies; // of keys that waited for no other hero, including those that timed out
    LatencySamples
        shared_round_latencies; // of keys sent while a shared round waited for another hero
    int timeout_count, skipped_key_count, disconnect_count;
    int64_t frame_count, byte_count;
} Statistics;

// Sorts the latency samples in place.
void statistics_print(Statistics *statistics, int bot_count, double seconds, FILE *out);
void statistics_free(Statistics *statistics);
