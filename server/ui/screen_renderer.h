// Lays out and draws one frame of full-screen mode.
#pragma once

#include "ui/menu_renderer.h"
#include "ui/message_log.h"
#include "ui/region_hash.h"
#include "ui/render_context.h"

static constexpr int SCREEN_RENDERER_MIN_COLUMNS = 30;
static constexpr int SCREEN_RENDERER_MIN_ROWS = 12;

typedef enum {
    FOCUS_HERO,
    FOCUS_LOOK,  // a cursor on the map
    FOCUS_AIM,   // a cursor with a line of fire
    FOCUS_LEVEL, // a cursor on a map that fills the window
} FocusMode;

// The map's position and size in the last frame. A zero-initialized one centres on the hero.
typedef struct {
    Point origin;
    uint64_t layout_hash;
    int width, height;
} Camera;

// The inputs of a frame other than the View. Every pointer is borrowed.
typedef struct {
    const TerminalCapabilities *terminal;
    Camera *camera;
    RegionHashes *region_hashes; // of the frame on the terminal; zeroed if there is none
    const MessageLog *message_log;
    FocusMode focus;
    Point cursor;
    const Ability *ability;  // for FOCUS_AIM
    MenuCursor *menu_cursor; // if not null, RenderContext.menu is open
    Message prompt;          // if it has an id, the player is typing `input_text`
    const char *input_text;
    const char *spectator_names; // "" if there are none
    bool is_in_danger;           // an open menu may be hiding a threat
    bool is_spectating;          // the View is another player's
} FrameParameters;

// Draws on `context->screen`, in the language of `context->formatter`.
void screen_renderer_draw_frame(RenderContext *context, const View *view,
                                const FrameParameters *frame);
