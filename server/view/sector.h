// Levels and explored maps are divided into square sectors, indexed in row-major order, so that
// only explored sectors use memory and only changed sectors are saved.
#pragma once

#include "grid/bounds.h"

static constexpr int SECTOR_SIDE = 16;
static constexpr int SECTOR_CELLS = SECTOR_SIDE * SECTOR_SIDE;

// `coordinate` must not be negative. The unsigned division compiles to one shift.
static inline int sector_scale_coordinate(int coordinate) {
    return (int)((unsigned)coordinate / SECTOR_SIDE);
}

static inline int sector_count_along_axis(int cell_count) {
    return sector_scale_coordinate(cell_count + SECTOR_SIDE - 1);
}

static inline int sector_get_index(int level_width, Point cell) {
    return sector_scale_coordinate(cell.y) * sector_count_along_axis(level_width) +
           sector_scale_coordinate(cell.x);
}

static inline Point sector_get_origin(int level_width, int sector_index) {
    int column_count = sector_count_along_axis(level_width);
    return (Point){sector_index % column_count * SECTOR_SIDE,
                   sector_index / column_count * SECTOR_SIDE};
}

// The row-major index of `cell` within its sector.
static inline int sector_get_offset(Point cell) {
    return (int)((unsigned)cell.y % SECTOR_SIDE * SECTOR_SIDE + (unsigned)cell.x % SECTOR_SIDE);
}

static inline Point sector_get_cell(Point origin, int offset) {
    return (Point){origin.x + offset % SECTOR_SIDE, origin.y + offset / SECTOR_SIDE};
}

// Iterates in row-major order over the sectors that overlap `cells`:
//     for (SectorIterator iterator = sector_iterate_bounds(width, height, cells);
//          sector_advance_iterator(&iterator);)
//         use(iterator.index);
typedef struct {
    Bounds range; // in sectors, as is `position`
    Point position;
    int column_count, index;
} SectorIterator;

// `cells` must overlap the level.
static inline SectorIterator sector_iterate_bounds(int width, int height, Bounds cells) {
    cells = bounds_intersect(cells, (Bounds){{0, 0}, {width - 1, height - 1}});
    Bounds range = {{sector_scale_coordinate(cells.min.x), sector_scale_coordinate(cells.min.y)},
                    {sector_scale_coordinate(cells.max.x), sector_scale_coordinate(cells.max.y)}};
    return (SectorIterator){
        range, {range.min.x - 1, range.min.y}, .column_count = sector_count_along_axis(width)};
}

static inline bool sector_advance_iterator(SectorIterator *iterator) {
    bool is_row_end = iterator->position.x == iterator->range.max.x;
    iterator->position = (Point){is_row_end ? iterator->range.min.x : iterator->position.x + 1,
                                 iterator->position.y + is_row_end};
    iterator->index = iterator->position.y * iterator->column_count + iterator->position.x;
    return iterator->position.y <= iterator->range.max.y;
}

static inline Point sector_get_iterator_origin(const SectorIterator *iterator) {
    return (Point){iterator->position.x * SECTOR_SIDE, iterator->position.y * SECTOR_SIDE};
}
