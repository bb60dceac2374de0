#include "game/turns/hero_presence.h"

#include "game/perception/unread_messages.h"
#include "game/rules/hero_stats.h"
#include "game/rules/level_cache.h"
#include "game/rules/level_instances.h"
#include "game/rules/level_reset.h"
#include "game/rules/level_transfer.h"
#include "game/rules/triggers.h"
#include "game/social/party.h"
#include "game/social/trade.h"
#include "game/state/action_queue.h"
#include "game/state/dirty_tracking.h"
#include "game/state/hero_registry.h"

static void enter_play(Game *game, Hero *hero) {
    hero->turn.is_away = hero->turn.is_paused = false;
    hero->turn.round_deadline_ms = hero->turn.busy_round_count = 0;
    unread_collect_outbox(game, hero);
    party_attach_hero(game, hero);
    Level *level = hero->record.layout_hash
                       ? level_cache_get_or_generate(game, level_cache_get_hero_key(hero))
                       : nullptr;
    if (!level) {
        level_transfer_enter_start(game, hero);
        trigger_on_arrival(game, hero);
        return;
    }
    // After a world edit or a reset, the stored position may have no path to the start.
    level = instance_assign_hero(game, hero, level);
    bool is_position_valid =
        level->layout_hash == hero->record.layout_hash
            ? !level_reset_has_shut_in(game, level, hero)
            : level_is_connected_to_start(level, game->step.path_map, hero->creature.position);
    level_transfer_enter(game, hero, level,
                         is_position_valid ? hero->creature.position
                                           : level->level_template->start_position);
}

// Also discards the player's pending actions and dialogue.
static void detach_listener(Game *game, Hero *hero) {
    hero->listener = nullptr;
    hero->listener_context = nullptr;
    hero->turn.is_quitting = false;
    hero->turn.action_queue.count = 0;
    hero->turn.dialogue = (DialogueState){};
    hero->turn.follow = (FollowState){};
    trade_cancel(game, hero);
    hero->social.offers.count = 0;
    action_queue_stop_auto_action(game, hero);
    hero_registry_remove_online(game, hero);
}

void presence_attach(Game *game, Hero *hero, const GameListener *listener, void *context) {
    if (hero->listener) {
        hero->listener->on_detached(hero->listener_context, DETACH_TAKEN_OVER);
        detach_listener(game, hero);
    }
    hero->listener = listener;
    hero->listener_context = context;
    hero->turn.last_input_time_ms = game->now_ms;
    hero_registry_add_online(game, hero);
    if (!hero->creature.level)
        enter_play(game, hero);
    // A round waits for the party's pace again, now that the hero has a player.
    dirty_mark_encounter(game, hero);
    dirty_mark_own_view(game, hero);
}

void presence_remove_hero(Game *game, Hero *hero) {
    if (hero_is_down(hero))
        hero_die(game, hero, nullptr);
    level_transfer_leave(game, hero);
    party_detach_hero(game, hero);
}

static bool must_linger(const Hero *hero) {
    return encounter_is_shared(hero) || hero_is_down(hero);
}

void presence_disconnect(Game *game, Hero *hero) {
    detach_listener(game, hero);
    hero->turn.removal_deadline_ms = game->now_ms + (must_linger(hero) ? DISCONNECT_GRACE_MS : 0);
}

void presence_quit_hero(Game *game, Hero *hero) {
    dirty_mark_hero_record(game, hero);
    hero->listener->on_detached(hero->listener_context,
                                must_linger(hero) ? DETACH_QUIT_IN_ENCOUNTER : DETACH_QUIT);
    presence_disconnect(game, hero);
}
