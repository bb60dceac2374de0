// Random explored maps, each with a two-dimensional array of the same cells as its reference.
#pragma once

#include "cmocka_include.h"
#include "grid/rng.h"
#include "view/explored_map.h"

static constexpr int WIDTH = 90;
static constexpr int HEIGHT = 37;
static constexpr int ITEM_TYPE_COUNT = 70;
static constexpr int TILE_TYPE_COUNT = 5;

typedef ExploredCell ReferenceMap[HEIGHT][WIDTH];

Point choose_random_cell(Rng *rng);
// Sets `change_count` random cells in both a new map and `reference`. The caller frees the map.
[[nodiscard]] ExploredMap *create_random_map(Rng *rng, ReferenceMap reference, int change_count);
