#include "persistence/hero_loader.h"

#include <assert.h>

#include "game/api/memory_residency.h"
#include "persistence/game_loader.h"

static HeroLoadStatus queue_query(HeroLoader *loader, HeroQuery query) {
    loader->pending_query = query;
    transaction_clear(loader->transaction);
    if (query == HERO_QUERY_HERO)
        game_loader_queue_hero_queries(loader->transaction, loader->hero_id);
    else
        game_loader_queue_level_queries(loader->transaction, loader->level_key);
    return HERO_LOAD_NEEDS_QUERY;
}

static bool has_uncommitted_record(const HeroLoader *loader) {
    return save_batch_has_departed_hero(loader->open_batch, loader->hero_id) ||
           (loader->submitted_batch &&
            save_batch_has_departed_hero(loader->submitted_batch, loader->hero_id));
}

// The newest state of a hero is in the game, or else in an uncommitted batch, or else in the rows
// just read. Transactions complete in order, so a batch that ran after the read is still held.
static HeroLoadStatus decode_hero(HeroLoader *loader, Buffer *error) {
    Hero *hero = game_find_hero(*loader->game, loader->hero_id);
    if (!hero && has_uncommitted_record(loader))
        return HERO_LOAD_NEEDS_COMMIT;
    if (!hero)
        hero =
            game_loader_decode_hero(loader->transaction, *loader->game, loader->open_batch, error);
    if (!hero)
        return HERO_LOAD_FAILED;
    loader->level_key = game_get_hero_level_key(hero);
    if (game_is_level_unloaded(*loader->game, loader->level_key)) {
        // Another login may change the hero while the level is read, so it is read again
        // afterwards.
        game_discard_hero(*loader->game, hero);
        return queue_query(loader, HERO_QUERY_LEVEL);
    }
    loader->hero = hero;
    return HERO_LOAD_DONE;
}

HeroLoadStatus hero_loader_advance(HeroLoader *loader, Buffer *error) {
    HeroQuery finished_query = loader->pending_query;
    loader->pending_query = HERO_QUERY_NONE;
    if (finished_query == HERO_QUERY_HERO)
        return decode_hero(loader, error);
    if (finished_query == HERO_QUERY_LEVEL &&
        !game_loader_decode_level(loader->transaction, *loader->game, loader->level_key,
                                  loader->open_batch, error))
        return HERO_LOAD_FAILED;
    loader->hero = game_find_hero(*loader->game, loader->hero_id);
    return loader->hero ? HERO_LOAD_DONE : queue_query(loader, HERO_QUERY_HERO);
}

Hero *hero_loader_load_blocking(Database *db, Game *game, int64_t hero_id, SaveBatch *open_batch,
                                Buffer *error) {
    Transaction transaction = {};
    HeroLoader loader = {
        .hero_id = hero_id, .game = &game, .transaction = &transaction, .open_batch = open_batch};
    HeroLoadStatus status = hero_loader_advance(&loader, error);
    while (status == HERO_LOAD_NEEDS_QUERY && db_run_or_get_error(db, &transaction, error))
        status = hero_loader_advance(&loader, error);
    assert(status != HERO_LOAD_NEEDS_COMMIT);
    transaction_free(&transaction);
    return loader.hero;
}
