// Renders a level as text: either the full map, or what a hero sees from one position.
#pragma once

#include "base/buffer.h"
#include "game/api/game.h"
#include "terminal/capabilities.h"

typedef struct {
    const char *level_id;       // see level_graph_find_level()
    GameSettings game_settings; // the seed of generated levels, and the FOV algorithm
    bool has_viewpoint;         // false renders the full map
    Point viewpoint;            // zero-based
    int light_radius;           // at most FOV_MAX_RADIUS
    Palette palette;
} LevelPreviewOptions;

// Appends a heading and the map to `out`. On failure, appends an error line instead.
[[nodiscard]] bool level_preview_render(const World *world, const LevelPreviewOptions *options,
                                        Buffer *out);
