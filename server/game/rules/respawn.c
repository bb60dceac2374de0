#include "game/rules/respawn.h"

#include "definitions/random.h"
#include "game/perception/level_mutation.h"
#include "game/perception/vision.h"
#include "game/rules/combat.h"
#include "game/rules/ground_items.h"
#include "game/rules/item_generation.h"
#include "game/rules/monster_lifecycle.h"
#include "game/state/dirty_tracking.h"
#include "game/state/quest_query.h"
#include "game/state/spatial_query.h"

// In steps from the boss's spawn.
static constexpr int MAX_BOSS_RESPAWN_DISTANCE = 40;

static void activate_spawn(Game *game, Level *level, Spawn *spawn, Point cell) {
    const SpawnDefinition *definition = spawn->definition;
    uint64_t seed = rng_mix(game->settings.seed, (uint64_t)level->level_template->key);
    Rng rng = {
        rng_mix(random_mix_cell(seed, definition->position), (uint64_t)spawn->respawn_deadline_ms)};
    bool is_early = game->now_ms < spawn->respawn_deadline_ms;
    spawn->respawn_deadline_ms = 0;
    if (definition->type == SPAWN_MONSTER) {
        Monster *monster = monster_create(game, level, definition->monster, cell);
        monster->home_position = definition->position;
        monster->creature.rng = rng;
        monster->is_early_respawn = is_early;
        dirty_mark_monster(game, monster);
    } else if (definition->type == SPAWN_ITEM) {
        ItemStack stack = {.count = random_roll_range(&rng, definition->amount)};
        stack.item = item_roll_variant(game, definition->item, level->level_template->depth, &rng);
        ground_item_drop(game, level, (GroundItem){definition->position, .stack = stack});
    }
    dirty_mark_sector(game, level_get_sector(level, definition->position));
}

void respawn_populate_level(Game *game, Level *level) {
    for (int i = 0; i < level->sector_count; i++)
        VEC_EACH (spawn, level->sectors[i].spawns)
            activate_spawn(game, level, spawn, spawn->definition->position);
}

// Whether `cell` is too far from every hero to be perceived, regardless of walls and light.
static bool is_beyond_sight_range(const Level *level, Point cell) {
    SpatialIterator nearby = spatial_query_radius(level, cell, level->max_sight_radius);
    return !spatial_next_hero(&nearby);
}

// Whether no hero sees `cell`, or is close enough for a spawn there to be noticeable.
static bool is_hidden_from_heroes(const Level *level, Point cell) {
    for (SpatialIterator nearby = spatial_query_radius(level, cell, level->max_sight_radius);
         spatial_next_hero(&nearby);) {
        const Hero *hero = nearby.hero;
        if (point_is_in_range(hero->creature.position, cell, hero->perception.sight.radius + 2) ||
            fov_contains(&hero->perception.sight.cells, cell) || vision_is_in_heat_fov(hero, cell))
            return false;
    }
    return true;
}

static bool is_needed_boss(const Game *game, const Level *level,
                           const MonsterDefinition *definition) {
    if (definition && (definition->traits & TRAIT_BOSS))
        VEC_EACH (hero, level->heroes)
            if (!(*hero)->turn.is_away && quest_needs_monster(game, *hero, definition))
                return true;
    return false;
}

static bool is_respawn_cell(const void *context, Point cell) {
    return level_is_cell_free(context, cell) && is_hidden_from_heroes(context, cell);
}

static int get_ground_cost(const void *context, Point cell) {
    const TileDefinition *tile = level_get_tile(context, cell);
    return tile->is_walkable || tile_opens_freely(tile);
}

// A boss that a quest needs respawns early, and nearby if its cell is visible. Otherwise one idle
// hero there would block the quest for everyone.
static void try_respawn(Game *game, Level *level, Spawn *spawn) {
    Point cell = spawn->definition->position;
    PathQuery query = {.origin = cell,
                       .max_cost = MAX_BOSS_RESPAWN_DISTANCE,
                       .get_cost = get_ground_cost,
                       .is_goal = is_respawn_cell,
                       .context = level};
    if (is_needed_boss(game, level, spawn->definition->monster)
            ? level_search_paths(level, game->step.path_map, query, &cell)
            : game->now_ms >= spawn->respawn_deadline_ms && is_respawn_cell(level, cell))
        activate_spawn(game, level, spawn, cell);
}

static void remove_blood(Game *game, Sector *sector) {
    Level *level = sector->level;
    Point corner = sector_get_origin(level->level_template->width, sector->index);
    for (int i = 0; i < SECTOR_CELLS; i++) {
        Point cell = sector_get_cell(corner, i);
        if (!level_get_tile(level, cell)->is_blood)
            continue;
        TileCode clean_code = level->level_template->tiles[level_get_cell_index(level, cell)];
        if (level->tile_definitions[clean_code].bloodied_code && is_hidden_from_heroes(level, cell))
            mutation_change_tile(game, level, cell, clean_code);
    }
}

static void restore_boss(Game *game, Monster *boss) {
    if (boss->phase) {
        boss->phase = nullptr;
        monster_compute_stats(boss);
        dirty_mark_monster(game, boss);
    }
    combat_heal_creature(game, &boss->creature, boss->creature.stats[STAT_HEALTH]);
}

static void update_sector(Game *game, Sector *sector) {
    Level *level = sector->level;
    VEC_EACH (spawn, sector->spawns)
        if (spawn->respawn_deadline_ms)
            try_respawn(game, level, spawn);
    for (int i = sector->monsters.count - 1; i >= 0; i--) {
        Monster *monster = sector->monsters.items[i];
        if (monster->is_stray && !monster->targets.count &&
            is_beyond_sight_range(level, monster->creature.position))
            monster_remove(game, monster);
    }

    // Healing prevents heroes from killing a boss by repeatedly dying and returning.
    VEC_EACH (monster, sector->monsters) {
        Creature *creature = &(*monster)->creature;
        if (creature_has_trait(creature, TRAIT_BOSS) && !(*monster)->targets.count &&
            is_beyond_sight_range(level, creature->position))
            restore_boss(game, *monster);
    }
    if (game->now_ms < sector->blood_cleanup_deadline_ms)
        return;
    if (sector->blood_cleanup_deadline_ms)
        remove_blood(game, sector);
    sector->blood_cleanup_deadline_ms = game->now_ms + BLOOD_CLEANUP_INTERVAL_MS;
}

void respawn_update_level(Game *game, Level *level) {
    for (int i = 0; i < level->sector_count; i++)
        update_sector(game, &level->sectors[i]);
}

void respawn_restock_level(Game *game, Level *level) {
    for (int i = 0; i < level->sector_count; i++) {
        VEC_EACH (spawn, level->sectors[i].spawns) {
            const MonsterDefinition *monster = spawn->definition->monster;
            if (spawn->respawn_deadline_ms > game->now_ms &&
                !(monster && (monster->traits & TRAIT_BOSS))) {
                spawn->respawn_deadline_ms = game->now_ms;
                dirty_mark_sector(game, &level->sectors[i]);
            }
        }
    }
    respawn_update_level(game, level);
}

void respawn_update_next_sector(Game *game, Level *level) {
    level->respawn_sector_index = (level->respawn_sector_index + 1) % level->sector_count;
    update_sector(game, &level->sectors[level->respawn_sector_index]);
}

static void set_respawn_deadline(Game *game, Level *level, Spawn *spawn, Time delay_ms) {
    spawn->respawn_deadline_ms = game->now_ms + delay_ms;
    dirty_mark_sector(game, level_get_sector(level, spawn->definition->position));
}

void respawn_schedule_monster(Game *game, const Monster *monster) {
    Level *level = monster->creature.level;
    Spawn *spawn = level_find_spawn(level, monster->home_position);
    if (spawn && spawn->definition->monster == monster->definition)
        set_respawn_deadline(game, level, spawn, MONSTER_RESPAWN_DELAY_MS);
}

void respawn_schedule_item(Game *game, Level *level, Point cell, const ItemDefinition *item) {
    Spawn *spawn = level_find_spawn(level, cell);
    if (spawn && item_has_same_base(spawn->definition->item, item) && !spawn->respawn_deadline_ms)
        set_respawn_deadline(game, level, spawn, ITEM_RESPAWN_DELAY_MS);
}
