// One hero's knowledge of one level layout: each cell's tile and top item when it was last seen.
// It holds only the base of an item, since state cannot be seen from a distance.
#pragma once

#include "base/buffer.h"
#include "definitions/catalog.h"
#include "view/sector.h"

typedef struct {
    TileCode tile; // 0 if unexplored
    uint16_t item; // 1 + ItemDefinition.index, or 0 for none
} ExploredCell;

static_assert(MAX_ITEM_TYPES <= UINT16_MAX, "ExploredCell.item must hold every index");

typedef struct {
    uint16_t offset, item;
} ExploredItem;

typedef struct {
    TileCode tiles[SECTOR_CELLS];
    bool is_dirty;
    int16_t item_count;
    ExploredItem items[]; // sorted by offset
} ExploredSector;

// A hero uses one map at a time. The others are packed: run-length encoded to a fraction of the
// size. Cells can be read and written only while a map is unpacked.
typedef struct {
    uint64_t layout_hash;
    int width, height;             // 0 while it is packed
    ExploredSector **sectors;      // null for an unexplored sector
    VEC(int) dirty_sector_indexes; // the sectors changed since explored_map_mark_saved()
    Buffer packed;
    // For partial redraws: every change after number `recent_start_count` is in `recent_bounds`.
    int64_t change_count, recent_start_count;
    Bounds recent_bounds;
} ExploredMap;

// Returns an empty, packed map. The caller frees it with explored_map_free().
[[nodiscard]] ExploredMap *explored_map_create(uint64_t layout_hash);
void explored_map_free(ExploredMap *map);
// Each does nothing if `map` is already in that state. Packing requires that no sector is dirty.
void explored_map_pack(ExploredMap *map);
void explored_map_unpack(ExploredMap *map, int width, int height);
// Adds a sector to `map`, which must be packed.
void explored_map_add_packed_sector(ExploredMap *map, int sector_index,
                                    const TileCode tiles[SECTOR_CELLS], const ExploredItem *items,
                                    int item_count);

// Returns whether the map changed. `cell` must be inside the level.
bool explored_map_set_cell(ExploredMap *map, Point cell, ExploredCell value);
// Copies from `source` those cells of the sector that are unexplored in `map`.
void explored_map_merge_sector(ExploredMap *map, int sector_index, const ExploredSector *source);
void explored_map_reset_recent(ExploredMap *map);
void explored_map_mark_saved(ExploredMap *map);

// Never returns null: an unexplored sector is all zeros.
const ExploredSector *explored_map_get_sector(const ExploredMap *map, int sector_index);
// Returns the `count` tiles eastwards from `first`, which must all be inside the level. The result
// points into `buffer`, whose capacity must be `count` + EXPLORED_MAP_ROW_PADDING.
static constexpr int EXPLORED_MAP_ROW_PADDING = 2 * SECTOR_SIDE;
const TileCode *explored_map_read_row(const ExploredMap *map, Point first, int count,
                                      TileCode *buffer);

// Iterates over the items in every sector that overlaps `cells`, so some lie outside `cells`:
//     for (ExploredItemIterator iterator = explored_map_iterate_items(map, cells);
//          explored_map_next_item(&iterator);)
//         use(iterator.position);
typedef struct {
    const ExploredMap *explored_map;
    SectorIterator sector_iterator;
    const ExploredSector *sector;
    int item_index;
    Point position;
    uint16_t item;
} ExploredItemIterator;

ExploredItemIterator explored_map_iterate_items(const ExploredMap *map, Bounds cells);
bool explored_map_next_item(ExploredItemIterator *iterator);

// The index in `sector->items` at which an item at `offset` is, or would be inserted.
static inline int explored_map_find_item_index(const ExploredSector *sector, int offset) {
    int index = 0;
    while (index < sector->item_count && sector->items[index].offset < offset)
        index++;
    return index;
}

static inline uint16_t explored_map_get_sector_item(const ExploredSector *sector, int offset) {
    uint16_t item = 0;
    for (int i = 0; i < sector->item_count; i++)
        item = sector->items[i].offset == offset ? sector->items[i].item : item;
    return item;
}

static inline TileCode explored_map_get_tile(const ExploredMap *map, Point cell) {
    if (!point_is_inside(cell, map->width, map->height))
        return 0;
    const ExploredSector *sector = map->sectors[sector_get_index(map->width, cell)];
    return sector ? sector->tiles[sector_get_offset(cell)] : 0;
}

static inline ExploredCell explored_map_get_cell(const ExploredMap *map, Point cell) {
    TileCode tile = explored_map_get_tile(map, cell);
    if (!tile)
        return (ExploredCell){};
    const ExploredSector *sector = map->sectors[sector_get_index(map->width, cell)];
    return (ExploredCell){tile, explored_map_get_sector_item(sector, sector_get_offset(cell))};
}
