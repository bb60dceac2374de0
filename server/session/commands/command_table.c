#include "session/commands/command_table.h"

#include "base/count_of.h"
#include "session/commands/account_commands.h"
#include "session/commands/action_commands.h"
#include "session/commands/builder_commands.h"
#include "session/commands/chat_commands.h"
#include "session/commands/item_commands.h"
#include "session/commands/map_cursor.h"
#include "session/commands/menu_controller.h"
#include "session/commands/navigation_commands.h"
#include "session/commands/party_commands.h"
#include "session/commands/preference_commands.h"
#include "session/commands/spectator.h"
#include "session/core/name_matcher.h"

static void open_command_prompt(Session *session, int, const char *) {
    session->input.prompt = PROMPT_COMMAND;
}

static void redraw_screen(Session *session, int, const char *) {
    screen_diff_invalidate(&session->output.screen_diff);
}

#define NAMED(name) LABEL_WORD_##name, LABEL_HELP_##name
#define HEADING_ENTRY(label) .keys = "", .help = (label)
#define MOVE_ENTRY(step_keys, direction)                                                           \
    .keys = (step_keys), .word = LABEL_##direction, .argument = UNLISTED_ARGUMENT,                 \
    .handler = action_commands_move, .value = direction
#define RUN_ENTRY(run_keys, direction)                                                             \
    .keys = (run_keys), .handler = action_commands_run, .value = direction

const CommandEntry command_entries[] = {
    {HEADING_ENTRY(LABEL_HELP_MOVING)},
    {MOVE_ENTRY("kw8", NORTH)},
    {MOVE_ENTRY("ld6", EAST)},
    {MOVE_ENTRY("js2", SOUTH)},
    {MOVE_ENTRY("ha4", WEST)},
    {MOVE_ENTRY("u9", NORTH_EAST)},
    {MOVE_ENTRY("n3", SOUTH_EAST)},
    {MOVE_ENTRY("b1", SOUTH_WEST)},
    {MOVE_ENTRY("y7", NORTH_WEST)},
    {RUN_ENTRY("KW", NORTH)},
    {RUN_ENTRY("LD", EAST)},
    {RUN_ENTRY("JS", SOUTH)},
    {RUN_ENTRY("HA", WEST)},
    {RUN_ENTRY("U", NORTH_EAST)},
    {RUN_ENTRY("N", SOUTH_EAST)},
    {RUN_ENTRY("B", SOUTH_WEST)},
    {RUN_ENTRY("Y", NORTH_WEST)},
    {"", NAMED(RUN), LABEL_ARG_DIRECTION, action_commands_run, 0, SCOPE_LINE_HELP},
    {"o", NAMED(EXPLORE), 0, action_commands_send, COMMAND_EXPLORE, SCOPE_GAME},
    {">", NAMED(DOWN), 0, action_commands_send, COMMAND_DESCEND, SCOPE_GAME},
    {"<", NAMED(UP), 0, action_commands_send, COMMAND_ASCEND, SCOPE_GAME},
    {".5", NAMED(WAIT), 0, action_commands_send, COMMAND_WAIT, SCOPE_GAME},
    {"r", NAMED(REST), 0, action_commands_send, COMMAND_REST, SCOPE_GAME},
    {"x", NAMED(LOOK), LABEL_ARG_MAYBE_NAME, map_cursor_look, 0, SCOPE_GAME},
    {"m", NAMED(MAP), 0, map_cursor_show_level, 0, SCOPE_GAME},
    {"", NAMED(TRAVEL), LABEL_ARG_PLACE, navigation_travel, 0, SCOPE_LINE_HELP},
    {"", NAMED(FOLLOW), UNLISTED_ARGUMENT, navigation_follow, 0, SCOPE_LINE_HELP},
    {"", NAMED(STOP), 0, action_commands_send, COMMAND_CANCEL, SCOPE_LINE_HELP},

    {HEADING_ENTRY(LABEL_HELP_DOING)},
    {"\t", NAMED(ATTACK), LABEL_ARG_MAYBE_NAME, action_commands_attack, 0, SCOPE_GAME},
    {"f", NAMED(FIRE), LABEL_ARG_MAYBE_NAME, action_commands_fire, 0, SCOPE_GAME},
    {"z", NAMED(SKILLS), 0, menu_controller_open, MENU_SKILLS, SCOPE_GAME},
    {"", NAMED(CAST), LABEL_ARG_SKILL_AT, item_commands_use_skill, COMMAND_USE_SKILL,
     SCOPE_LINE_HELP},
    {"", NAMED(LEARN), LABEL_ARG_SKILL, item_commands_use_skill, COMMAND_LEARN_SKILL,
     SCOPE_LINE_HELP},
    {"ie", NAMED(INVENTORY), 0, menu_controller_open, MENU_INVENTORY, SCOPE_GAME},
    {"", NAMED(USE), LABEL_ARG_ITEM_AT, item_commands_use, COMMAND_USE_ITEM, SCOPE_LINE_HELP},
    {"", NAMED(REMOVE), LABEL_ARG_ITEM, item_commands_use, COMMAND_UNEQUIP, SCOPE_LINE_HELP},
    {"", NAMED(DROP), LABEL_ARG_ITEMS, item_commands_drop, 0, SCOPE_LINE_HELP},
    {"p", NAMED(HEAL), 0, action_commands_heal, 0, SCOPE_GAME},
    {"g,", NAMED(GET), UNLISTED_ARGUMENT, action_commands_pick_up, 0, SCOPE_GAME},
    {"c", NAMED(CLOSE), UNLISTED_ARGUMENT, action_commands_close_door, 0, SCOPE_GAME},
    {"v", NAMED(LIGHT), 0, action_commands_send, COMMAND_TOGGLE_LIGHT, SCOPE_GAME},
    {"", NAMED(TALK), LABEL_ARG_MAYBE_NAME, navigation_talk, 0, SCOPE_LINE_HELP},
    {"", NAMED(BYE), 0, action_commands_end_dialogue, 0, SCOPE_LINE_HELP},
    {"q", NAMED(JOURNAL), 0, menu_controller_open, MENU_JOURNAL, SCOPE_GAME},
    {"C", NAMED(HERO), 0, menu_controller_open, MENU_HERO, SCOPE_GAME},
    {"P\x10", NAMED(MESSAGES), 0, menu_controller_open, MENU_MESSAGES, SCOPE_GAME},
    {"?", NAMED(HELP), UNLISTED_ARGUMENT, menu_controller_open, MENU_HELP, SCOPE_GAME},
    {"/", 0, LABEL_HELP_COMMAND, 0, open_command_prompt, 0, SCOPE_GAME},
    {"\f", 0, LABEL_HELP_REDRAW, 0, redraw_screen, 0, SCOPE_GAME},
    {"Q", NAMED(QUIT), 0, action_commands_send, COMMAND_QUIT, SCOPE_GAME},

    {HEADING_ENTRY(LABEL_HELP_TOGETHER)},
    {"t\r", NAMED(SAY), LABEL_ARG_TEXT, chat_commands_speak, COMMAND_SAY, SCOPE_GAME},
    {"", NAMED(SHOUT), LABEL_ARG_TEXT, chat_commands_speak, COMMAND_SHOUT, SCOPE_GAME},
    {"", NAMED(ME), LABEL_ARG_TEXT, chat_commands_speak, COMMAND_EMOTE, SCOPE_GAME},
    {"", NAMED(TELL), LABEL_ARG_NAME_TEXT, chat_commands_tell, 0, SCOPE_GAME},
    {"", NAMED(REPLY), LABEL_ARG_TEXT, chat_commands_reply, 0, SCOPE_GAME},
    // Before IGNORE, whose forms include "unignore" in worlds that were exported by 0.1.0.
    {"", NAMED(UNIGNORE), LABEL_ARG_NAME, chat_commands_address_hero, COMMAND_UNIGNORE, SCOPE_GAME},
    {"", NAMED(IGNORE), LABEL_ARG_MAYBE_NAME, chat_commands_address_hero, COMMAND_IGNORE,
     SCOPE_GAME},
    {"", NAMED(WHO), 0, menu_controller_open, MENU_ONLINE, SCOPE_GAME},
    {"", NAMED(TOP), 0, menu_controller_open, MENU_LEADERBOARD, SCOPE_GAME},
    {"", NAMED(INVITE), LABEL_ARG_NAME, chat_commands_address_hero, COMMAND_INVITE, SCOPE_GAME},
    {"", NAMED(ACCEPT), LABEL_ARG_MAYBE_NAME, chat_commands_address_hero, COMMAND_ACCEPT,
     SCOPE_GAME},
    {"", NAMED(DECLINE), LABEL_ARG_MAYBE_NAME, chat_commands_address_hero, COMMAND_DECLINE,
     SCOPE_GAME},
    {"", NAMED(JOIN), LABEL_ARG_NAME, chat_commands_address_hero, COMMAND_JOIN, SCOPE_GAME},
    {"", NAMED(LEAVE), 0, action_commands_send, COMMAND_LEAVE_PARTY, SCOPE_GAME},
    {"", NAMED(DISMISS), LABEL_ARG_NAME, chat_commands_address_hero, COMMAND_DISMISS, SCOPE_GAME},
    {"", NAMED(PARTY), LABEL_ARG_MAYBE_TEXT, chat_commands_speak, COMMAND_PARTY_SAY, SCOPE_GAME},
    {"", NAMED(PACE), LABEL_ARG_PACE, party_commands_set_pace, 0, SCOPE_GAME},
    // The help lists these two words again here. Their first entries handle them.
    {"F", LABEL_WORD_FOLLOW, LABEL_HELP_FOLLOW_HERO, LABEL_ARG_NAME, party_commands_follow, 0,
     SCOPE_GAME},
    {"", LABEL_WORD_TRAVEL, LABEL_HELP_TRAVEL_HERO, LABEL_ARG_NAME, navigation_travel, 0,
     SCOPE_GAME},
    {"!", NAMED(PING), LABEL_ARG_MAYBE_PLACE, navigation_ping, 0, SCOPE_GAME},
    {"R", NAMED(REVIVE), LABEL_ARG_MAYBE_NAME, party_commands_revive, 0, SCOPE_GAME},
    {"", NAMED(SHARE), UNLISTED_ARGUMENT, party_commands_share_vision, 0, SCOPE_GAME},
    {"", NAMED(COPYMAP), LABEL_ARG_MAYBE_NAME, chat_commands_address_hero, COMMAND_OFFER_MAP,
     SCOPE_GAME},
    {"", NAMED(GIVE), LABEL_ARG_ITEMS_TO, item_commands_give, COMMAND_GIVE, SCOPE_GAME},
    {"", NAMED(TRADE), LABEL_ARG_ITEMS_TO, item_commands_give, COMMAND_TRADE, SCOPE_GAME},
    {"", NAMED(WATCH), LABEL_ARG_NAME, spectator_start, 0, SCOPE_GAME},
    {"", NAMED(WATCHABLE), UNLISTED_ARGUMENT, preference_commands_toggle, TOGGLE_WATCHABLE,
     SCOPE_GAME},

    {HEADING_ENTRY(LABEL_HELP_SETTINGS)},
    {"", NAMED(LANG), LABEL_ARG_LANGUAGE, preference_commands_set_language, 0, SCOPE_LOGIN},
    {"", NAMED(SCREEN), 0, preference_commands_set_style, STYLE_SCREEN, SCOPE_LOGIN},
    {"", NAMED(PLAIN), 0, preference_commands_set_style, STYLE_PLAIN, SCOPE_LOGIN},
    {"", NAMED(SPOKEN), 0, preference_commands_set_style, STYLE_SPOKEN, SCOPE_LOGIN},
    {"", NAMED(ASCII), UNLISTED_ARGUMENT, preference_commands_toggle, TOGGLE_ASCII, SCOPE_LOGIN},
    {"", NAMED(COLOUR), UNLISTED_ARGUMENT, preference_commands_toggle, TOGGLE_COLOUR, SCOPE_LOGIN},
    {"", NAMED(KEYBOARD), LABEL_ARG_KEYBOARD, preference_commands_set_keyboard, 0, SCOPE_GAME},
    {"", NAMED(PASSWORD), 0, account_commands_run, REQUEST_SET_PASSWORD, SCOPE_GAME},
    {"", NAMED(ADDKEY), UNLISTED_ARGUMENT, account_commands_run, REQUEST_ADD_KEY, SCOPE_GAME},
    {"", LABEL_WORD_KEYS, LABEL_HELP_LIST_KEYS, 0, account_commands_run, REQUEST_LIST_KEYS,
     SCOPE_GAME},
    {"", NAMED(REMOVEKEYS), UNLISTED_ARGUMENT, account_commands_run, REQUEST_REMOVE_KEYS,
     SCOPE_GAME},
    {"", NAMED(PRIVATE), UNLISTED_ARGUMENT, account_commands_run, REQUEST_REQUIRE_SECURE_TRANSPORT,
     SCOPE_GAME},

    {HEADING_ENTRY(LABEL_HELP_BUILDING), .scope = SCOPE_BUILDER},
    {"", NAMED(WARP), LABEL_ARG_DESTINATION, builder_commands_warp, 0, SCOPE_BUILDER},
    {"", NAMED(SPAWN), LABEL_ARG_IDS, builder_commands_spawn, 0, SCOPE_BUILDER},
};

const int command_entry_count = COUNT_OF(command_entries);

static const CommandEntry *find_entry_by_key(Key key) {
    for (int i = 0; key > 0 && key < 0x80 && i < COUNT_OF(command_entries); i++)
        if (strchr(command_entries[i].keys, key))
            return &command_entries[i];
    return nullptr;
}

bool command_table_run_key(Session *session, Key key) {
    const CommandEntry *entry = find_entry_by_key(key);
    if (entry)
        entry->handler(session, entry->value, "");
    return entry != nullptr;
}

bool command_table_get_direction(Key key, Direction *direction, bool *is_run) {
    const CommandEntry *entry = find_entry_by_key(key);
    if (!entry || (entry->handler != action_commands_move && entry->handler != action_commands_run))
        return false;
    *direction = (Direction)entry->value;
    *is_run = entry->handler == action_commands_run;
    return true;
}

bool command_table_is_prompt_key(Key key) {
    const CommandEntry *entry = find_entry_by_key(key);
    return entry &&
           (entry->handler == open_command_prompt || entry->handler == chat_commands_speak);
}

bool command_table_is_menu_key(Key key, MenuType menu) {
    const CommandEntry *entry = find_entry_by_key(key);
    return entry && entry->handler == menu_controller_open && entry->value == (int)menu;
}

bool command_table_is_available(const Session *session, const CommandEntry *entry) {
    return entry->scope != SCOPE_BUILDER || session->account.is_builder;
}

const CommandEntry *command_table_find_word(const Session *session, const char *word) {
    const Language *languages[] = {
        session->language, &session->manager->definitions->message_catalog.languages.items[0]};
    for (int i = 0; i < COUNT_OF(languages); i++)
        for (int row = 0; row < COUNT_OF(command_entries); row++)
            if (matcher_is_keyword_in(languages[i], command_entries[row].word, word) &&
                command_table_is_available(session, &command_entries[row]))
                return &command_entries[row];
    return nullptr;
}
