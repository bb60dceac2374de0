#include "session/commands/item_commands.h"

#include <stdio.h>

#include "session/commands/action_commands.h"
#include "session/commands/menu_controller.h"
#include "session/commands/menu_selection.h"
#include "session/core/name_matcher.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"
#include "ui/menu_builders.h"

static constexpr int COUNT_ALL = 0; // as in a Command

static bool is_skill_command(CommandType command_type) {
    return command_type == COMMAND_USE_SKILL || command_type == COMMAND_LEARN_SKILL;
}

static void match_skills(NameMatcher *matcher, const View *view) {
    for (int row = 0; row < view->skill_count; row++) {
        const Skill *skill = view->skills[menu_get_skill_index(view, row)].skill;
        matcher_add_candidate(matcher, (DisplayName){.id = skill->name}, row);
    }
}

// With `needs_base_name`, considers only the items whose name without its state is the query.
static void match_items(NameMatcher *matcher, const View *view, CommandType command_type,
                        bool needs_base_name) {
    InventoryChoice choice;
    for (int row = 0; (choice = menu_get_inventory_choice(view, row)).stack.item; row++) {
        const ItemDefinition *item = choice.stack.item, *best = matcher->best_name.item;
        // Only "remove" applies to an equipped item, so the others prefer a spare of its type.
        bool has_spare = choice.is_equipped && item_has_same_base(best, item);
        if (command_type == COMMAND_UNEQUIP ? !choice.is_equipped : has_spare)
            continue;
        if (!needs_base_name ||
            matcher_rate_name(matcher, (DisplayName){.id = item->appearance.name}) == MATCH_EXACT)
            matcher_add_candidate(matcher, item_make_name(item), row);
    }
}

// Matches all of `text`, a name or a row number, against the menu for `command_type`.
static NameMatcher match_choice(Session *session, CommandType command_type, const char *text) {
    const View *view = session_build_view(session);
    NameMatcher matcher = matcher_create(session, text);
    if (matcher_parse_number(text)) {
        MenuType menu = is_skill_command(command_type) ? MENU_SKILLS : MENU_INVENTORY;
        menu_controller_build(session, view, menu);
        matcher.best_index = menu_selection_resolve_index(
            &session->selection, &session->manager->render_context.menu.choice_ids, menu,
            matcher_parse_number(text) - 1);
        return matcher;
    }
    if (is_skill_command(command_type)) {
        match_skills(&matcher, view);
        return matcher;
    }
    // "wand" means "wand (3 charges)" rather than "wand of fire (3 charges)".
    match_items(&matcher, view, command_type, true);
    if (matcher.best_index < 0)
        match_items(&matcher, view, command_type, false);
    return matcher;
}

// Reports an error and returns false unless `matcher` has exactly one best candidate.
static bool require_choice(Session *session, CommandType command_type, const NameMatcher *matcher,
                           const char *text) {
    if (matcher->tied_index >= 0)
        OUTPUT_INFO(session, LABEL_WHICH_ONE, .who = matcher->best_name,
                    .what = matcher->tied_name);
    else if (matcher->best_index < 0)
        OUTPUT_ERROR(session,
                     is_skill_command(command_type) ? LABEL_NO_SUCH_SKILL : LABEL_NO_SUCH_ITEM,
                     .text = text);
    return matcher->best_index >= 0 && matcher->tied_index < 0;
}

// Returns the row that the longest run of words at the start of `*text` names, and advances `*text`
// past them. Reports an error and returns -1 if there is none.
static int parse_leading_choice(Session *session, CommandType command_type, const char **text) {
    NameMatcher matcher = {.best_index = -1, .tied_index = -1};
    size_t length = strnlen(*text, MATCHER_QUERY_SIZE - 1) + 1;
    while (matcher.best_index < 0 && --length > 0) {
        char head[MATCHER_QUERY_SIZE];
        snprintf(head, sizeof head, "%.*s", (int)length, *text);
        if (!(*text)[length] || (*text)[length] == ' ')
            matcher = match_choice(session, command_type, head);
    }
    if (!require_choice(session, command_type, &matcher, *text))
        return -1;
    *text += length + strspn(*text + length, " ");
    return matcher.best_index;
}

// `target` is the rest of the line, and is an error unless `ability` is aimed.
static void send_with_target(Session *session, Command command, const Ability *ability,
                             const char *target) {
    if (ability && ability_is_aimed(ability))
        action_commands_aim(session, command, ability, matcher_skip_preposition(session, target));
    else if (*target)
        OUTPUT_ERROR(session, LABEL_BAD_ARGUMENT, .text = target);
    else
        session_send_command(session, command);
}

void item_commands_use(Session *session, int command_type, const char *argument) {
    if (!*argument) {
        menu_controller_open(session, MENU_INVENTORY, "");
        return;
    }
    int choice = parse_leading_choice(session, (CommandType)command_type, &argument);
    if (choice < 0)
        return;
    const ItemDefinition *item =
        menu_get_inventory_choice(session_build_view(session), choice).stack.item;
    send_with_target(
        session, (Command){.type = (CommandType)command_type, .item = item, .count = 1},
        command_type == COMMAND_USE_ITEM && item->slot == SLOT_NONE ? &item->ability : nullptr,
        argument);
}

void item_commands_use_skill(Session *session, int command_type, const char *argument) {
    if (!*argument) {
        menu_controller_open(session, MENU_SKILLS, "");
        return;
    }
    int choice = parse_leading_choice(session, (CommandType)command_type, &argument);
    if (choice < 0)
        return;
    const View *view = session_build_view(session);
    int number = menu_get_skill_index(view, choice);
    send_with_target(session, (Command){.type = (CommandType)command_type, .index = number},
                     command_type == COMMAND_USE_SKILL ? &view->skills[number].skill->ability
                                                       : nullptr,
                     argument);
}

// Returns the leading count of `*text` and advances past it, or returns 1. "3 potions" has a count,
// but "3" alone is a row number.
static int parse_count(const Session *session, const char **text) {
    char word[MATCHER_QUERY_SIZE];
    const char *rest = matcher_split_word(*text, word);
    if (!*rest || !(matcher_parse_number(word) || matcher_is_keyword(session, LABEL_ALL, word)))
        return 1;
    *text = rest;
    return matcher_parse_number(word) ? matcher_parse_number(word) : COUNT_ALL;
}

// Parses all of "[N|all] ITEM" into `command`, or reports an error.
static bool parse_stack(Session *session, const char *text, Command *command) {
    command->count = parse_count(session, &text);
    NameMatcher matcher = match_choice(session, command->type, text);
    if (!require_choice(session, command->type, &matcher, text))
        return false;
    command->item =
        menu_get_inventory_choice(session_build_view(session), matcher.best_index).stack.item;
    return true;
}

static bool is_stack(Session *session, const char *text) {
    parse_count(session, &text);
    return match_choice(session, COMMAND_GIVE, text).best_index >= 0;
}

void item_commands_drop(Session *session, int, const char *argument) {
    Command command = {.type = COMMAND_DROP};
    if (!*argument)
        menu_controller_open(session, MENU_INVENTORY, "");
    else if (parse_stack(session, argument, &command))
        session_send_command(session, command);
}

// Giving is irreversible, so `query` must be the full name. Returns 0 if no such hero is visible.
static CreatureId find_visible_hero(const Session *session, const char *query) {
    char name[ACCOUNT_NAME_SIZE], folded_query[ACCOUNT_NAME_SIZE], folded_name[ACCOUNT_NAME_SIZE];
    if (!account_name_validate(query, name, folded_query))
        return 0;
    VEC_EACH (creature, session_build_view(session)->creatures)
        if (creature->type == VISIBLE_HERO &&
            account_name_validate(creature->name.hero_name, name, folded_name) &&
            strcmp(folded_name, folded_query) == 0)
            return creature->id;
    return 0;
}

// Removes the last word from `text` and returns it. Returns null if there is only one word.
static char *split_last_word(char *text) {
    char *space = strrchr(text, ' ');
    if (!space)
        return nullptr;
    for (char *end = space; end >= text && *end == ' '; end--)
        *end = '\0';
    return space + 1;
}

typedef struct {
    const char *stack, *recipient; // `recipient` is null if the line names no hero
    bool has_preposition;
} GiveArguments;

// `tokens` is a writable copy of `argument`. The result points into `argument`, `tokens` and
// `first_word`.
static GiveArguments split_give_arguments(Session *session, const char *argument, char *tokens,
                                          char first_word[MATCHER_QUERY_SIZE]) {
    const char *last_word = split_last_word(tokens);
    const char *before_last = strrchr(tokens, ' ');
    if (before_last && matcher_is_keyword(session, LABEL_AT, before_last + 1)) {
        split_last_word(tokens);
        return (GiveArguments){tokens, last_word, true};
    }
    // "10 gold" has no recipient, even if a hero called Gold is visible.
    if (is_stack(session, argument))
        return (GiveArguments){.stack = argument};
    const char *rest = matcher_split_word(matcher_skip_preposition(session, argument), first_word);
    if (find_visible_hero(session, first_word) || (*rest && is_stack(session, rest)))
        return (GiveArguments){rest, first_word, false};
    return (GiveArguments){tokens, last_word, false};
}

void item_commands_give(Session *session, int command_type, const char *argument) {
    if (!*argument && command_type == COMMAND_GIVE) {
        menu_controller_open(session, MENU_INVENTORY, "");
        return;
    }
    char *tokens = alloc_string(argument), first_word[MATCHER_QUERY_SIZE];
    GiveArguments arguments = split_give_arguments(session, argument, tokens, first_word);
    Command command = {.type = (CommandType)command_type};
    // In "Ann 5", the number is more likely an amount of gold than a row number.
    if (!arguments.recipient || !*arguments.stack ||
        (!arguments.has_preposition && matcher_parse_number(arguments.stack))) {
        OUTPUT_ERROR(session, command_type == COMMAND_GIVE ? LABEL_GIVE_USAGE : LABEL_TRADE_USAGE);
    } else if (parse_stack(session, arguments.stack, &command)) {
        command.target = find_visible_hero(session, arguments.recipient);
        if (command.target)
            session_send_command(session, command);
        else
            OUTPUT_ERROR(session, LABEL_NO_SUCH_RECEIVER, .text = arguments.recipient);
    }
    free(tokens);
}
