#include "world_tools/cli.h"

#include <stdio.h>
#include <unistd.h>

#include "content/source_location.h"
#include "content/world_loader.h"
#include "world_tools/export.h"
#include "world_tools/reachability_check.h"
#include "world_tools/usage_check.h"

// Prints and frees `output`, and returns `is_success`.
static bool print_result(bool is_success, Buffer *output) {
    fputs(buffer_get_text(output), is_success ? stdout : stderr);
    buffer_free(output);
    return is_success;
}

bool world_tools_export_world(const char *output_directory) {
    Buffer output = {};
    bool is_exported = export_builtin_world(output_directory, &output);
    if (is_exported)
        buffer_format(&output, "%s: exported; play it with --world\n", output_directory);
    return print_result(is_exported, &output);
}

static void append_translation_notes(const World *world, Buffer *output) {
    Buffer gaps = {};
    translation_audit_list_gaps(world, &gaps);
    source_location_append_notes(output, buffer_get_text(&gaps));
    buffer_free(&gaps);
}

bool world_tools_check_world(const char *world_path) {
    Buffer output = {};
    World *world = world_loader_load_path(world_path, &output);
    if (!world)
        return print_result(false, &output);
    // Notes are printed first, so that they cannot scroll the problems off the screen.
    append_translation_notes(world, &output);
    world_loader_list_notes(world, &output);
    usage_list_unplaced(world, &output);
    bool is_valid = reachability_check_world(world, &output) == 0;
    if (is_valid)
        buffer_format(&output, "%s: no problems\n", world_path ? world_path : "the built-in world");
    world_loader_free_world(world);
    return print_result(is_valid, &output);
}

void world_tools_print_notes(const World *world) {
    Buffer notes = {};
    world_loader_list_notes(world, &notes);
    fputs(buffer_get_text(&notes), stderr);
    buffer_free(&notes);
}

bool world_tools_show_level(const char *world_path, LevelPreviewOptions options) {
    const char *no_color_value = getenv("NO_COLOR");
    bool uses_colour = isatty(STDOUT_FILENO) && !(no_color_value && *no_color_value);
    options.palette = uses_colour ? PALETTE_256 : PALETTE_NONE;
    Buffer output = {};
    World *world = world_loader_load_path(world_path, &output);
    if (world)
        world_tools_print_notes(world);
    bool is_rendered = world && level_preview_render(world, &options, &output);
    world_loader_free_world(world);
    return print_result(is_rendered, &output);
}
