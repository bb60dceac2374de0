// Read-only queries about the cells, creatures and landmarks that a View's hero sees or has
// explored.
#pragma once

#include "view/line_of_fire.h"
#include "view/view.h"

// An item, or a tile that is notable, blood or stairs.
typedef struct {
    const Appearance *appearance;
    const TileDefinition *tile; // null for an item
    Point position;
} Landmark;

typedef VEC(Landmark) LandmarkList;

// A longer list is truncated to the nearest.
static constexpr int LANDMARK_LIST_MAX_COUNT = 200;

// The appearance of the top item, or else of the tile. `explored_cell` must be explored.
static inline const Appearance *view_query_get_appearance(const View *view,
                                                          ExploredCell explored_cell) {
    const Definitions *definitions = view->definitions;
    return explored_cell.item ? &definitions->items.items[explored_cell.item - 1].appearance
                              : &definitions->tiles[explored_cell.tile].appearance;
}

// Returns null if `cell` is unexplored.
const TileDefinition *view_query_get_tile(const View *view, Point cell);
// Whether `cell` is explored and not opaque.
bool view_query_is_transparent(const View *view, Point cell);
LineOfFireQuery view_query_make_line_of_fire_query(const View *view);
bool view_query_can_hit(const View *view, const Ability *ability, Point cell);
bool view_query_is_enemy(const VisibleCreature *creature);
// Returns null if the hero does not perceive that creature.
const VisibleCreature *view_query_find_creature(const View *view, CreatureId id);

// The types of item and of landmark tile that are visible: bit sets by item index and by tile code.
typedef struct {
    uint64_t items[(MAX_ITEM_TYPES + 63) / 64], tiles[TILE_CODE_COUNT / 64];
    int item_word_count; // the elements of `items` that the world's items need
} VisibleTypes;

VisibleTypes view_query_get_visible_types(const View *view);

// Both of these replace the contents of `landmarks`, sorted nearest first.
void view_query_list_visible_landmarks(const View *view, LandmarkList *landmarks);
// Only the nearest of each type, among the explored cells of this level.
void view_query_list_explored_landmarks(const View *view, LandmarkList *landmarks);
// Finds the nearest explored stairs that lead down (`depth_delta` 1) or up (-1). Returns false if
// there are none.
[[nodiscard]] bool view_query_find_stairs(const View *view, int depth_delta, Point *position);

// Returns null if the hero sees no field at `cell`.
const FieldDefinition *view_query_get_field(const View *view, Point cell);
bool view_query_is_threatened(const View *view, Point cell);
// Whether `cell` is threatened, or has a field that is a hazard.
bool view_query_is_dangerous(const View *view, Point cell);
