#include "game/ai/monster_movement.h"

#include "game/perception/level_mutation.h"
#include "game/perception/vision.h"
#include "game/rules/aggro.h"
#include "game/rules/displacement.h"
#include "game/rules/terrain.h"

// A path may cost at most this much more than three times the straight distance.
static constexpr int MAX_DETOUR_COST = 10;
// Makes a monster go around other creatures instead of waiting behind them.
static constexpr int OCCUPIED_CELL_COST = 4;

// Without the swap, an untargetable hero would block monsters while other heroes shoot past it.
static bool try_swap_with_hero(Game *game, Monster *monster, Point cell) {
    Creature *other =
        monster->targets.count ? level_find_creature(monster->creature.level, cell) : nullptr;
    if (!other || !other->hero || hero_is_targetable(other->hero))
        return false;
    displacement_swap(game, &monster->creature, other->hero);
    return true;
}

static bool is_immobile(const Monster *monster) {
    return creature_has_trait(&monster->creature, TRAIT_ROOTED) ||
           (monster->creature.status_flags & STATUS_ROOTED) ||
           (creature_has_trait(&monster->creature, TRAIT_LURKER) &&
            vision_is_creature_watched(&monster->creature));
}

bool monster_shuns_light_at(const Monster *monster, Point cell) {
    return creature_has_trait(&monster->creature, TRAIT_LIGHT_SHY) &&
           vision_is_cell_lit(monster->creature.level, cell);
}

// A monster that is already in a hazard crosses others to get out.
static bool avoids_cell(const Monster *monster, Point cell) {
    const Creature *creature = &monster->creature;
    return level_is_hazard(creature->level, cell) &&
           !level_is_hazard(creature->level, creature->position);
}

static int step_to_cell(Game *game, Monster *monster, Point cell) {
    Level *level = monster->creature.level;
    const TileDefinition *tile = level_get_tile(level, cell);
    if (is_immobile(monster) || (monster_shuns_light_at(monster, cell) &&
                                 !monster_shuns_light_at(monster, monster->creature.position)))
        return 0;
    bool has_destination =
        aggro_is_alert(monster) || creature_has_trait(&monster->creature, TRAIT_GUARD);
    if (tile_opens_freely(tile) && creature_has_trait(&monster->creature, TRAIT_OPENER) &&
        has_destination) {
        mutation_change_tile(game, level, cell, tile->opened_code);
        return 1;
    }
    if (level_is_cell_free(level, cell))
        mutation_move_creature(game, &monster->creature, cell);
    else if (!try_swap_with_hero(game, monster, cell))
        return 0;
    terrain_enter_cell(game, &monster->creature);
    return tile->move_cost;
}

int monster_step_randomly(Game *game, Monster *monster) {
    Direction direction = (Direction)rng_roll_below(&monster->creature.rng, DIRECTION_COUNT);
    Point cell = point_step(monster->creature.position, direction);
    bool is_avoided =
        avoids_cell(monster, cell) && !(monster->creature.status_flags & STATUS_CONFUSED);
    return is_avoided ? 0 : step_to_cell(game, monster, cell);
}

int monster_step_away(Game *game, Monster *monster, Point threat) {
    Point best = monster->creature.position;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        Point cell = point_step(monster->creature.position, direction);
        if (level_is_cell_free(monster->creature.level, cell) && !avoids_cell(monster, cell) &&
            point_get_distance_squared(cell, threat) > point_get_distance_squared(best, threat))
            best = cell;
    }
    return point_equal(best, monster->creature.position) ? 0 : step_to_cell(game, monster, best);
}

int monster_step_out_of_hazard(Game *game, Monster *monster, Point target) {
    const Level *level = monster->creature.level;
    Point position = monster->creature.position;
    if (!level_is_hazard(level, position))
        return 0;
    Point best = position;
    int best_step_count = point_count_steps(position, target) + 1;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        Point cell = point_step(position, direction);
        int step_count = point_count_steps(cell, target);
        if (step_count < best_step_count && level_is_cell_free(level, cell) &&
            !level_is_hazard(level, cell)) {
            best = cell;
            best_step_count = step_count;
        }
    }
    return point_equal(best, position) ? 0 : step_to_cell(game, monster, best);
}

typedef struct {
    const Monster *monster;
    Point goal;
} PursuitQuery;

static int get_pursuit_cost(const void *context, Point cell) {
    const PursuitQuery *pursuit = context;
    const Level *level = pursuit->monster->creature.level;
    const TileDefinition *tile = level_get_tile(level, cell);
    if (point_equal(cell, pursuit->goal))
        return 1;
    if (tile_opens_freely(tile) && creature_has_trait(&pursuit->monster->creature, TRAIT_OPENER))
        return 2;
    if (!tile->is_walkable)
        return 0;
    if (level_is_hazard(level, cell))
        return avoids_cell(pursuit->monster, cell) ? PATH_MAX_STEP_COST : OCCUPIED_CELL_COST;
    return tile->move_cost + (bitgrid_get(&level->occupied_cells, cell) ? OCCUPIED_CELL_COST : 0);
}

static bool is_pursuit_goal(const void *context, Point cell) {
    return point_equal(cell, ((const PursuitQuery *)context)->goal);
}

int monster_step_towards(Game *game, Monster *monster, Point goal) {
    const Creature *creature = &monster->creature;
    if (is_immobile(monster) || point_equal(creature->position, goal))
        return 0;
    PursuitQuery pursuit = {monster, goal};
    PathQuery query = {.origin = creature->position,
                       .max_cost =
                           3 * point_count_steps(creature->position, goal) + MAX_DETOUR_COST,
                       .get_cost = get_pursuit_cost,
                       .is_goal = is_pursuit_goal,
                       .context = &pursuit};
    if (!level_search_paths(creature->level, game->step.path_map, query, &goal))
        return 0;
    path_search_get_route(game->step.path_map, goal, &game->step.path);
    return step_to_cell(game, monster, game->step.path.items[game->step.path.count - 1]);
}
