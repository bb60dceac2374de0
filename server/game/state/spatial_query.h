// Iterates over the creatures or sectors in a rectangle of a level. No creature may move meanwhile.
//     SpatialIterator nearby = spatial_query_radius(level, cell, radius);
//     while (spatial_next_hero(&nearby))
//         use(nearby.hero);
#pragma once

#include "game/state/game_state.h"

typedef struct {
    const Level *level;
    Bounds cells;
    SectorIterator sectors;
    Sector *sector;
    int index, count; // within the sector's heroes, followed by its monsters
    Hero *hero;
    Monster *monster;
    Creature *creature;
} SpatialIterator;

// `cells` must overlap the level.
static inline SpatialIterator spatial_query_bounds(const Level *level, Bounds cells) {
    return (SpatialIterator){level, cells,
                             .sectors = sector_iterate_bounds(level->opaque_cells.width,
                                                              level->opaque_cells.height, cells)};
}

// Covers the square of cells within `radius` steps of `centre`.
static inline SpatialIterator spatial_query_radius(const Level *level, Point centre, int radius) {
    return spatial_query_bounds(level, bounds_make_square(centre, radius));
}

static inline bool spatial_next_sector(SpatialIterator *iterator) {
    if (!sector_advance_iterator(&iterator->sectors))
        return false;
    iterator->sector = &iterator->level->sectors[iterator->sectors.index];
    return true;
}

// One action makes about a dozen queries, so this is inlined to specialize it for each caller.
[[gnu::always_inline]] static inline bool
spatial_next_matching(SpatialIterator *iterator, bool includes_heroes, bool includes_monsters) {
    do {
        while (iterator->index == iterator->count) {
            if (!spatial_next_sector(iterator))
                return false;
            iterator->index = 0;
            iterator->count = (includes_heroes ? iterator->sector->heroes.count : 0) +
                              (includes_monsters ? iterator->sector->monsters.count : 0);
        }
        int i = iterator->index++,
            hero_count = includes_heroes ? iterator->sector->heroes.count : 0;
        bool is_hero = !includes_monsters || i < hero_count;
        iterator->hero = is_hero ? iterator->sector->heroes.items[i] : nullptr;
        iterator->monster = is_hero ? nullptr : iterator->sector->monsters.items[i - hero_count];
        iterator->creature = is_hero ? &iterator->hero->creature : &iterator->monster->creature;
    } while (!bounds_contain(iterator->cells, iterator->creature->position));
    return true;
}

static inline bool spatial_next_hero(SpatialIterator *iterator) {
    return spatial_next_matching(iterator, true, false);
}

static inline bool spatial_next_monster(SpatialIterator *iterator) {
    return spatial_next_matching(iterator, false, true);
}

static inline bool spatial_next_creature(SpatialIterator *iterator) {
    return spatial_next_matching(iterator, true, true);
}
