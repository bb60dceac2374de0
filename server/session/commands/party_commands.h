// Handlers of the commands that concern the hero's companions.
#pragma once

#include "session/core/session_state.h"

void party_commands_share_vision(Session *session, int, const char *argument);
void party_commands_set_pace(Session *session, int, const char *pace);
// Without `name`, follows the companion that was last followed, or else the nearest.
void party_commands_follow(Session *session, int, const char *name);
// Without `name`, approaches the nearest visible companion that is down.
void party_commands_revive(Session *session, int, const char *name);

// Sends `command_type`, which takes the folded name of a companion.
void party_commands_send_to_member(Session *session, CommandType command_type, const char *name);
// Returns the nearest visible companion that is down and matches `query`, which may be "", or null.
const VisibleCreature *party_commands_find_downed(const Session *session, const View *view,
                                                  const char *query);
