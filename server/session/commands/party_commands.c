#include "session/commands/party_commands.h"

#include <limits.h>
#include <string.h>

#include "session/core/name_matcher.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"

void party_commands_share_vision(Session *session, int, const char *argument) {
    bool is_sharing = session_build_view(session)->is_sharing_vision;
    bool should_share = is_sharing;
    if (!matcher_parse_toggle(session, argument, &should_share))
        OUTPUT_ERROR(session, LABEL_BAD_ARGUMENT, .text = argument);
    else if (should_share != is_sharing)
        session_send_command(session, (Command){.type = COMMAND_SHARE_VISION});
    else
        OUTPUT_INFO(session, LABEL_UNCHANGED);
}

void party_commands_set_pace(Session *session, int, const char *pace) {
    int index = 0;
    while (index < PACE_COUNT && !matcher_is_keyword(session, LABEL_PACE_NORMAL + index, pace))
        index++;
    if (*pace && index == PACE_COUNT)
        OUTPUT_ERROR(session, LABEL_PACE_USAGE);
    else
        session_send_command(session, (Command){COMMAND_SET_PACE, .index = index});
}

void party_commands_send_to_member(Session *session, CommandType command_type, const char *name) {
    char display_name[ACCOUNT_NAME_SIZE], folded_name[ACCOUNT_NAME_SIZE];
    if (account_name_validate(name, display_name, folded_name))
        session_send_command(session, (Command){command_type, .folded_name = folded_name});
    else
        OUTPUT_ERROR(session, NOTE_NOT_A_COMPANION, .text = name);
}

static const char *choose_default_leader(const Session *session, const View *view) {
    const char *nearest = nullptr;
    int nearest_distance = 0;
    for (const PartyMemberView *member = view->party; member < view->party + view->party_count;
         member++) {
        if (strcmp(member->name, session->navigation.last_leader) == 0)
            return member->name;
        int distance = member->is_on_same_level
                           ? point_count_steps(view->position, member->position)
                           : INT_MAX;
        if (!nearest || distance < nearest_distance) {
            nearest = member->name;
            nearest_distance = distance;
        }
    }
    return nearest;
}

void party_commands_follow(Session *session, int, const char *name) {
    const View *view = session_build_view(session);
    NameMatcher matcher = matcher_create(session, name);
    for (int i = 0; i < view->party_count; i++)
        matcher_add_candidate(&matcher, (DisplayName){.hero_name = view->party[i].name}, i);
    if (!*name)
        name = choose_default_leader(session, view);
    else if (matcher.quality)
        name = matcher.best_name.hero_name;

    if (name)
        party_commands_send_to_member(session, COMMAND_FOLLOW, name);
    else
        OUTPUT_ERROR(session, LABEL_NOBODY_TO_FOLLOW);
}

const VisibleCreature *party_commands_find_downed(const Session *session, const View *view,
                                                  const char *query) {
    NameMatcher matcher = matcher_create(session, query);
    const VisibleCreature *nearest = nullptr;
    for (const PartyMemberView *member = view->party; member < view->party + view->party_count;
         member++) {
        const VisibleCreature *creature = member->is_on_same_level && member->presence == ALERT_DOWN
                                              ? view_find_creature_at(view, member->position)
                                              : nullptr;
        if (creature && (!*query || matcher_rate_name(&matcher, creature->name)) &&
            (!nearest || point_is_nearer(view->position, creature->position, nearest->position)))
            nearest = creature;
    }
    return nearest;
}

void party_commands_revive(Session *session, int, const char *name) {
    const VisibleCreature *downed =
        party_commands_find_downed(session, session_build_view(session), name);
    if (downed)
        session_send_command(session, (Command){COMMAND_APPROACH, .target = downed->id});
    else
        OUTPUT_ERROR(session, LABEL_NOBODY_TO_REVIVE);
}
