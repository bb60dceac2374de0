#include "game/perception/map_reveal.h"

#include "base/int_math.h"

// Both tables are indexed by tile code. They use only a tile's appearance, so that a secret door is
// revealed exactly as a wall is.
typedef struct {
    TileCode apparent_codes[TILE_CODE_COUNT];
    bool is_open[TILE_CODE_COUNT]; // false only for solid rock
} TileLookup;

static TileLookup build_tile_lookup(const Level *level) {
    TileLookup lookup;
    for (int code = 0; code < TILE_CODE_COUNT; code++) {
        const TileDefinition *tile =
            &level->tile_definitions[level->tile_definitions[code].disguise_code
                                         ? level->tile_definitions[code].disguise_code
                                         : code];
        lookup.apparent_codes[code] = tile->code;
        lookup.is_open[code] = !tile->is_opaque || tile->is_walkable || tile->opened_code;
    }
    return lookup;
}

// A sector with a border of one cell.
static constexpr int PADDED_SECTOR_SIDE = SECTOR_SIDE + 2;

// Rock is revealed only where it is adjacent to an open cell.
static void reveal_sector(const Level *level, const TileLookup *lookup, Point corner,
                          TileCode *tiles) {
    const LevelTemplate *level_template = level->level_template;
    int width = min_int(level_template->width - corner.x, SECTOR_SIDE);
    int height = min_int(level_template->height - corner.y, SECTOR_SIDE);
    int first = corner.x ? -1 : 0, end = min_int(level_template->width - corner.x, SECTOR_SIDE + 1);
    uint8_t is_open[PADDED_SECTOR_SIDE][PADDED_SECTOR_SIDE];
    memset(is_open, lookup->is_open['#'], sizeof is_open);
    for (int y = corner.y ? -1 : 0; y <= height && corner.y + y < level_template->height; y++) {
        const TileCode *row =
            level->tiles + level_get_cell_index(level, (Point){corner.x, corner.y + y});
        for (int x = first; x < end; x++)
            is_open[y + 1][x + 1] = lookup->is_open[row[x]];
        for (int x = 0; y >= 0 && y < height && x < width; x++)
            tiles[y * SECTOR_SIDE + x] = lookup->apparent_codes[row[x]];
    }
    for (int y = 0; y < SECTOR_SIDE; y++) {
        const uint8_t *above = is_open[y], *middle = is_open[y + 1], *below = is_open[y + 2];
        for (int x = 0; x < SECTOR_SIDE; x++) {
            int is_near_open = above[x] | above[x + 1] | above[x + 2] | middle[x] | middle[x + 1] |
                               middle[x + 2] | below[x] | below[x + 1] | below[x + 2];
            tiles[y * SECTOR_SIDE + x] &= (TileCode)(0 - is_near_open);
        }
    }
}

void map_reveal_level(const Level *level, ExploredMap *explored_map) {
    TileLookup lookup = build_tile_lookup(level);
    for (int sector_index = 0; sector_index < level->sector_count; sector_index++) {
        ExploredSector revealed = {};
        reveal_sector(level, &lookup, sector_get_origin(level->level_template->width, sector_index),
                      revealed.tiles);
        explored_map_merge_sector(explored_map, sector_index, &revealed);
    }
}
