// A two-dimensional bit array, with one bit per cell.
#pragma once

#include <stdint.h>

#include "grid/bounds.h"

typedef struct {
    int width, height;
    int stride; // words per row
    bool outside_value;
    uint64_t *words;
} BitGrid;

// All cells are initially false. Cells outside the grid read as `outside_value`.
[[nodiscard]] BitGrid bitgrid_new(int width, int height, bool outside_value);
void bitgrid_free(BitGrid *grid);
bool bitgrid_get(const BitGrid *grid, Point cell);
// `cell` must be inside the grid.
void bitgrid_set(BitGrid *grid, Point cell, bool value);
// Reads `count` rows of 64 cells into `rows`. `first` is the top left cell, bit 0 of `rows[0]`, and
// must be at most 32 cells to the left or right of the grid.
void bitgrid_read_rows(const BitGrid *grid, Point first, int count, uint64_t *rows);
