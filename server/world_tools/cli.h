// gloamd's commands for world authors. Each prints its result to standard output and returns true,
// or prints errors to standard error and returns false. A null `world_path` selects the built-in
// world.
#pragma once

#include "world_tools/level_preview.h"

[[nodiscard]] bool world_tools_export_world(const char *output_directory);
[[nodiscard]] bool world_tools_check_world(const char *world_path);
// Overrides `options.palette`: uses colour if standard output is a terminal and NO_COLOR is unset
// or empty.
[[nodiscard]] bool world_tools_show_level(const char *world_path, LevelPreviewOptions options);

// Prints the notes about unread files and ambiguous lines to standard error.
void world_tools_print_notes(const World *world);
