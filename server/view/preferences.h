// A player's settings, stored with the hero.
#pragma once

#include "definitions/message_catalog.h"

// The numeric values of both enums are stored in the database. Add new ones at the end.
typedef enum { STYLE_AUTO, STYLE_SCREEN, STYLE_PLAIN, STYLE_SPOKEN } DisplayStyle;
typedef enum { KEYBOARD_AUTO, KEYBOARD_RUSSIAN, KEYBOARD_PHONETIC, KEYBOARD_BDS } KeyboardLayout;

// The rules read only `allows_spectators`.
typedef struct {
    char language[LANGUAGE_CODE_SIZE]; // empty for English
    DisplayStyle style;
    bool is_ascii, is_monochrome, allows_spectators;
    KeyboardLayout keyboard_layout;
} Preferences;
