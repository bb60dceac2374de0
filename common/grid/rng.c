#include "grid/rng.h"

#include <assert.h>

// SplitMix64, by Steele, Lea and Flood.
uint64_t rng_next(Rng *rng) {
    uint64_t bits = rng->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

int rng_roll_below(Rng *rng, int bound) {
    assert(bound > 0);
    // With 64 random bits and a 31-bit `bound`, the modulo bias is below one part in 2^33.
    return (int)(rng_next(rng) % (uint64_t)bound);
}

int rng_roll_range(Rng *rng, int low, int high) {
    return low + rng_roll_below(rng, high - low + 1);
}

bool rng_roll_percent(Rng *rng, int percent) {
    return rng_roll_below(rng, 100) < percent;
}

uint64_t rng_mix(uint64_t seed, uint64_t value) {
    Rng rng = {seed};
    rng.state = rng_next(&rng) ^ value;
    return rng_next(&rng);
}
