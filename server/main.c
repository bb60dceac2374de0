// gloamd's entry point: parses the settings, then serves or runs the one action that they select.
#include <stdio.h>
#include <stdlib.h>

#include "config/config_file.h"
#include "content/world_loader.h"
#include "daemon/restart_preflight.h"
#include "server.h"
#include "world_tools/cli.h"

static constexpr int EXIT_USAGE = 2;

// Prints the errors and returns null on failure.
static World *load_selected_world(const ServerSettings *settings) {
    Buffer errors = {};
    World *world = world_loader_load_path(settings->world_path, &errors);
    if (!world)
        fputs(buffer_get_text(&errors), stderr);
    buffer_free(&errors);
    return world;
}

static bool run_preflight(const ServerSettings *settings) {
    World *world = load_selected_world(settings);
    if (!world)
        return false;
    Buffer warnings = {}, error = {};
    bool has_passed = preflight_run(settings, world, &warnings, &error);
    fprintf(stderr, "%sgloamd: %s\n", buffer_get_text(&warnings),
            has_passed ? PREFLIGHT_PASSED : buffer_get_text(&error));
    buffer_free(&warnings);
    buffer_free(&error);
    world_loader_free_world(world);
    return has_passed;
}

static bool run_server(const ServerSettings *settings) {
    World *world = load_selected_world(settings);
    if (!world)
        return false;
    world_tools_print_notes(world);
    return server_run(settings, world);
}

static bool show_level(const ServerSettings *settings) {
    LevelPreviewOptions preview = {.level_id = settings->preview.level_id,
                                   .game_settings = settings->game,
                                   .has_viewpoint = settings->preview.has_viewpoint,
                                   .viewpoint = settings->preview.viewpoint,
                                   .light_radius = settings->preview.light_radius};
    return world_tools_show_level(settings->world_path, preview);
}

static bool run_action(const ServerSettings *settings) {
    if (settings->should_print_help)
        option_table_print_help(stdout);
    else if (settings->should_print_config)
        config_file_print_template(stdout);
    else if (settings->should_print_version)
        puts("gloamd " GLOAM_VERSION);
    else if (settings->export_directory)
        return world_tools_export_world(settings->export_directory);
    else if (settings->check_world_path)
        return world_tools_check_world(settings->check_world_path);
    else if (settings->should_show_level)
        return show_level(settings);
    else
        return settings->should_check ? run_preflight(settings) : run_server(settings);
    return true;
}

int main(int argument_count, char **arguments) {
    ServerSettings settings;
    Buffer error = {};
    int status = EXIT_USAGE;
    if (settings_parse(&settings, argument_count, arguments, &error))
        status = run_action(&settings) ? EXIT_SUCCESS : EXIT_FAILURE;
    else
        fprintf(stderr, "gloamd: %s (see gloamd --help)\n", buffer_get_text(&error));
    settings_free(&settings);
    buffer_free(&error);
    return status;
}
