// Sets up the situations of the mechanics world that random movement would take too long to reach.
#include "base/count_of.h"
#include "game/rules/aggro.h"
#include "game/rules/level_cache.h"
#include "game/rules/level_instances.h"
#include "game/rules/level_transfer.h"
#include "game/rules/monster_lifecycle.h"
#include "oracle.h"

// A stray vanishes only when no hero is near, so without this limit a small level would fill up.
static constexpr int MIN_CELLS_PER_MONSTER = 12;

static void visit_cell(Sim *sim, Hero *hero, LevelKey key, Point cell) {
    Game *game = sim->server.game;
    Level *level = level_cache_find(game, key);
    level_transfer_visit(game, hero, instance_assign_hero(game, hero, level), cell);
}

// Finds a random cell of an authored level whose initial tile has `code`.
static bool pick_cell(Sim *sim, TileCode code, LevelKey *key, Point *cell) {
    int match_count = 0;
    VEC_EACH (level, sim->server.world->levels) {
        for (int i = 0; i < level->width * level->height; i++) {
            if (level->tiles[i] == code && sim_roll_one_in(sim, ++match_count)) {
                *key = level->key;
                *cell = (Point){i % level->width, i / level->width};
            }
        }
    }
    return match_count > 0;
}

static bool is_mechanism(const TileDefinition *tile) {
    return tile->enter_effects.count || tile->bump_effects.count || tile->key_item ||
           tile->revealed_code;
}

// Cycles through the tile types, so that a short run reaches each.
static Command approach_mechanism(Sim *sim, Hero *hero) {
    const TileDefinition *tiles = sim->server.world->definitions.tiles;
    TileCode *code = &sim->scenario_tile_code;
    LevelKey key = 0;
    Point cell = {};
    do
        *code = (TileCode)((*code + 1) % TILE_CODE_COUNT);
    while (!is_mechanism(&tiles[*code]) || !pick_cell(sim, *code, &key, &cell));
    Direction direction = (Direction)rng_roll_below(&sim->rng, DIRECTION_COUNT);
    visit_cell(sim, hero, key, tiles[*code].is_walkable ? point_step(cell, direction) : cell);
    return (Command){COMMAND_MOVE, .direction = point_get_direction(hero->creature.position, cell)};
}

static int count_monsters(const Level *level) {
    int count = 0;
    for (int i = 0; i < level->sector_count; i++)
        count += level->sectors[i].monsters.count;
    return count;
}

static void summon_pursuer(Sim *sim, Hero *hero) {
    Game *game = sim->server.game;
    Level *level = hero->creature.level;
    if (count_monsters(level) >= level->walkable_cell_count / MIN_CELLS_PER_MONSTER)
        return;
    auto monsters = &game->world->monsters;
    Point cell = level_find_nearest_free_cell(level, game->step.path_map, hero->creature.position);
    monster_summon(game, level, &monsters->items[rng_roll_below(&sim->rng, monsters->count)], cell,
                   &sim->rng);
    aggro_provoke_monster(game, level_find_creature(level, cell)->monster, hero);
}

static Command flee_down_stairs(Sim *sim, Hero *hero) {
    LevelKey key = 0;
    Point cell = {};
    pick_cell(sim, '>', &key, &cell);
    visit_cell(sim, hero, key, cell);
    summon_pursuer(sim, hero);
    return (Command){.type = COMMAND_DESCEND};
}

static Command visit_next_region(Sim *sim, Hero *hero) {
    auto regions = &sim->server.world->regions;
    const Region *region = &regions->items[sim->scenario_region_count++ % regions->count];
    level_transfer_teleport(sim->server.game, hero, region->keys.low, nullptr);
    return (Command){.type = COMMAND_EXPLORE};
}

Command scenario_set_up(Sim *sim, Hero *hero) {
    static Command (*const scenarios[])(Sim *sim, Hero *hero) = {
        approach_mechanism, approach_mechanism, approach_mechanism,
        approach_mechanism, flee_down_stairs,   visit_next_region};
    return scenarios[rng_roll_below(&sim->rng, COUNT_OF(scenarios))](sim, hero);
}
