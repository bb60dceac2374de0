// Generates the levels of a world's regions.
#pragma once

#include "definitions/world.h"

// `key` must be a generated level of `world`. The result depends only on the arguments. Outside its
// vaults, every walkable cell is reachable from the start without passing a secret door or a vault.
// The caller owns the result, and must free its contents.
[[nodiscard]] LevelTemplate generator_create_level(const World *world, uint64_t seed, LevelKey key);
