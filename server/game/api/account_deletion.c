#include "game/api/account_deletion.h"

#include "game/api/event_handler.h"

void game_evict_hero(Game *game, Hero *hero, Time now_ms) {
    game_handle_event(game, &(GameEvent){GAME_EVENT_EVICT_HERO, .hero = hero, .time_ms = now_ms});
}

void game_clear_leaderboard(Game *game) {
    game_handle_event(game, &(GameEvent){.type = GAME_EVENT_CLEAR_LEADERBOARD});
}

void game_rank_loaded_heroes(Game *game) {
    game_handle_event(game, &(GameEvent){.type = GAME_EVENT_RANK_LOADED_HEROES});
}

void game_on_account_deleted(Game *game, int64_t account_id) {
    game_handle_event(game, &(GameEvent){GAME_EVENT_ACCOUNT_DELETED, .account_id = account_id});
}
