// A seeded pseudorandom number generator, identical on every platform. Not cryptographic.
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state; // any value is a valid seed
} Rng;

uint64_t rng_next(Rng *rng);
// Uniform in [0, bound). `bound` is positive.
int rng_roll_below(Rng *rng, int bound);
// Uniform in [low, high].
int rng_roll_range(Rng *rng, int low, int high);
bool rng_roll_percent(Rng *rng, int percent);
// Derives the seed of an independent stream from `seed` and `value`. Stored data depends on it.
[[nodiscard]] uint64_t rng_mix(uint64_t seed, uint64_t value);
