// Turns movement, combat and dialogue commands into Commands for the game.
#pragma once

#include "session/core/session_state.h"

// Command handlers.

// For a `command_type` that has no parameters.
void action_commands_send(Session *session, int command_type, const char *);
void action_commands_move(Session *session, int direction, const char *count);
// A direction in `argument` overrides `direction`.
void action_commands_run(Session *session, int direction, const char *argument);
void action_commands_close_door(Session *session, int, const char *direction);
void action_commands_pick_up(Session *session, int, const char *argument);
void action_commands_attack(Session *session, int, const char *target);
void action_commands_fire(Session *session, int, const char *target);
// Drinks the potion whose healing is closest to the hero's missing health.
void action_commands_heal(Session *session, int, const char *);
void action_commands_end_dialogue(Session *session, int, const char *);

// Handles `line` as a dialogue choice, by number or by words. Returns false if no dialogue is open.
[[nodiscard]] bool action_commands_choose_reply(Session *session, const char *line);
// Sends `command`, which uses `ability`. An aimed ability is aimed at the creature named `target`;
// if that is "", full screen opens the aiming cursor.
void action_commands_aim(Session *session, Command command, const Ability *ability,
                         const char *target);
