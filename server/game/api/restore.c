#include "game/api/restore.h"

#include "base/int_math.h"
#include "definitions/level_graph.h"
#include "game/mapgen/generator.h"
#include "game/perception/unread_messages.h"
#include "game/rules/ground_items.h"
#include "game/rules/hero_stats.h"
#include "game/rules/level_cache.h"
#include "game/rules/level_instances.h"
#include "game/rules/monster_lifecycle.h"
#include "game/rules/skill_learning.h"
#include "game/state/dirty_tracking.h"
#include "game/state/hero_registry.h"
#include "game/state/item_query.h"
#include "game/state/leaderboard.h"
#include "game/state/party_registry.h"

void restore_tile_numbering(Game *game, const TileNumbering *numbering) {
    game->tile_numbering = *numbering;
    VEC_EACH (level, game->level_cache.levels)
        (*level)->layout_hash = level_hash_layout((*level)->level_template, numbering);
}

void restore_unloaded_level(Game *game, LevelKey key) {
    if (level_graph_find_region(game->world, key))
        VEC_PUSH(game->level_cache.unloaded_keys, key);
}

void restore_discard_level(Game *game, Level *level) {
    VEC_EACH (instance, level->instances)
        if (*instance)
            restore_begin_level(game, *instance);
    restore_begin_level(game, level);
    VEC_REMOVE_VALUE(game->level_cache.levels, level);
    restore_unloaded_level(game, level->level_template->key);
    level_free(level);
}

Level *restore_generated_level(Game *game, LevelTemplate level_template, uint64_t layout_hash) {
    Level *level = level_cache_add_generated(game, level_template);
    level->layout_hash = layout_hash;
    return level;
}

Level *restore_generate_level(Game *game, LevelKey key) {
    return level_cache_add_generated(game,
                                     generator_create_level(game->world, game->settings.seed, key));
}

void restore_on_level_loaded(Game *game, LevelKey key) {
    VEC_PUSH(game->level_cache.loaded_keys, key);
}

Level *restore_instance(Game *game, Level *level, int number) {
    return instance_find_or_create(game, level, number);
}

void restore_begin_level(Game *game, Level *level) {
    for (int i = 0; i < level->sector_count; i++) {
        Sector *sector = &level->sectors[i];
        while (sector->monsters.count) {
            Monster *monster = sector->monsters.items[0];
            level_remove_creature(&monster->creature);
            monster_free(monster);
        }
        VEC_EACH (ground_item, sector->ground_items)
            bitgrid_set(&level->item_cells, ground_item->position, false);
        sector->ground_items.count = 0;
        sector->is_dirty = false;
    }
    level->is_new = false;
    VEC_REMOVE_VALUE(game->dirty.new_levels, level);
    int kept_count = 0;
    VEC_EACH (sector, game->dirty.sectors)
        if ((*sector)->is_dirty)
            game->dirty.sectors.items[kept_count++] = *sector;
    game->dirty.sectors.count = kept_count;
}

void restore_tile(Level *level, Point cell, TileCode code) {
    if (level_contains_cell(level, cell) && code < TILE_CODE_COUNT &&
        level->tile_definitions[code].code)
        level_set_tile(level, cell, code);
}

Monster *restore_monster(Game *game, Level *level, const MonsterDefinition *definition,
                         Point position) {
    return level_is_cell_free(level, position) ? monster_create(game, level, definition, position)
                                               : nullptr;
}

void restore_ground_item(Level *level, GroundItem ground_item) {
    if (level_contains_cell(level, ground_item.position) && ground_item.stack.count > 0 &&
        ground_item.stack.count <= MAX_STACK_COUNT)
        ground_item_insert(level, ground_item);
}

void restore_spawn(Level *level, Point cell, Time respawn_deadline_ms) {
    Spawn *spawn = level_contains_cell(level, cell) ? level_find_spawn(level, cell) : nullptr;
    if (spawn)
        spawn->respawn_deadline_ms = respawn_deadline_ms;
}

// After a world edit, a monster may exceed its maximum health, or its definition may be gone.
static void reconcile_monsters(Level *level) {
    BitGrid homes = bitgrid_new(level->level_template->width, level->level_template->height, false);
    for (int i = 0; i < level->sector_count; i++) {
        VEC_EACH (monster, level->sectors[i].monsters) {
            Creature *creature = &(*monster)->creature;
            creature->health = clamp_int(creature->health, 1, creature->stats[STAT_HEALTH]);
            if (!level_contains_cell(level, (*monster)->home_position))
                (*monster)->home_position = creature->position;
            if (!level_contains_cell(level, (*monster)->search_position))
                (*monster)->search_position = creature->position;
            bitgrid_set(&homes, (*monster)->home_position, true);
        }
    }
    for (int i = 0; i < level->sector_count; i++)
        VEC_EACH (spawn, level->sectors[i].spawns)
            if (spawn->definition->monster && !spawn->respawn_deadline_ms &&
                !bitgrid_get(&homes, spawn->definition->position))
                spawn->respawn_deadline_ms = 1;
    bitgrid_free(&homes);
}

// A world edit may have made a tile impassable.
static void relocate_unreachable_drops(Game *game, Level *level) {
    GroundItemList unreachable = {};
    for (int i = 0; i < level->sector_count; i++) {
        Sector *sector = &level->sectors[i];
        for (int index = sector->ground_items.count - 1; index >= 0; index--) {
            const GroundItem *ground_item = &sector->ground_items.items[index];
            if (ground_item->is_hero_drop &&
                !level_is_tile_passable(level_get_tile(level, ground_item->position)))
                VEC_PUSH(unreachable, ground_item_remove(game, sector, index));
        }
    }
    restore_migrate_dropped_items(game, level, &unreachable);
}

void restore_end_level(Game *game, Level *level) {
    for (int i = 0; i <= level->instances.count; i++) {
        Level *instance = i ? level->instances.items[i - 1] : level;
        if (instance) {
            reconcile_monsters(instance);
            relocate_unreachable_drops(game, instance);
        }
    }
}

void restore_migrate_dropped_items(Game *game, Level *level, GroundItemList *drops) {
    VEC_EACH (ground_item, *drops)
        ground_item->position =
            level_find_nearest_free_cell(level, game->step.path_map, ground_item->position);
    if (drops->count)
        level_search_from_start(level, game->step.path_map);
    VEC_EACH (ground_item, *drops) {
        if (path_search_get_cost(game->step.path_map, ground_item->position) < 0)
            ground_item->position = level->level_template->start_position;
        restore_ground_item(level, *ground_item);
        dirty_mark_sector(game, level_get_sector(level, ground_item->position));
    }
    VEC_FREE(*drops);
}

Hero *restore_begin_hero(Game *game, int64_t id, const char *name, const char *folded_name,
                         const HeroClass *class) {
    return hero_create(game, id, name, folded_name, class);
}

ExploredMap *restore_explored_map(Hero *hero, uint64_t layout_hash) {
    return hero_ensure_explored_map(hero, layout_hash);
}

void restore_end_hero(Hero *hero) {
    skill_grant_innate(hero);
    hero->rank = hero_get_rank(hero->record.experience);
    skill_reactivate_dormant(hero);
    hero->creature.health = hero_is_down(hero) ? 0 : max_int(hero->creature.health, 1);
    hero_compute_stats(hero);
    VEC_EACH (explored_map, hero->record.explored_maps)
        explored_map_pack(*explored_map);
}

void restore_mail(Game *game, Hero *hero, int64_t mail_id, Mail mail) {
    hero->record.unread.loaded_mail_id = mail_id;
    unread_receive_mail(game, hero, mail);
}

void restore_discard_hero(Game *game, Hero *hero) {
    hero_registry_discard(game, hero);
}

void restore_leaderboard_entry(Game *game, LeaderboardEntry entry) {
    leaderboard_update(game, entry);
}

void restore_party_member(Game *game, uint64_t party_id, PartyPace pace, RosterEntry member) {
    Party *party = party_registry_find_or_create(game, party_id);
    party->pace = pace;
    VEC_PUSH(party->roster, member);
}
