#include "game/turns/command_dispatch.h"

#include "base/count_of.h"
#include "game/actions/auto_action.h"
#include "game/actions/builder_actions.h"
#include "game/actions/dialogue.h"
#include "game/actions/follow.h"
#include "game/actions/item_actions.h"
#include "game/actions/movement.h"
#include "game/actions/skill_actions.h"
#include "game/actions/stairs.h"
#include "game/perception/notify.h"
#include "game/rules/hero_stats.h"
#include "game/rules/pause.h"
#include "game/rules/terrain.h"
#include "game/social/broadcast.h"
#include "game/social/chat.h"
#include "game/social/ignore_list.h"
#include "game/social/offer_commands.h"
#include "game/social/party.h"
#include "game/social/ping.h"
#include "game/social/trade.h"
#include "game/state/action_queue.h"
#include "game/state/dirty_tracking.h"

typedef int ActionHandler(Game *game, Hero *hero, const Command *command);
typedef void InstantHandler(Game *game, Hero *hero, const Command *command);

static int wait_one_turn(Game *game, Hero *hero, const Command *) {
    terrain_search_for_traps(game, hero);
    return 1;
}

static ActionHandler *const action_handlers[] = {
    [COMMAND_MOVE] = movement_take_step,
    [COMMAND_WAIT] = wait_one_turn,
    [COMMAND_DESCEND] = stairs_take,
    [COMMAND_ASCEND] = stairs_take,
    [COMMAND_CLOSE_DOOR] = movement_close_door,
    [COMMAND_PICK_UP] = item_action_pick_up,
    [COMMAND_USE_ITEM] = item_action_use,
    [COMMAND_UNEQUIP] = item_action_unequip,
    [COMMAND_DROP] = item_action_drop,
    [COMMAND_GIVE] = item_action_give,
    [COMMAND_FIRE] = item_action_fire,
    [COMMAND_USE_SKILL] = skill_action_use,
    [COMMAND_TOGGLE_LIGHT] = item_action_toggle_light,
    [COMMAND_EXPLORE] = follow_explore_together,
    [COMMAND_TRAVEL] = auto_action_start_travel,
    [COMMAND_RUN] = auto_action_start_run,
    [COMMAND_REST] = auto_action_start_rest,
    [COMMAND_APPROACH] = auto_action_approach_target,
    [COMMAND_WARP_TO_LEVEL] = builder_warp_to_level,
};

static void cancel_actions(Game *, Hero *hero, const Command *) {
    hero->turn.action_queue.count = 0;
}

static void request_quit(Game *, Hero *hero, const Command *) {
    hero->turn.is_quitting = true;
}

static InstantHandler *const instant_handlers[COMMAND_QUIT + 1] = {
    [COMMAND_CANCEL] = cancel_actions,
    [COMMAND_LEARN_SKILL] = skill_action_learn,
    [COMMAND_CHOOSE] = dialogue_select_option,
    [COMMAND_SAY] = chat_send_local,
    [COMMAND_SHOUT] = broadcast_enqueue,
    [COMMAND_PARTY_SAY] = chat_send_party,
    [COMMAND_TELL] = chat_send_private,
    [COMMAND_EMOTE] = chat_send_local,
    [COMMAND_IGNORE] = ignore_list_toggle,
    [COMMAND_UNIGNORE] = ignore_list_remove,
    [COMMAND_INVITE] = offer_commands_invite,
    [COMMAND_OFFER_MAP] = offer_commands_offer_map,
    [COMMAND_JOIN] = offer_commands_join,
    [COMMAND_TRADE] = trade_add_stack,
    [COMMAND_ACCEPT] = offer_commands_answer,
    [COMMAND_DECLINE] = offer_commands_answer,
    [COMMAND_LEAVE_PARTY] = party_leave,
    [COMMAND_DISMISS] = party_dismiss_member,
    [COMMAND_SET_PACE] = party_set_pace,
    [COMMAND_SHARE_VISION] = party_toggle_shared_vision,
    [COMMAND_PING] = ping_mark_cell,
    [COMMAND_FOLLOW] = follow_start,
    [COMMAND_TRAVEL_TO_HERO] = follow_start,
    [COMMAND_QUIT] = request_quit,
    [COMMAND_SPAWN] = builder_spawn_definition,
    [COMMAND_WARP_TO_MARKER] = builder_warp_to_marker,
};

// Resting gives up. Every other action is rejected.
static void run_action_while_down(Game *game, Hero *hero, const Command *command) {
    hero->turn.is_arriving = false;
    dirty_mark_own_view(game, hero);
    if (command->type == COMMAND_REST)
        hero_die(game, hero, nullptr);
    else
        notify_hero(game, hero, (Message){.id = NOTE_STILL_DOWN});
}

static bool is_conversation(const Command *command) {
    return command->is_text_entry ||
           (command->type >= COMMAND_SAY && command->type <= COMMAND_SHARE_VISION);
}

void dispatch_accept_command(Game *game, Hero *hero, const Command *command) {
    pause_record_input(game, hero);
    // follow_explore_together() decides whether the hero goes on following.
    if (!is_conversation(command) && command->type != COMMAND_EXPLORE)
        notify_stop_following(game, hero);
    if (hero->turn.auto_action.type != AUTO_ACTION_FOLLOW)
        action_queue_stop_auto_action(game, hero);

    bool is_action = (int)command->type < COUNT_OF(action_handlers);
    if (is_action && hero_is_down(hero)) {
        run_action_while_down(game, hero, command);
    } else if (is_action) {
        action_queue_push(hero, command);
    } else if (instant_handlers[command->type]) {
        game->step.actor = &hero->creature;
        instant_handlers[command->type](game, hero, command);
        game->step.actor = nullptr;
        dirty_mark_own_view(game, hero);
    }
}

int dispatch_run_action(Game *game, Hero *hero, const Command *command) {
    return action_handlers[command->type](game, hero, command);
}
