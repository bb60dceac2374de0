// Slow reference implementations of each field of view, from its definition, one cell at a time.
#pragma once

#include "grid/fov.h"

// Whether `to` is in line of sight of `from`, at any range.
bool reference_fov_is_visible(FovAlgorithm algorithm, const BitGrid *opaque, Point from, Point to);
