#include "ui/map_renderer.h"

#include "base/int_math.h"
#include "grid/bresenham.h"
#include "ui/camera.h"
#include "view/view_query.h"

static constexpr int CURSOR_MARGIN = 3;
static constexpr char THREAT_GLYPH = 'x';

static CameraExtent make_extent(int centre, int radius) {
    return (CameraExtent){centre - radius, centre + radius};
}

// Extends `lit`, the hero's light radius, to all of `visible` if the result fits the viewport.
static CameraExtent extend_if_fits(CameraExtent lit, CameraExtent visible, int viewport_size) {
    CameraExtent combined = {min_int(lit.first, visible.first), max_int(lit.last, visible.last)};
    return combined.last - combined.first < viewport_size ? combined : lit;
}

static void follow_focus(MapViewport *viewport, const View *view, Point focus,
                         CameraExtent horizontal, CameraExtent vertical) {
    const ExploredMap *map = view->explored_map;
    Point *origin = &viewport->origin;
    origin->x = camera_follow_axis(origin->x, focus.x, horizontal, viewport->box.width, map->width);
    origin->y = camera_follow_axis(origin->y, focus.y, vertical, viewport->box.height, map->height);
}

Bounds map_renderer_get_live_bounds(const View *view) {
    Bounds live = view->visions[0]->bounds;
    for (int i = 1; i < view->vision_count; i++)
        live = bounds_unite(live, view->visions[i]->bounds);
    VEC_EACH (creature, view->creatures)
        live = bounds_unite(live, (Bounds){creature->position, creature->position});
    for (const PingView *ping = view->pings; ping < view->pings + view->ping_count; ping++)
        live = bounds_unite(live, (Bounds){ping->position, ping->position});
    return live;
}

MapViewport map_renderer_clip_viewport(const MapViewport *viewport, Bounds cells) {
    Point origin = viewport->origin;
    MapViewport clipped = *viewport;
    clipped.origin = (Point){max_int(cells.min.x, origin.x), max_int(cells.min.y, origin.y)};
    clipped.box =
        (ScreenRect){viewport->box.x + clipped.origin.x - origin.x,
                     viewport->box.y + clipped.origin.y - origin.y,
                     min_int(cells.max.x + 1, origin.x + viewport->box.width) - clipped.origin.x,
                     min_int(cells.max.y + 1, origin.y + viewport->box.height) - clipped.origin.y};
    return clipped;
}

void map_renderer_follow_hero(MapViewport *viewport, const View *view) {
    const Vision *vision = view->visions[0];
    Point position = view->position;
    Bounds visible = vision->bounds;
    CameraExtent horizontal = {visible.min.x, visible.max.x};
    CameraExtent vertical = {visible.min.y, visible.max.y};
    follow_focus(
        viewport, view, position,
        extend_if_fits(make_extent(position.x, vision->radius), horizontal, viewport->box.width),
        extend_if_fits(make_extent(position.y, vision->radius), vertical, viewport->box.height));
}

void map_renderer_follow_cursor(MapViewport *viewport, const View *view, Point cursor) {
    follow_focus(viewport, view, cursor, make_extent(cursor.x, CURSOR_MARGIN),
                 make_extent(cursor.y, CURSOR_MARGIN));
}

void map_renderer_centre_viewport(MapViewport *viewport, const View *view, Point focus) {
    viewport->origin =
        (Point){camera_centre_axis(focus.x, viewport->box.width, view->explored_map->width),
                camera_centre_axis(focus.y, viewport->box.height, view->explored_map->height)};
}

// Returns null if `cell` is outside the viewport.
static Cell *get_screen_cell(const MapViewport *viewport, Point cell) {
    Point offset = {cell.x - viewport->origin.x, cell.y - viewport->origin.y};
    if (!point_is_inside(offset, viewport->box.width, viewport->box.height))
        return nullptr;
    return screen_get_row(viewport->screen, viewport->box.y + offset.y) + viewport->box.x +
           offset.x;
}

static void draw_glyph(const MapViewport *viewport, Point position, char glyph,
                       TextAttributes attributes) {
    Cell *cell = get_screen_cell(viewport, position);
    if (cell)
        *cell = cell_make(glyph, viewport->is_monochrome ? attributes | ATTR_BOLD : attributes);
}

// The combined visibility of 64 consecutive cells of a row, with one bit for each.
typedef struct {
    uint64_t visible;
    uint64_t dim;          // visible only through mist
    uint64_t night_vision; // visible only by night vision
} RowVisibility;

static RowVisibility get_row_visibility(const View *view, Point first) {
    uint64_t visible = 0, clear = 0, normal_vision = 0;
    for (int i = 0; i < view->vision_count; i++) {
        const Vision *vision = view->visions[i];
        uint64_t row = fov_get_row(&vision->cells, first);
        visible |= row;
        clear |= vision->clear_radius
                     ? row & fov_get_disc_row(vision->cells.origin, vision->clear_radius, first)
                     : row;
        normal_vision |= vision->is_night_vision ? 0 : row;
    }
    return (RowVisibility){visible, visible & ~clear, visible & ~normal_vision};
}

static void tint_cells(Cell *cells, uint64_t mask, TextAttributes attributes) {
    for (; mask; mask &= mask - 1) {
        Cell *cell = &cells[__builtin_ctzll(mask)];
        *cell = *cell ? cell_make(cell_get_symbol(*cell), attributes) : 0;
    }
}

// Recolours the visible cells among `count` (at most 64) that are already drawn as explored.
static void colour_visible_cells(const MapViewport *viewport, const View *view, Point first,
                                 const TileCode *tiles, Cell *cells, int count) {
    uint64_t count_mask = UINT64_MAX >> (64 - count);
    RowVisibility visibility = get_row_visibility(view, first);
    for (uint64_t remaining = visibility.visible & count_mask; remaining;
         remaining &= remaining - 1) {
        int i = __builtin_ctzll(remaining);
        cells[i] = view->definitions->visible_tile_cells[tiles[i]];
    }
    tint_cells(cells, visibility.night_vision & count_mask, COLOUR_GREEN);
    tint_cells(cells, visibility.dim & count_mask, COLOUR_MIST);
    if (viewport->is_monochrome)
        tint_cells(cells, visibility.visible & count_mask, ATTR_BOLD);
}

static void draw_row(const MapViewport *viewport, const View *view, Point first, int count) {
    TileCode buffer[TERMINAL_MAX_COLUMNS + EXPLORED_MAP_ROW_PADDING];
    const TileCode *tiles = explored_map_read_row(view->explored_map, first, count, buffer);
    const Cell *explored_cells = view->definitions->explored_tile_cells;
    Cell *cells = get_screen_cell(viewport, first);
#pragma GCC unroll 4
    for (int i = 0; i < count; i++)
        cells[i] = explored_cells[tiles[i]];
    for (int i = 0; viewport->is_printed && i < count; i++)
        if (cell_get_symbol(cells[i]) == '.')
            cells[i] = cell_make(':', COLOUR_GREY);
    for (int i = 0; i < count; i += 64)
        colour_visible_cells(viewport, view, (Point){first.x + i, first.y}, tiles + i, cells + i,
                             min_int(count - i, 64));
}

static void draw_item(const MapViewport *viewport, const View *view, Point position,
                      const Appearance *appearance) {
    Cell *cell = get_screen_cell(viewport, position);
    if (!cell)
        return;
    RowVisibility visibility = get_row_visibility(view, position);
    if (!(visibility.visible & 1))
        *cell = cell_make(appearance->glyph, COLOUR_GREY);
    else if (visibility.dim & 1)
        draw_glyph(viewport, position, appearance->glyph, COLOUR_MIST);
    else
        draw_glyph(viewport, position, appearance->glyph,
                   visibility.night_vision & 1 ? COLOUR_LIME : appearance->colour);
}

static void draw_ground(const MapViewport *viewport, const View *view) {
    const ExploredMap *map = view->explored_map;
    Point origin = viewport->origin;
    Bounds drawn_bounds = bounds_intersect(
        (Bounds){origin, {origin.x + viewport->box.width - 1, origin.y + viewport->box.height - 1}},
        (Bounds){{0, 0}, {map->width - 1, map->height - 1}});
    if (drawn_bounds.min.x > drawn_bounds.max.x || drawn_bounds.min.y > drawn_bounds.max.y)
        return;
    for (Point first = drawn_bounds.min; first.y <= drawn_bounds.max.y; first.y++)
        draw_row(viewport, view, first, drawn_bounds.max.x - first.x + 1);
    for (ExploredItemIterator iterator = explored_map_iterate_items(map, drawn_bounds);
         explored_map_next_item(&iterator);)
        draw_item(viewport, view, iterator.position,
                  &view->definitions->items.items[iterator.item - 1].appearance);
}

TextAttributes map_renderer_get_creature_attributes(const View *view,
                                                    const VisibleCreature *creature) {
    if (creature->visibility == VISIBILITY_HEAT)
        return COLOUR_RED | ATTR_BOLD;
    if (creature->type == VISIBLE_SHAPE)
        return COLOUR_MIST | ATTR_BOLD;
    return (get_row_visibility(view, creature->position).night_vision & 1 ? COLOUR_LIME
                                                                          : creature->colour) |
           ATTR_BOLD;
}

// Reverse video marks the cell without hiding what is in it. A bare cell also gets `glyph`.
static void mark_cell(const MapViewport *viewport, Point position, char glyph, Colour colour) {
    Cell *cell = get_screen_cell(viewport, position);
    if (!cell)
        return;
    bool is_bare = !*cell || cell_get_symbol(*cell) == '.' || cell_get_symbol(*cell) == ':';
    *cell = is_bare ? cell_make(glyph, colour | ATTR_REVERSE)
                    : cell_make(cell_get_symbol(*cell), colour | ATTR_REVERSE);
}

void map_renderer_draw_map(const MapViewport *viewport, const View *view) {
    draw_ground(viewport, view);
    VEC_EACH (field, view->fields)
        draw_glyph(viewport, field->position, field->definition->appearance.glyph,
                   field->definition->appearance.colour);
    // A printed map may have no reverse video, so there the glyph hides all but creatures.
    for (int i = 0; viewport->is_printed && i < view->threatened_cells.count; i++)
        draw_glyph(viewport, view->threatened_cells.items[i], THREAT_GLYPH, COLOUR_RED);
    VEC_EACH (creature, view->creatures)
        draw_glyph(viewport, creature->position, creature->glyph,
                   map_renderer_get_creature_attributes(view, creature));
    draw_glyph(viewport, view->position, '@', view->colour | ATTR_BOLD);
    for (int i = view->ping_count - 1; i >= 0; i--)
        mark_cell(viewport, view->pings[i].position, PING_GLYPH, view->pings[i].colour);
    VEC_EACH (cell, view->threatened_cells)
        mark_cell(viewport, *cell, THREAT_GLYPH, COLOUR_RED);
}

void map_renderer_draw_party(const MapViewport *viewport, const View *view) {
    for (int i = 0; i < view->party_count; i++)
        if (view->party[i].is_on_same_level)
            draw_glyph(viewport, view->party[i].position, '@', view->party[i].colour | ATTR_BOLD);
}

static void highlight_cell(const MapViewport *viewport, Point position, Colour colour) {
    Cell *cell = get_screen_cell(viewport, position);
    if (cell)
        *cell = cell_make(*cell ? cell_get_symbol(*cell) : ' ', colour | ATTR_REVERSE);
}

// Draws an x on each cell of the line that is blocked or out of range.
static void draw_failed_aim(const MapViewport *viewport, const LineOfFireQuery *query,
                            const Ability *ability, Point target) {
    BresenhamLine line = bresenham_start(query->origin, target);
    bool is_blocked = false;
    for (int remaining_steps = point_count_steps(query->origin, target) - 1; remaining_steps > 0;
         remaining_steps--) {
        Point cell = bresenham_step(&line);
        is_blocked |= line_of_fire_is_blocked_at(query, cell) ||
                      !point_is_in_range(query->origin, cell, line_of_fire_get_range(ability));
        if (is_blocked)
            draw_glyph(viewport, cell, 'x', COLOUR_RED);
        else
            highlight_cell(viewport, cell, COLOUR_YELLOW);
    }
    highlight_cell(viewport, target, COLOUR_RED);
}

void map_renderer_draw_aim(const MapViewport *viewport, const View *view, const Ability *ability,
                           Point target) {
    int radius = ability->targeting == TARGETING_BLAST ? ability->radius : 0;
    for (int y = target.y - radius; radius && y <= target.y + radius; y++)
        for (int x = target.x - radius; x <= target.x + radius; x++)
            if (point_is_in_range(target, (Point){x, y}, radius) &&
                view_query_is_transparent(view, (Point){x, y}))
                highlight_cell(viewport, (Point){x, y}, COLOUR_ORANGE);

    LineOfFireQuery query = view_query_make_line_of_fire_query(view);
    LineOfFire line_of_fire;
    if (line_of_fire_trace(&query, ability, target, &line_of_fire)) {
        for (int i = 0;
             i < line_of_fire.length && !line_of_fire_is_blocked_at(&query, line_of_fire.cells[i]);
             i++)
            highlight_cell(viewport, line_of_fire.cells[i], COLOUR_YELLOW);
    } else if (!point_equal(target, view->position)) {
        draw_failed_aim(viewport, &query, ability, target);
    }
}

void map_renderer_set_cursor(const MapViewport *viewport, Point cell) {
    viewport->screen->cursor_x = viewport->box.x + cell.x - viewport->origin.x;
    viewport->screen->cursor_y = viewport->box.y + cell.y - viewport->origin.y;
}
