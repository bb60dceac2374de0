// A reference implementation of perception, which computes each cell from the tiles, fields and
// lights and caches nothing.
#pragma once

#include "sim_internal.h"

// What one hero sees by itself.
typedef struct {
    const Hero *hero;
    BitGrid clear_cells, dim_cells, heat_cells;
} ReferenceVision;

typedef struct {
    const Level *level;
    FovAlgorithm algorithm;
    BitGrid walls, lit_cells;
    VEC(ReferenceVision) visions; // of the hero and the party members who share vision with it
} ReferencePerception;

static inline Point reference_get_cell(const Level *level, int index) {
    return (Point){index % level->level_template->width, index / level->level_template->width};
}

static inline int reference_count_cells(const Level *level) {
    return level->level_template->width * level->level_template->height;
}

static inline bool reference_are_cells_equal(ExploredCell one, ExploredCell other) {
    return one.tile == other.tile && one.item == other.item;
}

// The caller frees the result with reference_free().
ReferencePerception reference_compute(const Sim *sim, const Hero *hero);
void reference_free(ReferencePerception *reference);
Visibility reference_get_cell_visibility(const ReferencePerception *reference, Point cell);
Visibility reference_get_creature_visibility(const ReferencePerception *reference, const Hero *hero,
                                             const Creature *creature);
