#include "view/explored_map.h"

#include <assert.h>

static int count_sectors(const ExploredMap *map) {
    return sector_count_along_axis(map->width) * sector_count_along_axis(map->height);
}

ExploredMap *explored_map_create(uint64_t layout_hash) {
    ExploredMap *map = NEW(ExploredMap);
    map->layout_hash = layout_hash;
    return map;
}

static void free_sectors(ExploredMap *map) {
    for (int i = 0; i < count_sectors(map); i++)
        free(map->sectors[i]);
    free(map->sectors);
    VEC_FREE(map->dirty_sector_indexes);
    *map = (ExploredMap){
        .layout_hash = map->layout_hash, .packed = map->packed, .change_count = map->change_count};
}

void explored_map_free(ExploredMap *map) {
    free_sectors(map);
    buffer_free(&map->packed);
    free(map);
}

static ExploredSector *resize_sector(ExploredSector *sector, int item_count) {
    sector = alloc_resize(sector, 1, sizeof *sector + (size_t)item_count * sizeof *sector->items);
    sector->item_count = (int16_t)item_count;
    return sector;
}

// A packed sector is this header, its items, and then two bytes for each run of equal tiles: the
// length minus 1, and the tile code.
typedef struct {
    int16_t sector_index, item_count;
} PackedSectorHeader;

void explored_map_add_packed_sector(ExploredMap *map, int sector_index,
                                    const TileCode tiles[SECTOR_CELLS], const ExploredItem *items,
                                    int item_count) {
    Buffer *out = &map->packed;
    buffer_append(out, &(PackedSectorHeader){(int16_t)sector_index, (int16_t)item_count},
                  sizeof(PackedSectorHeader));
    buffer_append(out, items, (size_t)item_count * sizeof *items);
    for (int first = 0, end = 1; first < SECTOR_CELLS; first = end++) {
        while (end < SECTOR_CELLS && tiles[end] == tiles[first])
            end++;
        buffer_append_byte(out, end - first - 1);
        buffer_append_byte(out, tiles[first]);
    }
}

void explored_map_pack(ExploredMap *map) {
    assert(map->dirty_sector_indexes.count == 0);
    for (int i = 0; i < count_sectors(map); i++) {
        const ExploredSector *sector = map->sectors[i];
        if (sector)
            explored_map_add_packed_sector(map, i, sector->tiles, sector->items,
                                           sector->item_count);
    }
    free_sectors(map);
    buffer_shrink(&map->packed);
}

// Returns the start of the next packed sector.
static const uint8_t *unpack_sector(ExploredMap *map, const uint8_t *next) {
    PackedSectorHeader header;
    memcpy(&header, next, sizeof header);
    ExploredSector *sector = resize_sector(nullptr, header.item_count);
    sector->is_dirty = false;
    size_t items_size = (size_t)header.item_count * sizeof *sector->items;
    memcpy(sector->items, next + sizeof header, items_size);
    next += sizeof header + items_size;
    for (int offset = 0; offset < SECTOR_CELLS; offset += next[0] + 1, next += 2)
        memset(sector->tiles + offset, next[1], next[0] + 1U);

    if (header.sector_index < count_sectors(map) && !map->sectors[header.sector_index])
        map->sectors[header.sector_index] = sector;
    else
        free(sector);
    return next;
}

void explored_map_unpack(ExploredMap *map, int width, int height) {
    if (map->sectors)
        return;
    explored_map_reset_recent(map);
    map->width = width;
    map->height = height;
    map->sectors = NEW_ARRAY(ExploredSector *, count_sectors(map));
    const uint8_t *start = (const uint8_t *)buffer_get_text(&map->packed);
    for (const uint8_t *next = start; next < start + map->packed.length;)
        next = unpack_sector(map, next);
    buffer_free(&map->packed);
}

static ExploredSector *get_or_create_sector(ExploredMap *map, int sector_index) {
    if (!map->sectors[sector_index])
        map->sectors[sector_index] = NEW(ExploredSector);
    return map->sectors[sector_index];
}

static void record_change(ExploredMap *map, int sector_index, Bounds cells) {
    map->change_count++;
    map->recent_bounds = bounds_unite(map->recent_bounds, cells);
    if (!map->sectors[sector_index]->is_dirty)
        VEC_PUSH(map->dirty_sector_indexes, sector_index);
    map->sectors[sector_index]->is_dirty = true;
}

// May reallocate `*sector_pointer`.
static void set_item(ExploredSector **sector_pointer, ExploredItem item) {
    ExploredSector *sector = *sector_pointer;
    int index = explored_map_find_item_index(sector, item.offset);
    int tail_index = index + (explored_map_get_sector_item(sector, item.offset) != 0);
    int tail_count = sector->item_count - tail_index, new_tail_index = index + (item.item != 0);
    if (new_tail_index > tail_index)
        sector = *sector_pointer = resize_sector(sector, new_tail_index + tail_count);
    memmove(sector->items + new_tail_index, sector->items + tail_index,
            (size_t)tail_count * sizeof item);
    sector->item_count = (int16_t)(new_tail_index + tail_count);
    if (item.item)
        sector->items[index] = item;
}

bool explored_map_set_cell(ExploredMap *map, Point cell, ExploredCell value) {
    assert(point_is_inside(cell, map->width, map->height));
    int sector_index = sector_get_index(map->width, cell), offset = sector_get_offset(cell);
    ExploredSector *sector = get_or_create_sector(map, sector_index);
    bool is_same_item = explored_map_get_sector_item(sector, offset) == value.item;
    if (is_same_item && sector->tiles[offset] == value.tile)
        return false;

    sector->tiles[offset] = value.tile;
    if (!is_same_item)
        set_item(&map->sectors[sector_index], (ExploredItem){(uint16_t)offset, value.item});
    record_change(map, sector_index, (Bounds){cell, cell});
    return true;
}

void explored_map_merge_sector(ExploredMap *map, int sector_index, const ExploredSector *source) {
    TileCode new_tiles[SECTOR_CELLS], combined_bits = 0;
    const TileCode *known_tiles = explored_map_get_sector(map, sector_index)->tiles;
    for (int i = 0; i < SECTOR_CELLS; i++) {
        new_tiles[i] = known_tiles[i] ? 0 : source->tiles[i];
        combined_bits |= new_tiles[i];
    }
    if (!combined_bits)
        return;

    TileCode *tiles = get_or_create_sector(map, sector_index)->tiles;
    for (int i = 0; i < SECTOR_CELLS; i++)
        tiles[i] |= new_tiles[i];
    for (int i = 0; i < source->item_count; i++)
        if (new_tiles[source->items[i].offset])
            set_item(&map->sectors[sector_index], source->items[i]);
    Point origin = sector_get_origin(map->width, sector_index);
    record_change(map, sector_index, (Bounds){origin, sector_get_cell(origin, SECTOR_CELLS - 1)});
}

void explored_map_reset_recent(ExploredMap *map) {
    map->recent_start_count = map->change_count;
    map->recent_bounds = BOUNDS_EMPTY;
}

void explored_map_mark_saved(ExploredMap *map) {
    VEC_EACH (sector_index, map->dirty_sector_indexes)
        map->sectors[*sector_index]->is_dirty = false;
    map->dirty_sector_indexes.count = 0;
}

const ExploredSector *explored_map_get_sector(const ExploredMap *map, int sector_index) {
    static const ExploredSector unexplored;
    return map->sectors[sector_index] ? map->sectors[sector_index] : &unexplored;
}

const TileCode *explored_map_read_row(const ExploredMap *map, Point first, int count,
                                      TileCode *buffer) {
    int sector_index = sector_get_index(map->width, first);
    int first_column = sector_get_offset((Point){first.x, 0}),
        row_offset = sector_get_offset((Point){0, first.y});
    for (int i = 0; i < first_column + count; i += SECTOR_SIDE)
        memcpy(buffer + i, explored_map_get_sector(map, sector_index++)->tiles + row_offset,
               SECTOR_SIDE);
    return buffer + first_column;
}

ExploredItemIterator explored_map_iterate_items(const ExploredMap *map, Bounds cells) {
    return (ExploredItemIterator){.explored_map = map,
                                  .sector_iterator =
                                      sector_iterate_bounds(map->width, map->height, cells)};
}

bool explored_map_next_item(ExploredItemIterator *iterator) {
    while (!iterator->sector || iterator->item_index == iterator->sector->item_count) {
        if (!sector_advance_iterator(&iterator->sector_iterator))
            return false;
        iterator->sector = iterator->explored_map->sectors[iterator->sector_iterator.index];
        iterator->item_index = 0;
    }
    ExploredItem item = iterator->sector->items[iterator->item_index++];
    iterator->position =
        sector_get_cell(sector_get_iterator_origin(&iterator->sector_iterator), item.offset);
    iterator->item = item.item;
    return true;
}
