// The table of commands, which defines the key bindings, the command words and the help.
#pragma once

#include "session/core/session_state.h"

// As CommandEntry.argument: the command takes an optional argument that the help omits.
static constexpr MessageId UNLISTED_ARGUMENT = -1;

// `value` comes from the table, so that several commands can share a handler. `argument` is the
// rest of the line, or "" if a key was pressed.
typedef void CommandHandler(Session *session, int value, const char *argument);

typedef enum {
    SCOPE_GAME,
    SCOPE_LINE_HELP, // works in both modes, but only the help of line mode lists it
    SCOPE_LOGIN,     // also works at the name prompt
    SCOPE_BUILDER,   // exists only for a builder
} CommandScope;

typedef struct {
    const char *keys;
    MessageId word; // the player may type any of its forms
    MessageId help;
    MessageId argument;      // its description in the help, or 0 if the command takes none
    CommandHandler *handler; // null if the entry is a heading in the help
    int value;
    CommandScope scope;
} CommandEntry;

// In the order of the help.
extern const CommandEntry command_entries[];
extern const int command_entry_count;

bool command_table_is_available(const Session *session, const CommandEntry *entry);
// Returns null if `word` is no available command. The player's language takes precedence over
// English, since one word may be a different command in each.
const CommandEntry *command_table_find_word(const Session *session, const char *word);

// In the rest, `key` is the result of keyboard_layout_to_latin().

// Returns false if `key` is not bound.
bool command_table_run_key(Session *session, Key key);
// Returns false, and sets nothing, unless `key` is a movement key.
[[nodiscard]] bool command_table_get_direction(Key key, Direction *direction, bool *is_run);
bool command_table_is_menu_key(Key key, MenuType menu);
bool command_table_is_prompt_key(Key key);
