// Draws the cells that a hero sees or has explored, with their items and creatures.
#pragma once

#include "terminal/screen_buffer.h"
#include "view/view.h"

// Marks a ping on a cell that has nothing else to show.
static constexpr char PING_GLYPH = 'X';

// A box of the screen. `origin` is the level cell at its top left.
typedef struct {
    ScreenBuffer *screen;
    ScreenRect box;
    Point origin;
    bool is_monochrome; // visible cells are bold instead of coloured
    bool is_printed;    // for line mode: floor that is not visible is drawn as ':'
} MapViewport;

// Moves `viewport->origin` only if the hero's field of view would leave the box.
void map_renderer_follow_hero(MapViewport *viewport, const View *view);
void map_renderer_follow_cursor(MapViewport *viewport, const View *view, Point cursor);
void map_renderer_centre_viewport(MapViewport *viewport, const View *view, Point focus);
// The bounds of all visible cells and creatures. Outside them only the explored map is drawn.
Bounds map_renderer_get_live_bounds(const View *view);
// The part of `viewport` that shows `cells`, which must overlap it.
MapViewport map_renderer_clip_viewport(const MapViewport *viewport, Bounds cells);
// `viewport->box` must be blank, and inside the screen.
void map_renderer_draw_map(const MapViewport *viewport, const View *view);
// Draws the party members on this level, visible or not.
void map_renderer_draw_party(const MapViewport *viewport, const View *view);
// Highlights the line of fire and the area of a blast, as far as the hero has explored them.
void map_renderer_draw_aim(const MapViewport *viewport, const View *view, const Ability *ability,
                           Point target);
void map_renderer_set_cursor(const MapViewport *viewport, Point cell);
TextAttributes map_renderer_get_creature_attributes(const View *view,
                                                    const VisibleCreature *creature);
