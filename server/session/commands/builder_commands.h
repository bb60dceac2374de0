// The commands with which a world's writer moves between levels and creates monsters and items.
#pragma once

#include "session/commands/command_table.h"

// `argument` is the id of a level, or else a marker on the hero's level.
CommandHandler builder_commands_warp;
// `argument` is "[COUNT] ID".
CommandHandler builder_commands_spawn;
