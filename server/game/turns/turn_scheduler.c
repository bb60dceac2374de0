#include "game/turns/turn_scheduler.h"

#include "base/int_math.h"
#include "game/actions/auto_action.h"
#include "game/actions/follow.h"
#include "game/perception/notify.h"
#include "game/perception/perception_update.h"
#include "game/perception/threat_detection.h"
#include "game/rules/aggro.h"
#include "game/rules/knockout.h"
#include "game/rules/pause.h"
#include "game/rules/respawn.h"
#include "game/state/action_queue.h"
#include "game/state/dirty_tracking.h"
#include "game/turns/combat_round.h"
#include "game/turns/command_dispatch.h"
#include "game/turns/hero_presence.h"

static bool has_pending_action(const Hero *hero) {
    return hero->turn.action_queue.count || hero->turn.auto_action.type;
}

static int run_next_action(Game *game, Hero *hero) {
    // The hero may have been paused since the key was pressed, and must not act while immune.
    pause_record_input(game, hero);
    if (hero->creature.status_flags & STATUS_STUNNED) {
        notify_interrupt(game, hero);
        notify_hero(game, hero, (Message){.id = NOTE_STUNNED});
        return 1;
    }
    if (!hero->turn.action_queue.count)
        return hero->turn.auto_action.type == AUTO_ACTION_FOLLOW
                   ? follow_take_step(game, hero)
                   : auto_action_take_step(game, hero);
    Command command = hero->turn.action_queue.items[0];
    VEC_REMOVE(hero->turn.action_queue, 0);
    action_queue_stop_auto_action(game, hero);
    hero->turn.dialogue = (DialogueState){};
    return dispatch_run_action(game, hero, &command);
}

static void take_turn(Game *game, Hero *hero) {
    // Cleared first, because the action may enter another level and set it again.
    bool was_arriving = hero->turn.is_arriving;
    hero->turn.is_arriving = hero->turn.is_approaching = false;
    explored_map_reset_recent(hero->perception.explored_map);
    int slowdown = hero->creature.status_flags & STATUS_SLOWED ? 2 : 1;
    game->step.actor = &hero->creature;
    int turns = slowdown * run_next_action(game, hero);
    game->step.actor = nullptr;
    dirty_mark_own_view(game, hero);
    if (!turns) {
        hero->turn.is_arriving = was_arriving;
        return;
    }
    hero->turn.anchor_position = hero->creature.position;
    hero->turn.round_deadline_ms = 0;
    hero->turn.busy_round_count = turns;
    hero->turn.last_action_time_ms = game->now_ms;
    hero->turn.next_action_time_ms = game->now_ms + ACTION_INTERVAL_MS;
    dirty_mark_hero(game, hero);
    aggro_expose_hero(game, hero);
    follow_wake_party(game, hero);
    respawn_update_next_sector(game, hero->creature.level);
    dirty_mark_encounter(game, hero);
}

// A hero is not idle while it waits for a round, and a round that waits for it runs its full time.
static Time get_away_deadline_ms(const Game *game, const Hero *hero) {
    const TurnState *turn = &hero->turn;
    if (turn->is_away || turn->busy_round_count || turn->round_deadline_ms ||
        has_pending_action(hero))
        return TIME_NEVER;
    Time pace_ms = hero->social.party ? party_get_pace_ms(hero->social.party, &game->settings) : 0;
    return max_int64(turn->last_input_time_ms, turn->last_action_time_ms) +
           max_int64(AWAY_TIMEOUT_MS, pace_ms);
}

// A hero that has acted needs no timer: each hero that its round waits for has one.
static void set_hero_timer(Game *game, Hero *hero) {
    Time deadline_ms = get_away_deadline_ms(game, hero);
    if (deadline_ms != TIME_NEVER) // an early wake-up is cheaper than a heap update per key
        deadline_ms =
            min_int64(deadline_ms, timer_heap_get_deadline_after(&hero->turn.timer, game->now_ms));
    if (!hero->turn.busy_round_count && has_pending_action(hero))
        deadline_ms = hero->turn.next_action_time_ms;
    if (hero->turn.round_deadline_ms > game->now_ms)
        deadline_ms = min_int64(deadline_ms, hero->turn.round_deadline_ms);
    if (!hero->listener)
        deadline_ms = min_int64(deadline_ms, hero->turn.removal_deadline_ms);
    if (hero->turn.is_quitting && (hero->turn.busy_round_count || !has_pending_action(hero)))
        deadline_ms = game->now_ms;
    timer_heap_schedule(&game->step.timers, &hero->turn.timer,
                        hero->creature.level ? deadline_ms : TIME_NEVER);
}

void turn_run_hero(Game *game, Hero *hero) {
    while (!hero->turn.busy_round_count && has_pending_action(hero) &&
           game->now_ms >= hero->turn.next_action_time_ms) {
        take_turn(game, hero);
        turn_finish_step(game);
    }
    if (hero->turn.busy_round_count || hero->turn.round_deadline_ms)
        dirty_mark_encounter(game, hero);
    if (game->now_ms >= get_away_deadline_ms(game, hero))
        pause_set_away(game, hero);
    if (hero->turn.is_quitting && (hero->turn.busy_round_count || !has_pending_action(hero)))
        presence_quit_hero(game, hero);
    if (!hero->listener && game->now_ms >= hero->turn.removal_deadline_ms)
        presence_remove_hero(game, hero);
    turn_finish_step(game);
    set_hero_timer(game, hero);
}

static void interrupt_on_threat(Game *game, Hero *hero) {
    const Creature *threat = threat_detect_new(game, hero);
    bool keeps_following =
        hero->turn.auto_action.type == AUTO_ACTION_FOLLOW && !hero->turn.follow.ends_on_arrival;
    if (keeps_following)
        return;
    if (threat) {
        notify_stop_auto_action(
            game, hero,
            (Message){NOTE_STOP_THREAT, .who = notify_get_perceived_name(hero, threat)});
        notify_interrupt(game, hero);
    }
    if (hero->turn.auto_action.type)
        auto_action_stop_near_monster(game, hero);
    if (hero->turn.follow.ends_on_arrival && !hero->turn.auto_action.type)
        notify_stop_following(game, hero);
}

void turn_finish_step(Game *game) {
    // Resolving a round can append to the list.
    for (int i = 0; i < game->step.encounters_to_check.count; i++)
        round_resolve_if_ready(game, game->step.encounters_to_check.items[i]);
    game->step.encounters_to_check.count = 0;

    for (int i = 0; i < game->step.stale_views.count; i++) {
        Hero *hero = game->step.stale_views.items[i];
        if (hero->creature.level) {
            knockout_check_abandoned(game, hero);
            interrupt_on_threat(game, hero);
        }
        if (hero->listener)
            hero->listener->on_view_changed(hero->listener_context, hero->perception.view_change);
        // A change that the hero only observed can never make its timer due earlier.
        if (hero->perception.view_change > VIEW_CHANGE_OBSERVED)
            set_hero_timer(game, hero);
        hero->perception.view_change = VIEW_CHANGE_NONE;
    }
    game->step.stale_views.count = 0;

    VEC_EACH (monster, game->step.dead_monsters)
        monster_free(*monster);
    game->step.dead_monsters.count = 0;
}
