// Loads and changes a player's preferences.
#pragma once

#include "session/core/session_state.h"

typedef enum { TOGGLE_ASCII, TOGGLE_COLOUR, TOGGLE_WATCHABLE } PreferenceToggle;

// Loads the hero's stored preferences, but keeps those that were chosen during the login.
void preference_commands_load(Session *session);
// Selects the preferred language, or English if the world lacks it.
void preference_commands_apply_language(Session *session);

// Command handlers.
void preference_commands_set_language(Session *session, int, const char *argument);
void preference_commands_set_style(Session *session, int style, const char *);
// `toggle` is a PreferenceToggle.
void preference_commands_toggle(Session *session, int toggle, const char *argument);
void preference_commands_set_keyboard(Session *session, int, const char *argument);
