// The parameters of a game, fixed for its lifetime.
#pragma once

#include <stdint.h>

#include "grid/fov.h"

static constexpr int DEFAULT_TURN_TIMEOUT_MS = 1500;

typedef struct {
    uint64_t seed; // of generated levels, and of each creature's RNG
    FovAlgorithm fov_algorithm;
    int turn_timeout_ms; // how long a shared round waits for heroes that have not acted
} GameSettings;
