#include "game/rules/level_cache.h"

#include "definitions/level_graph.h"
#include "game/mapgen/generator.h"
#include "game/rules/respawn.h"
#include "game/state/dirty_tracking.h"

static constexpr Time IDLE_TIMEOUT_MS = 30'000;
static constexpr int PLAIN_EXIT_COUNT = 2;

static bool is_generated(const Level *level) {
    return level->level_template == &level->generated_template;
}

static Level *insert_level(Game *game, Level *level, const LevelTemplate *level_template) {
    level_init(level, game->world, level_template, game->settings.fov_algorithm);
    level->layout_hash = level_hash_layout(level_template, &game->tile_numbering);
    respawn_populate_level(game, level);
    level->last_use_time_ms = game->now_ms;
    VEC_REMOVE_VALUE(game->level_cache.unloaded_keys, level_template->key);
    VEC_REMOVE_VALUE(game->level_cache.requested_keys, level_template->key);

    VEC_PUSH(game->level_cache.levels, level);
    for (Level **slot = &game->level_cache.levels.items[game->level_cache.levels.count - 1];
         slot > game->level_cache.levels.items && is_generated(slot[-1]) &&
         slot[-1]->level_template->key > level_template->key;
         slot--) {
        slot[0] = slot[-1];
        slot[-1] = level;
    }
    dirty_mark_new_level(game, level);
    return level;
}

void level_cache_create_authored(Game *game) {
    VEC_EACH (level_template, game->world->levels)
        insert_level(game, NEW(Level), level_template);
}

Level *level_cache_add_generated(Game *game, LevelTemplate level_template) {
    Level *level = NEW(Level);
    level->generated_template = level_template;
    return insert_level(game, level, &level->generated_template);
}

Level *level_cache_find(const Game *game, LevelKey key) {
    VEC_EACH (level, game->level_cache.levels)
        if ((*level)->level_template->key == key)
            return *level;
    return nullptr;
}

Level *level_cache_get_or_generate(Game *game, LevelKey key) {
    Level *level = level_cache_find(game, key);
    if (level || !level_graph_find_region(game->world, key) || level_cache_is_unloaded(game, key))
        return level;
    return level_cache_add_generated(game,
                                     generator_create_level(game->world, game->settings.seed, key));
}

LevelKey level_cache_get_hero_key(const Hero *hero) {
    return level_key_make(hero->record.branch_number, hero->record.depth);
}

bool level_cache_is_unloaded(const Game *game, LevelKey key) {
    VEC_EACH (unloaded_key, game->level_cache.unloaded_keys)
        if (*unloaded_key == key)
            return true;
    return false;
}

void level_cache_request(Game *game, LevelKey key) {
    if (level_cache_is_unloaded(game, key)) {
        VEC_REMOVE_VALUE(game->level_cache.requested_keys, key);
        VEC_PUSH(game->level_cache.requested_keys, key);
    }
}

static int count_exits(const Level *level) {
    return PLAIN_EXIT_COUNT + level->level_template->linked_stairs.count;
}

// The exits of a level are its plain stairs up, its plain stairs down, and its linked stairs.
static LevelKey get_exit_destination(const Game *game, const Level *level, int index) {
    const LevelTemplate *template = level->level_template;
    if (index < PLAIN_EXIT_COUNT)
        return level_graph_follow_plain_stairs(game->world, template->key, index ? 1 : -1).key;
    return template->linked_stairs.items[index - PLAIN_EXIT_COUNT].destination;
}

void level_cache_request_adjacent(Game *game, const Level *level) {
    for (int i = 0; i < count_exits(level); i++)
        level_cache_request(game, get_exit_destination(game, level, i));
}

bool level_cache_is_idle(const Game *game, const Level *level) {
    if (level->heroes.count || level->is_new ||
        level->last_batch_sequence > game->dirty.committed_sequence ||
        game->now_ms < level->last_use_time_ms + IDLE_TIMEOUT_MS)
        return false;
    for (int i = 0; i < level->sector_count; i++)
        if (level->sectors[i].is_dirty)
            return false;
    return true;
}

static bool has_exit_to(const Game *game, const Level *level, LevelKey key) {
    for (int i = 0; i < count_exits(level); i++)
        if (get_exit_destination(game, level, i) == key)
            return true;
    return false;
}

// A hero that has left play but is not yet saved can log in again without loading its level.
static bool is_level_in_use(const Game *game, LevelKey key) {
    VEC_EACH (level, game->level_cache.levels)
        if (((*level)->heroes.count || (*level)->instances.count) &&
            ((*level)->level_template->key == key || has_exit_to(game, *level, key)))
            return true;
    VEC_EACH (hero, game->dirty.heroes)
        if (level_cache_get_hero_key(*hero) == key)
            return true;
    return false;
}

void level_cache_evict_idle(Game *game) {
    for (int i = game->level_cache.levels.count - 1; i >= 0; i--) {
        Level *level = game->level_cache.levels.items[i];
        LevelKey key = level->level_template->key;
        if (!is_generated(level) || !level_cache_is_idle(game, level) || is_level_in_use(game, key))
            continue;
        VEC_PUSH(game->level_cache.unloaded_keys, key);
        VEC_REMOVE(game->level_cache.levels, i);
        level_free(level);
    }
}
