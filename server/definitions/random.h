// Random values from ranges, and seeds derived from texts and positions. Stored levels are
// regenerated from these seeds, so the mixing functions must not change.
#pragma once

#include "definitions/int_range.h"
#include "grid/point.h"
#include "grid/rng.h"

static inline int random_roll_range(Rng *rng, IntRange range) {
    return rng_roll_range(rng, range.low, range.high);
}

static inline uint64_t random_mix_text(uint64_t seed, const char *text) {
    for (; *text; text++)
        seed = rng_mix(seed, (uint8_t)*text);
    return seed;
}

static inline uint64_t random_mix_cell(uint64_t seed, Point cell) {
    return rng_mix(rng_mix(seed, (uint64_t)cell.x), (uint64_t)cell.y);
}
