// Draws the hero's status, the party, and the visible creatures, items and landmarks.
#pragma once

#include "ui/region_hash.h"
#include "ui/render_context.h"

static constexpr int STATUS_PANEL_COMPACT_HEIGHT = 3;

// `spectator_names` is "" if there are none.
void status_panel_draw_full(RenderContext *context, ScreenRect box, const View *view,
                            const char *spectator_names, RegionHashes *hashes);
// An abbreviated panel, drawn below the map in a narrow window.
void status_panel_draw_compact(RenderContext *context, ScreenRect box, const View *view,
                               const char *spectator_names);
