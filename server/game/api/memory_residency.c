#include "game/api/memory_residency.h"

#include "game/api/event_handler.h"
#include "game/rules/level_cache.h"

LevelKey game_get_hero_level_key(const Hero *hero) {
    return level_cache_get_hero_key(hero);
}

bool game_is_level_unloaded(const Game *game, LevelKey key) {
    return level_cache_is_unloaded(game, key);
}

bool game_pop_level_request(Game *game, LevelKey *key) {
    // The event loop polls this on every iteration. An empty queue changes nothing, so it is no
    // event.
    if (!game->level_cache.requested_keys.count)
        return false;
    *key = game_handle_event(game, &(GameEvent){.type = GAME_EVENT_POP_LEVEL_REQUEST}).level_key;
    return true;
}

void game_discard_hero(Game *game, Hero *hero) {
    game_handle_event(game, &(GameEvent){GAME_EVENT_DISCARD_HERO, .hero = hero});
}
