#include "session/commands/action_commands.h"

#include "base/count_of.h"
#include "session/commands/map_cursor.h"
#include "session/commands/party_commands.h"
#include "session/core/name_matcher.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"

static constexpr unsigned ENEMY_KIND_MASK = 1U << VISIBLE_MONSTER | 1U << VISIBLE_SHAPE;

void action_commands_send(Session *session, int command_type, const char *) {
    session_send_command(session, (Command){.type = (CommandType)command_type});
}

void action_commands_move(Session *session, int direction, const char *count) {
    int step_count = *count ? matcher_parse_number(count) : 1;
    if (step_count == 0)
        OUTPUT_ERROR(session, LABEL_BAD_COUNT, .text = count);
    else
        session_send_command(session, (Command){.type = step_count > 1 ? COMMAND_RUN : COMMAND_MOVE,
                                                .direction = (Direction)direction,
                                                .count = step_count});
}

void action_commands_run(Session *session, int direction, const char *argument) {
    Command command = {.type = COMMAND_RUN, .direction = (Direction)direction};
    bool is_typed = *argument || !session_is_full_screen(session);
    if (is_typed && !matcher_parse_direction(session, argument, &command.direction))
        OUTPUT_ERROR(session, LABEL_WHICH_WAY);
    else
        session_send_command(session, command);
}

static bool is_closable_tile_name(const Session *session, const char *query) {
    const Definitions *definitions = session->manager->definitions;
    NameMatcher matcher = matcher_create(session, query);
    for (int code = 0; code < COUNT_OF(definitions->tiles); code++)
        if (definitions->tiles[code].closed_code)
            matcher_add_candidate(
                &matcher, (DisplayName){.id = definitions->tiles[code].appearance.name}, code);
    return matcher.quality != MATCH_NONE;
}

void action_commands_close_door(Session *session, int, const char *direction) {
    Command command = {.type = COMMAND_CLOSE_DOOR};
    // "close door" has no direction.
    if (!matcher_parse_direction(session, direction, &command.direction)) {
        command.direction = session->ui.heading;
        if (*direction && !is_closable_tile_name(session, direction)) {
            OUTPUT_ERROR(session, LABEL_BAD_ARGUMENT, .text = direction);
            return;
        }
    }
    session_send_command(session, command);
}

// Everything on the cell is picked up, so the argument may name any of it.
void action_commands_pick_up(Session *session, int, const char *argument) {
    char word[MATCHER_QUERY_SIZE];
    const char *rest = matcher_split_word(argument, word);
    if (matcher_is_keyword(session, LABEL_WORD_UP, word)) // "pick up"
        argument = rest;
    const View *view = session_build_view(session);
    int item = explored_map_get_cell(view->explored_map, view->position).item;
    NameMatcher matcher = matcher_create(session, argument);
    if (!*argument || matcher_is_keyword(session, LABEL_ALL, argument) ||
        (item &&
         matcher_rate_name(
             &matcher,
             (DisplayName){.id = view->definitions->items.items[item - 1].appearance.name})))
        session_send_command(session, (Command){.type = COMMAND_PICK_UP});
    else
        OUTPUT_ERROR(session, LABEL_NOT_IN_SIGHT, .text = argument);
}

// Reports an error and returns null if no visible enemy matches `query`.
static const VisibleCreature *require_enemy(Session *session, const char *query) {
    const VisibleCreature *creature =
        matcher_find_creature(session, session_build_view(session), query, ENEMY_KIND_MASK);
    if (!creature)
        OUTPUT_ERROR(session, *query ? LABEL_NOT_IN_SIGHT : LABEL_NO_FOE, .text = query);
    return creature;
}

void action_commands_attack(Session *session, int, const char *target) {
    const View *view = session_build_view(session);
    // After a fight, the same key revives a companion.
    const VisibleCreature *creature = matcher_find_creature(session, view, target, ENEMY_KIND_MASK)
                                          ? nullptr
                                          : party_commands_find_downed(session, view, target);
    creature = creature ? creature : require_enemy(session, target);
    if (creature)
        session_send_command(session, (Command){.type = COMMAND_APPROACH, .target = creature->id});
}

void action_commands_aim(Session *session, Command command, const Ability *ability,
                         const char *target) {
    if (ability_is_aimed(ability) && *target) {
        const VisibleCreature *enemy = require_enemy(session, target);
        if (!enemy)
            return;
        command.target = enemy->id;
    } else if (ability_is_aimed(ability) && session_is_full_screen(session)) {
        map_cursor_aim(session, command, ability);
        return;
    }
    session_send_command(session, command);
}

void action_commands_fire(Session *session, int, const char *target) {
    static const Ability no_ability;
    const ItemDefinition *weapon = session_build_view(session)->equipped[SLOT_RANGED];
    action_commands_aim(session, (Command){.type = COMMAND_FIRE},
                        weapon ? &weapon->ability : &no_ability,
                        matcher_skip_preposition(session, target));
}

void action_commands_heal(Session *session, int, const char *) {
    const View *view = session_build_view(session);
    int missing_health = view->stats[STAT_HEALTH] - view->health;
    const ItemDefinition *best = nullptr;
    for (int i = 0; i < view->inventory_count; i++) {
        const ItemDefinition *item = view->inventory[i].item;
        int healing = ability_get_amount(&item->ability, EFFECT_HEAL);
        if (item->slot == SLOT_NONE && healing &&
            (!item->charges.high || item_get_remaining(item)) &&
            (!best || abs(healing - missing_health) <
                          abs(ability_get_amount(&best->ability, EFFECT_HEAL) - missing_health)))
            best = item;
    }
    if (!best || missing_health == 0)
        OUTPUT_INFO(session, best ? LABEL_UNHURT : LABEL_NO_POTION);
    else
        session_send_command(session, (Command){.type = COMMAND_USE_ITEM, .item = best});
}

void action_commands_end_dialogue(Session *session, int, const char *) {
    session_send_command(session, (Command){.type = COMMAND_CHOOSE, .index = -1});
}

bool action_commands_choose_reply(Session *session, const char *line) {
    const DialogueView *dialogue = &session_build_view(session)->dialogue;
    if (!dialogue->speaker)
        return false;
    int number = matcher_parse_number(line);
    NameMatcher matcher = matcher_create(session, line);
    int match_count = 0;
    for (int i = 0; !matcher_parse_number(line) && i < dialogue->choices.count; i++) {
        const char *text = formatter_format_message(session_get_formatter(session),
                                                    &dialogue->choices.items[i].text);
        if (matcher_rate_name(&matcher, (DisplayName){.hero_name = text}) >= MATCH_WORDS)
            number = match_count++ ? 0 : i + 1;
    }
    session->output.last_report.section_hashes[SECTION_SHOP_SPEECH] =
        0; // report the reply even if it repeats
    if (number < 1 || number > dialogue->choices.count)
        OUTPUT_ERROR(session, LABEL_CHOOSE_NUMBER, .n = dialogue->choices.count);
    else
        session_send_command(session, (Command){.type = COMMAND_CHOOSE, .index = number - 1});
    return true;
}
