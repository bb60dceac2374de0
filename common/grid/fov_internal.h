// Input and output of the algorithms behind fov_compute(). Private to the fov_*.c files.
#pragma once

#include "grid/fov.h"

static constexpr int FOV_CENTRE = FOV_MAX_RADIUS;

// The square centred on the origin, in the layout of Fov.rows.
typedef struct {
    int radius;
    // The maximum lateral offset within the radius, indexed by depth.
    int max_offsets[FOV_MAX_RADIUS + 1];
    uint64_t opaque[FOV_DIAMETER]; // only the rows within the radius are filled
    uint64_t *visible;
} FovWindow;

// Returns a mask of bits `first` to `last` inclusive, which is 0 if `last` is `first` - 1.
static inline uint64_t fov_make_mask(int first, int last) {
    return (UINT64_C(1) << (last + 1)) - (UINT64_C(1) << first);
}

// Each sets the visible cells within the radius in `window->visible`, except the origin.
void fov_shadowcast_symmetric(FovWindow *window);
void fov_shadowcast_classic(FovWindow *window);
void fov_scan_permissive(FovWindow *window);

// The fast path, which needs no FovWindow. `fov` must have its origin, a radius of at most
// FOV_PRECOMPUTED_MAX_RADIUS, and no other visible cells.
static constexpr int FOV_PRECOMPUTED_MAX_RADIUS = 8;
void fov_cast_precomputed(Fov *fov, const BitGrid *opaque, bool is_classic);
