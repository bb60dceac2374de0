// The lists that line mode prints: "giant rat (r), 2 east; stairs down (>), 4 north". Each result
// is the render context's scratch text, and each call replaces the context's landmarks.
#pragma once

#include "ui/line_mode_renderer.h"

// The visible creatures, fields, pings, items and notable tiles.
const char *line_list_format_visible(const LineRenderer *renderer);
// The landmarks of the explored map.
const char *line_list_format_explored(const LineRenderer *renderer);
