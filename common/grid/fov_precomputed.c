// FOV_SYMMETRIC and FOV_CLASSIC for small radii, with no branch that depends on the map. The result
// is identical to that of fov_shadowcast.c.
//
// Within radius 8, a quadrant has 64 cells besides the origin, so its walls fit in one word. The
// slopes of the cell edges divide the quadrant into thin rays, each of which crosses one cell per
// row and is either fully lit or fully blocked there. A ray's cells have ascending bit indexes, so
// one subtraction finds its first wall.
#include <assert.h>

#include "base/int_math.h"
#include "grid/fov_internal.h"

static constexpr int RADIUS = FOV_PRECOMPUTED_MAX_RADIUS;
static constexpr int MAX_RAYS = 64;

// For each row of a quadrant, from the origin's: its first bit, cell count and first column.
static const struct {
    unsigned bit, count, column;
} row_layouts[RADIUS + 1] = {{0, 8, 1},  {8, 9, 0},  {17, 9, 0}, {26, 8, 0}, {34, 8, 0},
                             {42, 7, 0}, {49, 7, 0}, {56, 5, 0}, {61, 3, 0}};

// The southern and northern quadrants of one side, both mirrored to the south-east.
typedef uint64_t QuadrantPair [[gnu::vector_size(2 * sizeof(uint64_t))]];

// Computed before main() and read-only afterwards.
static struct {
    QuadrantPair crossed[MAX_RAYS];
    QuadrantPair centres[MAX_RAYS]; // the crossed cells whose centre is in the ray or on its edge
    QuadrantPair bresenham_targets[MAX_RAYS]; // those whose Bresenham line follows this ray
    int count;
    uint64_t discs[RADIUS + 1]; // by radius
} rays;

static uint64_t get_cell_bit(int x, int y) {
    if (!point_is_in_range((Point){0, 0}, (Point){x, y}, RADIUS))
        return 0;
    return UINT64_C(1) << (row_layouts[y].bit + (unsigned)x - row_layouts[y].column);
}

// Fixed-point scale of slopes, chosen so that every cell edge and centre has an integer slope.
static constexpr int SLOPE_SCALE = 2 * 840;

static int find_next_edge(int slope) {
    int edge = SLOPE_SCALE;
    for (int depth = 1; depth <= RADIUS; depth++)
        for (int offset = 0; offset < depth; offset++)
            if ((2 * offset + 1) * SLOPE_SCALE / (2 * depth) > slope && get_cell_bit(depth, offset))
                edge = min_int(edge, (2 * offset + 1) * SLOPE_SCALE / (2 * depth));
    return edge;
}

static void add_ray(int low, int high, bool is_steep) {
    assert(rays.count < MAX_RAYS);
    for (int depth = 1; depth <= RADIUS; depth++) {
        int offset = ((low + high) * depth + SLOPE_SCALE) / (2 * SLOPE_SCALE);
        uint64_t bit = is_steep ? get_cell_bit(offset, depth) : get_cell_bit(depth, offset);
        rays.crossed[rays.count] |= bit;
        int centre = offset * SLOPE_SCALE / depth;
        if (centre >= low && centre <= high)
            rays.centres[rays.count] |= bit;
        // A line that runs between two rays steps away from the axis.
        if (centre >= low && (centre < high || high == SLOPE_SCALE))
            rays.bresenham_targets[rays.count] |= bit;
    }
    rays.count++;
}

[[gnu::constructor]] static void precompute_rays() {
    for (int low = 0; low < SLOPE_SCALE; low = find_next_edge(low)) {
        add_ray(low, find_next_edge(low), false);
        add_ray(low, find_next_edge(low), true);
    }
    for (int radius = 1; radius <= RADIUS; radius++)
        for (int y = 0; y <= radius; y++)
            for (int x = y ? 0 : 1; point_is_in_range((Point){0, 0}, (Point){x, y}, radius); x++)
                rays.discs[radius] |= get_cell_bit(x, y);
}

static QuadrantPair reverse_bits(QuadrantPair pair) {
    pair = (pair >> 1 & 0x5555555555555555) | (pair & 0x5555555555555555) << 1;
    pair = (pair >> 2 & 0x3333333333333333) | (pair & 0x3333333333333333) << 2;
    pair = (pair >> 4 & 0x0f0f0f0f0f0f0f0f) | (pair & 0x0f0f0f0f0f0f0f0f) << 4;
    return (QuadrantPair){__builtin_bswap64(pair[0]), __builtin_bswap64(pair[1])};
}

// A cell is visible if its centre is lit. Unless `is_classic`, so is a wall that any ray reaches.
static QuadrantPair cast_rays(QuadrantPair walls, int radius, bool is_classic) {
    const QuadrantPair *centres = is_classic ? rays.bresenham_targets : rays.centres;
    QuadrantPair touched = {};
    QuadrantPair lit_centres = {};
    for (int i = 0; i < rays.count; i++) {
        QuadrantPair blockers = walls & rays.crossed[i];
        QuadrantPair reached = blockers ^ (blockers - 1);
        touched |= reached & rays.crossed[i];
        lit_centres |= reached & centres[i];
    }
    return (is_classic ? lit_centres : lit_centres | (touched & walls)) & rays.discs[radius];
}

// The bit offsets of one quadrant row, in a row of Fov.rows and in the quadrant's word. A western
// quadrant is packed from the most significant bit down, and then reversed.
typedef struct {
    uint64_t mask;
    unsigned east_column, east_bit, west_column, west_bit;
} RowPacking;

static inline RowPacking get_row_packing(int y) {
    unsigned count = row_layouts[y].count;
    return (RowPacking){(UINT64_C(1) << count) - 1, FOV_CENTRE + row_layouts[y].column,
                        row_layouts[y].bit, FOV_CENTRE + 1 - row_layouts[y].column - count,
                        64 - row_layouts[y].bit - count};
}

void fov_cast_precomputed(Fov *fov, const BitGrid *opaque, bool is_classic) {
    uint64_t walls[FOV_DIAMETER];
    fov_read_grid(opaque, fov->origin, RADIUS, walls);
    QuadrantPair east = {};
    QuadrantPair west = {};
#pragma GCC unroll 9
    for (int y = 0; y <= RADIUS; y++) {
        RowPacking packing = get_row_packing(y);
        QuadrantPair row = {walls[FOV_CENTRE + y], walls[FOV_CENTRE - y]};
        east |= (row >> packing.east_column & packing.mask) << packing.east_bit;
        west |= (row >> packing.west_column & packing.mask) << packing.west_bit;
    }

    east = cast_rays(east, fov->radius, is_classic);
    west = reverse_bits(cast_rays(reverse_bits(west), fov->radius, is_classic));
#pragma GCC unroll 9
    for (int y = 0; y <= RADIUS; y++) {
        RowPacking packing = get_row_packing(y);
        QuadrantPair row = (east >> packing.east_bit & packing.mask) << packing.east_column |
                           (west >> packing.west_bit & packing.mask) << packing.west_column;
        fov->rows[FOV_CENTRE + y] |= row[0];
        fov->rows[FOV_CENTRE - y] |= row[1];
    }
}
