// Opens and positions the cursor on the map, for looking, aiming and the level map.
#pragma once

#include "session/core/session_state.h"

// Command handlers.
void map_cursor_look(Session *session, int, const char *name);
void map_cursor_show_level(Session *session, int, const char *);

// Lets the player aim `command`, starting at their last target or else the nearest enemy.
void map_cursor_aim(Session *session, Command command, const Ability *ability);
// Clamps `cell` to the level, and targets the enemy there, if any.
void map_cursor_move_to(UiState *ui, const View *view, Point cell);
// Keeps the aiming cursor on its target as that moves.
void map_cursor_track_target(UiState *ui, const View *view);
