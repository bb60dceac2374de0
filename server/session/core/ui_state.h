// The part of a session that decides what a key means: the open menu or the map cursor.
#pragma once

#include "game/api/game.h"
#include "terminal/key_decoder.h"
#include "ui/screen_renderer.h"

typedef enum {
    MENU_NONE,
    MENU_DIALOGUE,
    MENU_INVENTORY,
    MENU_RECIPIENT,
    MENU_SKILLS,
    // The rest have no selectable rows.
    MENU_HELP,
    MENU_MORE_HELP,
    MENU_JOURNAL,
    MENU_HERO,
    MENU_MESSAGES,
    MENU_ONLINE,
    MENU_LEADERBOARD,
    MENU_PARTY,
} MenuType;

// Keeps a menu's selection on the same subject while other players change the rows.
typedef struct {
    MenuChoiceIdList shown_subjects; // the rows as the player last saw them
    MenuType shown_menu;             // MENU_NONE if `shown_subjects` is invalid
    int last_index;                  // of a selection whose subject no longer exists
    bool is_renumbered; // since the menu opened, so a digit may not mean what the player read
} MenuSelection;

// A zeroed UiState is the map, with no menu and no cursor. It owns no memory.
typedef struct {
    MenuType menu;
    MenuCursor menu_cursor;
    FocusMode focus;
    Point cursor;
    Command pending_command;      // awaits its target or its recipient
    const Ability *aimed_ability; // borrowed from the world
    CreatureId last_target;
    bool is_alarmed;              // an alarm was raised while `menu` was open
    Time ignore_keys_deadline_ms; // TIME_NEVER until the next frame starts the timeout
    Direction heading;            // of the hero's last step
    Key last_key;
    // The movement key that opened a dialogue. Its auto-repeats are ignored until the deadline.
    Key repeating_key;
    Time repeat_deadline_ms;
} UiState;

// Whether a menu or the map cursor receives the keys.
static inline bool ui_state_is_modal(const UiState *ui) {
    return ui->menu != MENU_NONE || ui->focus != FOCUS_HERO;
}

// Drops keys from now until shortly after the next frame, since they were meant for another mode.
static inline void ui_state_ignore_keys_briefly(UiState *ui) {
    ui->ignore_keys_deadline_ms = TIME_NEVER;
}
