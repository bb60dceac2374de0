#include "session/commands/builder_commands.h"

#include <ctype.h>

#include "definitions/level_graph.h"
#include "session/core/name_matcher.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"

void builder_commands_warp(Session *session, int, const char *argument) {
    LevelKey key = level_graph_find_level(game_get_world(*session->manager->game), argument);
    if (!*argument)
        OUTPUT_ERROR(session, LABEL_BUILDER_USAGE);
    else if (key != LEVEL_KEY_NONE)
        session_send_command(session, (Command){COMMAND_WARP_TO_LEVEL, .index = key});
    else
        session_send_command(session, (Command){COMMAND_WARP_TO_MARKER, .text = argument});
}

void builder_commands_spawn(Session *session, int, const char *argument) {
    char id[MATCHER_QUERY_SIZE];
    const char *rest = matcher_split_word(argument, id);
    int count = 1;
    if (*rest) {
        count = matcher_parse_number(id);
        rest = matcher_split_word(rest, id);
    }
    for (char *letter = id; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    if (!*id || !count || *rest)
        OUTPUT_ERROR(session, LABEL_BUILDER_USAGE);
    else
        session_send_command(session, (Command){COMMAND_SPAWN, .count = count, .text = id});
}
