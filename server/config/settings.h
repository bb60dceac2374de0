// gloamd's settings: the command line and the settings file, validated and with defaults applied.
#pragma once

#include "config/option_table.h"
#include "game/api/game.h"
#include "net/net.h"
#include "runtime/log.h"

// Owns its strings. It does not change after parsing, so any thread may read it.
typedef struct {
    NetSettings net;
    GameSettings game;
    bool has_seed;
    const char *database_path;
    const char *world_path;                     // null for the built-in world
    const char *control_path, *metrics_address; // null if off
    int max_sign_ups_per_hour;
    LogLevel log_level;
    bool defaults_to_line_mode, requires_invitation;
    bool is_builder_mode; // every player is a builder, and every listener is on loopback

    // Actions that replace serving.
    bool should_print_help, should_print_version, should_print_config, should_check;
    const char *export_directory, *check_world_path; // null unless given
    bool should_show_level;
    struct {
        const char *level_id;
        bool has_viewpoint;
        Point viewpoint;
        int light_radius;
    } preview; // for `should_show_level`

    char **arguments; // borrowed; a restart executes them again
    RawOption raw_options[OPT_COUNT];
    Buffer default_ssh_key_path, default_control_path;
} ServerSettings;

// On failure, `error` has the cause. Call settings_free() in either case.
[[nodiscard]] bool settings_parse(ServerSettings *settings, int count, char **arguments,
                                  Buffer *error);
void settings_free(ServerSettings *settings);
