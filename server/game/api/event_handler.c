#include "game/api/event_handler.h"

#include "game/perception/unread_messages.h"
#include "game/rules/hero_stats.h"
#include "game/rules/level_cache.h"
#include "game/rules/level_instances.h"
#include "game/rules/level_transfer.h"
#include "game/social/broadcast.h"
#include "game/social/party.h"
#include "game/state/dirty_tracking.h"
#include "game/state/hero_registry.h"
#include "game/state/leaderboard.h"
#include "game/state/party_registry.h"
#include "game/turns/command_dispatch.h"
#include "game/turns/hero_presence.h"
#include "game/turns/turn_scheduler.h"

static void submit_command(Game *game, Hero *hero, const Command *command, Time now_ms) {
    game->now_ms = now_ms;
    dispatch_accept_command(game, hero, command);
    turn_run_hero(game, hero);
}

static void advance_time(Game *game, Time now_ms) {
    game->now_ms = now_ms;
    // Not in the load event, which can arrive after the final commit of a restart.
    VEC_EACH (key, game->level_cache.loaded_keys) {
        level_transfer_complete_teleports(game, *key);
        turn_finish_step(game);
    }
    game->level_cache.loaded_keys.count = 0;
    while (timer_heap_get_next_deadline(&game->step.timers) <= now_ms)
        turn_run_hero(game, timer_heap_peek_owner(&game->step.timers));
    if (game->broadcasts.pending.count && game->broadcasts.next_batch_time_ms <= now_ms) {
        broadcast_deliver_batch(game);
        turn_finish_step(game);
    }
}

static void attach_player(Game *game, Hero *hero, const GameListener *listener, void *context,
                          Time now_ms) {
    game->now_ms = now_ms;
    presence_attach(game, hero, listener, context);
    turn_finish_step(game);
}

static void disconnect_player(Game *game, Hero *hero, Time now_ms) {
    game->now_ms = now_ms;
    presence_disconnect(game, hero);
    turn_run_hero(game, hero);
}

static void set_preferences(Game *game, Hero *hero, Preferences preferences) {
    bool affects_spectators = hero->social.party && preferences.allows_spectators !=
                                                        hero->record.preferences.allows_spectators;
    hero->record.preferences = preferences;
    dirty_mark_hero_record(game, hero);
    if (affects_spectators) {
        dirty_mark_party_views(game, hero);
        turn_finish_step(game);
    }
}

static void deliver_unread(Game *game, Hero *hero) {
    unread_deliver(game, hero);
    turn_finish_step(game);
}

static void evict_hero(Game *game, Hero *hero, Time now_ms) {
    game->now_ms = hero->turn.removal_deadline_ms = now_ms;
    if (hero->creature.level)
        turn_run_hero(game, hero);
    dirty_mark_hero_record(game, hero);
}

static void on_batch_encoded(Game *game) {
    VEC_EACH (level, game->dirty.new_levels)
        (*level)->is_new = false;
    game->dirty.batch_sequence++;
    VEC_EACH (sector, game->dirty.sectors) {
        (*sector)->is_dirty = false;
        (*sector)->level->last_batch_sequence = (*sector)->level->base_level->last_batch_sequence =
            game->dirty.batch_sequence;
    }
    game->dirty.new_levels.count = game->dirty.sectors.count = game->dirty.closed_instances.count =
        0;
    party_registry_on_batch_encoded(game);
    unread_clear_outbox(game);

    HeroList saved = game->dirty.heroes;
    game->dirty.heroes.count = 0;
    VEC_EACH (hero, saved) {
        (*hero)->is_dirty = false;
        (*hero)->record.unread.loaded_mail_id = 0;
        VEC_EACH (explored_map, (*hero)->record.explored_maps) {
            explored_map_mark_saved(*explored_map);
            if (*explored_map != (*hero)->perception.explored_map && (*explored_map)->sectors)
                explored_map_pack(*explored_map);
        }
        if (!(*hero)->creature.level)
            hero_registry_discard(game, *hero);
    }
}

static void on_batch_committed(Game *game, int64_t batch_sequence) {
    game->dirty.committed_sequence = batch_sequence;
    instance_close_idle(game);
    level_cache_evict_idle(game);
    turn_finish_step(game);
}

static void rank_loaded_heroes(Game *game) {
    VEC_EACH (hero, game->heroes.all)
        leaderboard_update(game, leaderboard_make_entry(*hero));
}

static void on_account_deleted(Game *game, int64_t account_id) {
    Party *party = party_registry_find_by_member(game, account_id);
    if (party)
        party_remove_from_roster(game, party, account_id);
    turn_finish_step(game);
}

static GameEventResult pop_level_request(Game *game) {
    if (!game->level_cache.requested_keys.count)
        return (GameEventResult){.has_failed = true};
    LevelKey key = game->level_cache.requested_keys.items[0];
    VEC_REMOVE(game->level_cache.requested_keys, 0);
    return (GameEventResult){.level_key = key};
}

GameEventResult game_handle_event(Game *game, const GameEvent *event) {
    if (game->event_observer.on_event)
        game->event_observer.on_event(game->event_observer.context, event);

    Hero *hero = event->hero;
    switch (event->type) {
    case GAME_EVENT_COMMAND:
        submit_command(game, hero, event->command, event->time_ms);
        break;
    case GAME_EVENT_TIME:
        advance_time(game, event->time_ms);
        break;
    case GAME_EVENT_LOGIN:
        attach_player(game, hero, event->login.listener, event->login.context, event->time_ms);
        break;
    case GAME_EVENT_DISCONNECT:
        disconnect_player(game, hero, event->time_ms);
        break;
    case GAME_EVENT_SET_PREFERENCES:
        set_preferences(game, hero, *event->preferences);
        break;
    case GAME_EVENT_DELIVER_UNREAD:
        deliver_unread(game, hero);
        break;
    case GAME_EVENT_ACKNOWLEDGE_UNREAD:
        unread_acknowledge(game, hero, event->time_ms);
        turn_finish_step(game);
        break;
    case GAME_EVENT_CREATE_HERO:
        return (GameEventResult){.hero = hero_create(game, event->new_hero.id, event->new_hero.name,
                                                     event->new_hero.folded_name,
                                                     event->new_hero.class)};
    case GAME_EVENT_DISCARD_HERO:
        hero_registry_discard(game, hero);
        break;
    case GAME_EVENT_EVICT_HERO:
        evict_hero(game, hero, event->time_ms);
        break;
    case GAME_EVENT_BATCH_ENCODED:
        on_batch_encoded(game);
        break;
    case GAME_EVENT_BATCH_COMMITTED:
        on_batch_committed(game, event->batch_sequence);
        break;
    case GAME_EVENT_POP_LEVEL_REQUEST:
        return pop_level_request(game);
    case GAME_EVENT_LEVEL_LOADED:
    case GAME_EVENT_HERO_LOADED:
    case GAME_EVENT_LEADERBOARD_LOADED:
        return event->load.decode(game, event->load.payload);
    case GAME_EVENT_CLEAR_LEADERBOARD:
        game->leaderboard.count = 0;
        break;
    case GAME_EVENT_RANK_LOADED_HEROES:
        rank_loaded_heroes(game);
        break;
    case GAME_EVENT_ACCOUNT_DELETED:
        on_account_deleted(game, event->account_id);
        break;
    }
    return (GameEventResult){};
}

void game_set_event_observer(Game *game, GameEventObserver observer) {
    game->event_observer = observer;
}
