#include "view/view_query.h"

#include "base/int_math.h"

const TileDefinition *view_query_get_tile(const View *view, Point cell) {
    TileCode code = explored_map_get_tile(view->explored_map, cell);
    return code ? &view->definitions->tiles[code] : nullptr;
}

bool view_query_is_transparent(const View *view, Point cell) {
    const TileDefinition *tile = view_query_get_tile(view, cell);
    return tile && !tile->is_opaque;
}

LineOfFireQuery view_query_make_line_of_fire_query(const View *view) {
    return (LineOfFireQuery){view->position, view->explored_map, .tiles = view->definitions->tiles};
}

bool view_query_can_hit(const View *view, const Ability *ability, Point cell) {
    LineOfFireQuery query = view_query_make_line_of_fire_query(view);
    LineOfFire line_of_fire;
    return line_of_fire_trace(&query, ability, cell, &line_of_fire);
}

bool view_query_is_enemy(const VisibleCreature *creature) {
    return creature->type == VISIBLE_MONSTER || creature->type == VISIBLE_SHAPE;
}

const VisibleCreature *view_query_find_creature(const View *view, CreatureId id) {
    VEC_EACH (creature, view->creatures)
        if (creature->id == id)
            return creature;
    return nullptr;
}

static bool is_nearer(const View *view, Point a, Point b) {
    return point_get_distance_squared(view->position, a) <
           point_get_distance_squared(view->position, b);
}

static void insert_landmark(const View *view, LandmarkList *landmarks, Landmark landmark,
                            bool is_unique_by_type) {
    for (int i = 0; is_unique_by_type && i < landmarks->count; i++) {
        if (landmarks->items[i].appearance != landmark.appearance)
            continue;
        if (!is_nearer(view, landmark.position, landmarks->items[i].position))
            return;
        VEC_REMOVE(*landmarks, i);
        break;
    }
    VEC_PUSH(*landmarks, landmark);
    int index = landmarks->count - 1;
    for (; index > 0 && is_nearer(view, landmark.position, landmarks->items[index - 1].position);
         index--)
        landmarks->items[index] = landmarks->items[index - 1];
    landmarks->items[index] = landmark;
    landmarks->count = min_int(landmarks->count, LANDMARK_LIST_MAX_COUNT);
}

static bool is_landmark(const TileDefinition *tile) {
    return tile->is_notable || tile->is_blood || tile->depth_delta;
}

static void add_visible_types(const ExploredMap *map, const Vision *vision, VisibleTypes *types,
                              bool is_tile_visible[TILE_CODE_COUNT]) {
    Bounds bounds = vision->bounds;
    for (Point first = bounds.min; first.y <= bounds.max.y; first.y++) {
        TileCode buffer[FOV_DIAMETER + EXPLORED_MAP_ROW_PADDING];
        const TileCode *tiles =
            explored_map_read_row(map, first, bounds.max.x - first.x + 1, buffer);
        for (uint64_t visible_bits = fov_get_row(&vision->cells, first); visible_bits;
             visible_bits &= visible_bits - 1)
            is_tile_visible[tiles[__builtin_ctzll(visible_bits)]] = true;
    }
    for (ExploredItemIterator iterator = explored_map_iterate_items(map, bounds);
         explored_map_next_item(&iterator);)
        types->items[(iterator.item - 1) / 64] |=
            (uint64_t)fov_contains(&vision->cells, iterator.position) << (iterator.item - 1) % 64;
}

VisibleTypes view_query_get_visible_types(const View *view) {
    VisibleTypes types = {.item_word_count = (view->definitions->items.count + 63) / 64};
    bool is_tile_visible[TILE_CODE_COUNT] = {};
    for (int i = 0; i < view->vision_count; i++)
        add_visible_types(view->explored_map, view->visions[i], &types, is_tile_visible);
    for (const bool *next = is_tile_visible;
         (next = memchr(next, true, (size_t)(is_tile_visible + TILE_CODE_COUNT - next))); next++) {
        int code = (int)(next - is_tile_visible);
        types.tiles[code / 64] |= (uint64_t)is_landmark(&view->definitions->tiles[code])
                                  << code % 64;
    }
    return types;
}

static void add_cell_landmarks(const View *view, LandmarkList *landmarks, Point cell,
                               bool is_unique_by_type) {
    ExploredCell explored_cell = explored_map_get_cell(view->explored_map, cell);
    const TileDefinition *tile = &view->definitions->tiles[explored_cell.tile];
    if (explored_cell.item)
        insert_landmark(view, landmarks,
                        (Landmark){view_query_get_appearance(view, explored_cell), nullptr, cell},
                        is_unique_by_type);
    if (is_landmark(tile))
        insert_landmark(view, landmarks, (Landmark){&tile->appearance, tile, cell},
                        is_unique_by_type);
}

static bool is_in_earlier_vision(const View *view, int vision_index, Point cell) {
    for (int i = 0; i < vision_index; i++)
        if (fov_contains(&view->visions[i]->cells, cell))
            return true;
    return false;
}

void view_query_list_visible_landmarks(const View *view, LandmarkList *landmarks) {
    landmarks->count = 0;
    for (int i = 0; i < view->vision_count; i++)
        for (FovIterator iterator = {.fov = &view->visions[i]->cells}; fov_next_cell(&iterator);)
            if (!is_in_earlier_vision(view, i, iterator.position))
                add_cell_landmarks(view, landmarks, iterator.position, false);
}

void view_query_list_explored_landmarks(const View *view, LandmarkList *landmarks) {
    landmarks->count = 0;
    const ExploredMap *map = view->explored_map;
    int sector_count = sector_count_along_axis(map->width) * sector_count_along_axis(map->height);
    for (int sector_index = 0; sector_index < sector_count; sector_index++) {
        Point origin = sector_get_origin(map->width, sector_index);
        const ExploredSector *sector = map->sectors[sector_index];
        for (int i = 0, item_index = 0; sector && i < SECTOR_CELLS; i++) {
            bool has_item =
                item_index < sector->item_count && sector->items[item_index].offset == i;
            item_index += has_item;
            if (has_item || is_landmark(&view->definitions->tiles[sector->tiles[i]]))
                add_cell_landmarks(view, landmarks, sector_get_cell(origin, i), true);
        }
    }
}

bool view_query_find_stairs(const View *view, int depth_delta, Point *position) {
    LandmarkList landmarks = {};
    view_query_list_explored_landmarks(view, &landmarks);
    bool is_found = false;
    VEC_EACH (landmark, landmarks) {
        if (!is_found && landmark->tile && landmark->tile->depth_delta == depth_delta) {
            *position = landmark->position;
            is_found = true;
        }
    }
    VEC_FREE(landmarks);
    return is_found;
}

const FieldDefinition *view_query_get_field(const View *view, Point cell) {
    VEC_EACH (field, view->fields)
        if (point_equal(field->position, cell))
            return field->definition;
    return nullptr;
}

bool view_query_is_threatened(const View *view, Point cell) {
    VEC_EACH (threatened, view->threatened_cells)
        if (point_equal(*threatened, cell))
            return true;
    return false;
}

bool view_query_is_dangerous(const View *view, Point cell) {
    const FieldDefinition *field = view_query_get_field(view, cell);
    return (field && field->is_hazard) || view_query_is_threatened(view, cell);
}
