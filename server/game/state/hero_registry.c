#include "game/state/hero_registry.h"

#include "base/hash_table.h"

void hero_registry_add(Game *game, Hero *hero) {
    VEC_PUSH(game->heroes.all, hero);
    HASH_ADD(id_handle, game->heroes.by_id, id, sizeof hero->id, hero);
}

void hero_registry_discard(Game *game, Hero *hero) {
    VEC_REMOVE_VALUE(game->heroes.all, hero);
    HASH_DELETE(id_handle, game->heroes.by_id, hero);
    VEC_REMOVE_VALUE(game->dirty.heroes, hero);
    VEC_REMOVE_VALUE(game->step.stale_views, hero);
    hero_free(hero);
}

Hero *hero_registry_find(const Game *game, int64_t id) {
    Hero *hero;
    HASH_FIND(id_handle, game->heroes.by_id, &id, sizeof id, hero);
    return hero;
}

void hero_registry_add_online(Game *game, Hero *hero) {
    VEC_PUSH(game->heroes.online, hero);
    HASH_ADD(name_handle, game->heroes.online_by_name, folded_name, strlen(hero->folded_name),
             hero);
}

void hero_registry_remove_online(Game *game, Hero *hero) {
    int index = 0;
    while (game->heroes.online.items[index] != hero)
        index++;
    // The broadcast in progress must not skip the hero that moves into this index.
    if (game->broadcasts.pending.count &&
        index < game->broadcasts.pending.items->next_recipient_index)
        game->broadcasts.pending.items->next_recipient_index--;
    VEC_REMOVE(game->heroes.online, index);
    HASH_DELETE(name_handle, game->heroes.online_by_name, hero);
}

Hero *hero_registry_find_online(const Game *game, const char *folded_name) {
    Hero *hero = nullptr;
    if (folded_name)
        HASH_FIND(name_handle, game->heroes.online_by_name, folded_name, strlen(folded_name), hero);
    return hero;
}

void hero_registry_free(Game *game) {
    // A table is reached through its first hero, so the tables are freed first.
    HASH_CLEAR(id_handle, game->heroes.by_id);
    HASH_CLEAR(name_handle, game->heroes.online_by_name);
    VEC_EACH (hero, game->heroes.all)
        hero_free(*hero);
    VEC_FREE(game->heroes.all);
    VEC_FREE(game->heroes.online);
}
