#include "grid/bitgrid.h"

#include <assert.h>
#include <stdckdint.h>
#include <string.h>

#include "base/alloc.h"
#include "base/int_math.h"

// Each row has MARGIN_BITS of `outside_value` on both sides, so reading it needs no bounds check.
static constexpr int WORD_BITS = 64;
static constexpr int MARGIN_BITS = 32;

static uint64_t *get_word(const BitGrid *grid, Point cell) {
    return &grid->words[cell.y * grid->stride +
                        (int)((unsigned)(cell.x + MARGIN_BITS) / WORD_BITS)];
}

static unsigned get_bit_index(Point cell) {
    return (unsigned)(cell.x + MARGIN_BITS) % WORD_BITS;
}

BitGrid bitgrid_new(int width, int height, bool outside_value) {
    BitGrid grid = {width, height, (width + 2 * MARGIN_BITS) / WORD_BITS + 2, outside_value,
                    nullptr};
    size_t word_count = 0;
    if (ckd_mul(&word_count, grid.stride, height))
        alloc_abort();
    grid.words = NEW_ARRAY(uint64_t, word_count);
    if (!outside_value || height == 0)
        return grid;

    size_t row_size = (size_t)grid.stride * sizeof *grid.words;
    memset(grid.words, 0xff, row_size);
    for (int x = 0; x < width; x++)
        bitgrid_set(&grid, (Point){x, 0}, false);
    for (int y = 1; y < height; y++)
        memcpy(get_word(&grid, (Point){0, y}), grid.words, row_size);
    return grid;
}

void bitgrid_free(BitGrid *grid) {
    free(grid->words);
    *grid = (BitGrid){};
}

bool bitgrid_get(const BitGrid *grid, Point cell) {
    if (!point_is_inside(cell, grid->width, grid->height))
        return grid->outside_value;
    return *get_word(grid, cell) >> get_bit_index(cell) & 1;
}

void bitgrid_set(BitGrid *grid, Point cell, bool value) {
    assert(point_is_inside(cell, grid->width, grid->height));
    uint64_t *word = get_word(grid, cell);
    *word = (*word & ~(UINT64_C(1) << get_bit_index(cell))) | (uint64_t)value
                                                                  << get_bit_index(cell);
}

void bitgrid_read_rows(const BitGrid *grid, Point first, int count, uint64_t *rows) {
    assert(first.x >= -MARGIN_BITS && first.x <= grid->width + MARGIN_BITS);
    int top = clamp_int(-first.y, 0, count), bottom = clamp_int(grid->height - first.y, top, count);
    uint64_t outside_row = grid->outside_value ? UINT64_MAX : 0;
    for (int i = 0; i < top; i++)
        rows[i] = outside_row;
    for (int i = bottom; i < count; i++)
        rows[i] = outside_row;
    if (top == bottom)
        return;
    const uint64_t *words = get_word(grid, (Point){first.x, first.y + top});
    unsigned shift = get_bit_index(first);
    // Two shifts, since a single one by 64 is undefined.
    for (int i = top, offset = 0, stride = grid->stride; i < bottom; i++, offset += stride)
        rows[i] = words[offset] >> shift | words[offset + 1] << 1 << (WORD_BITS - 1 - shift);
}
