// Travel by name or bearing, for players who do not use the map.
#pragma once

#include "session/core/session_state.h"

void navigation_free(NavigationState *navigation);
// Records the positions of visible NPCs, so that the hero can return to one, visited blood,
// and whom the hero follows.
void navigation_record_view(NavigationState *navigation, const View *view);
// While following a trail: sends the command to travel to the next drop, if the last is reached.
void navigation_resume_trail(Session *session);

// Command handlers.

// `query` is the name of a creature, a companion or a landmark, the word for a ping, or a bearing
// such as "3 east 2 north".
void navigation_travel(Session *session, int, const char *query);
// Without `query`, marks the hero's own cell.
void navigation_ping(Session *session, int, const char *query);
void navigation_talk(Session *session, int, const char *name);
// Follows the companion `name`, or without one a blood trail, drop by drop, until it ends or the
// hero is interrupted.
void navigation_follow(Session *session, int, const char *name);
