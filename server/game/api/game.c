#include "game/api/game.h"

#include "base/int_math.h"
#include "game/api/event_handler.h"
#include "game/perception/unread_messages.h"
#include "game/rules/level_cache.h"
#include "game/snapshot/view_builder.h"
#include "game/state/hero_registry.h"
#include "game/state/leaderboard.h"
#include "game/state/party_registry.h"

Game *game_create(const World *world, GameSettings settings) {
    Game *game = NEW(Game);
    *game = (Game){.world = world,
                   .settings = settings,
                   .step.path_map = path_search_new(),
                   .step.resumable_path_map = path_search_new()};
    for (int code = 0; code < TILE_CODE_COUNT; code++)
        game->tile_numbering.numbers[code] = game->tile_numbering.codes[code] =
            world->definitions.tiles[code].code;
    level_cache_create_authored(game);
    return game;
}

static void free_step_context(Game *game) {
    VEC_FREE(game->step.timers);
    VEC_FREE(game->step.stale_views);
    VEC_FREE(game->step.encounters_to_check);
    VEC_FREE(game->step.dead_monsters);
    path_search_free(game->step.path_map);
    path_search_free(game->step.resumable_path_map);
    VEC_FREE(game->step.path);
    encounter_free(&game->step.encounter);
    VEC_FREE(game->step.credited_heroes);
    VEC_FREE(game->step.perceived_ids);
}

void game_free(Game *game) {
    hero_registry_free(game);
    VEC_EACH (level, game->level_cache.levels)
        level_free(*level);
    VEC_FREE(game->level_cache.levels);
    VEC_FREE(game->level_cache.unloaded_keys);
    VEC_FREE(game->level_cache.requested_keys);
    VEC_FREE(game->level_cache.loaded_keys);
    party_registry_free(game);
    unread_clear_outbox(game);
    VEC_EACH (item, game->interned_items)
        free(*item);
    VEC_FREE(game->interned_items);
    VEC_EACH (broadcast, game->broadcasts.pending)
        free(broadcast->text);
    VEC_FREE(game->broadcasts.pending);
    VEC_FREE(game->leaderboard);
    VEC_FREE(game->dirty.heroes);
    VEC_FREE(game->dirty.new_levels);
    VEC_FREE(game->dirty.sectors);
    VEC_FREE(game->dirty.closed_instances);
    free_step_context(game);
    free(game);
}

const World *game_get_world(const Game *game) {
    return game->world;
}

Hero *game_find_hero(Game *game, int64_t id) {
    return hero_registry_find(game, id);
}

Hero *game_create_hero(Game *game, int64_t id, const char *name, const char *folded_name,
                       const HeroClass *class) {
    GameEvent event = {GAME_EVENT_CREATE_HERO, .new_hero = {id, name, folded_name, class}};
    return game_handle_event(game, &event).hero;
}

void game_enter(Game *game, Hero *hero, const GameListener *listener, void *context, Time now_ms) {
    game_handle_event(game, &(GameEvent){GAME_EVENT_LOGIN, .hero = hero, .time_ms = now_ms,
                                         .login = {listener, context}});
}

void game_disconnect_player(Game *game, Hero *hero, Time now_ms) {
    game_handle_event(game, &(GameEvent){GAME_EVENT_DISCONNECT, .hero = hero, .time_ms = now_ms});
}

void game_deliver_unread(Game *game, Hero *hero) {
    game_handle_event(game, &(GameEvent){GAME_EVENT_DELIVER_UNREAD, .hero = hero});
}

void game_acknowledge_unread(Game *game, Hero *hero, Time now_ms) {
    game_handle_event(game,
                      &(GameEvent){GAME_EVENT_ACKNOWLEDGE_UNREAD, .hero = hero, .time_ms = now_ms});
}

void game_submit_command(Game *game, Hero *hero, const Command *command, Time now_ms) {
    game_handle_event(game, &(GameEvent){GAME_EVENT_COMMAND, .hero = hero, .time_ms = now_ms,
                                         .command = command});
}

void game_advance_time(Game *game, Time now_ms) {
    game_handle_event(game, &(GameEvent){GAME_EVENT_TIME, .time_ms = now_ms});
}

Time game_get_next_deadline_ms(const Game *game) {
    return min_int64(timer_heap_get_next_deadline(&game->step.timers),
                     game->broadcasts.pending.count ? game->broadcasts.next_batch_time_ms
                                                    : TIME_NEVER);
}

void game_build_view(const Game *game, const Hero *hero, View *view) {
    view_build_for_player(game, hero, view);
}

void game_build_spectator_view(const Game *game, const Hero *hero, View *view) {
    view_build_for_spectator(game, hero, view);
}

Preferences game_get_preferences(const Hero *hero) {
    return hero->record.preferences;
}

void game_set_preferences(Game *game, Hero *hero, Preferences preferences) {
    game_handle_event(
        game, &(GameEvent){GAME_EVENT_SET_PREFERENCES, .hero = hero, .preferences = &preferences});
}

HeroSummary game_get_hero_summary(const Hero *hero) {
    return (HeroSummary){hero->id,   hero->name,         hero->record.class,
                         hero->rank, hero->record.depth, hero->turn.last_input_time_ms};
}

bool game_is_ignoring(const Hero *hero, const char *folded_name) {
    return hero_is_ignoring(hero, folded_name);
}

bool game_is_online(const Game *game, const char *folded_name) {
    return hero_registry_find_online(game, folded_name);
}

int game_get_online_count(const Game *game) {
    return game->heroes.online.count;
}

LeaderboardEntry game_get_online_entry(const Game *game, int index) {
    return leaderboard_make_entry(game->heroes.online.items[index]);
}

int game_get_leaderboard_count(const Game *game) {
    return game->leaderboard.count;
}

LeaderboardEntry game_get_leaderboard_entry(const Game *game, int index) {
    return game->leaderboard.items[index];
}
