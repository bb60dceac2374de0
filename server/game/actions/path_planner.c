#include "game/actions/path_planner.h"

#include "game/actions/follow_route.h"
#include "game/actions/movement.h"
#include "game/actions/stairs.h"
#include "game/perception/perception_query.h"
#include "game/rules/terrain.h"

// About half a millisecond of work.
static constexpr int SEARCH_BATCH_CELLS = 10'000;
static constexpr int UNEXPLORED_CELL_COST = 2;
// The longest detours round a hero that can be displaced, and round one that cannot.
static constexpr int IDLE_HERO_COST = 4;
static constexpr int BUSY_HERO_COST = PATH_MAX_STEP_COST;
// An attacker loses sight of its target on a long detour. These replace BUSY_HERO_COST for a hero
// next to the target, and for one that queues behind.
static constexpr int ENGAGED_HERO_COST = 8;
static constexpr int QUEUED_HERO_COST = 2;

const TileDefinition *planner_get_explored_tile(const Hero *hero, Point cell) {
    return &hero->creature.level
                ->tile_definitions[explored_map_get_tile(hero->perception.explored_map, cell)];
}

// Whether `hero` stands on stairs, or has travelled to a cell from which it can take them.
static bool is_taking_stairs(const Hero *hero) {
    int depth_delta = hero->turn.auto_action.depth_delta;
    Point stairs;
    return !hero->turn.is_arriving &&
           (level_get_tile(hero->creature.level, hero->creature.position)->depth_delta ||
            (depth_delta && stairs_find_usable(hero, depth_delta, &stairs)));
}

// is_approaching outlasts the target, so it counts only while a monster is in view.
static bool is_fighting(const Hero *hero) {
    return !hero->turn.is_paused &&
           (hero->turn.pursuers.count ||
            (hero->turn.is_approaching && hero->perception.noticed_ids.count));
}

bool planner_is_hero_busy(const Hero *other) {
    return !other->turn.is_away && !hero_is_down(other) &&
           (other->turn.dialogue.npc || is_taking_stairs(other) || is_fighting(other));
}

static int get_busy_hero_cost(const Hero *hero, const Hero *other) {
    // A follower waits behind a fighting companion: a long detour may end behind the monsters.
    if (hero->turn.auto_action.type == AUTO_ACTION_FOLLOW && !hero->turn.follow.ends_on_arrival &&
        is_fighting(other) && party_are_companions(hero, other))
        return IDLE_HERO_COST;
    if (!hero->turn.is_approaching)
        return BUSY_HERO_COST;
    return point_count_steps(other->creature.position, hero->turn.auto_action.destination) == 1
               ? ENGAGED_HERO_COST
               : QUEUED_HERO_COST;
}

int planner_get_step_cost(const Hero *hero, Point cell) {
    const Level *level = hero->creature.level;
    if (!explored_map_get_tile(hero->perception.explored_map, cell))
        return hero->turn.auto_action.crosses_unexplored && level_contains_cell(level, cell)
                   ? UNEXPLORED_CELL_COST
                   : 0;
    const TileDefinition *tile = planner_get_explored_tile(hero, cell);
    if (!tile->is_walkable)
        return terrain_can_open(hero, tile) && (!tile->key_item || tile->keeps_key) ? 2 : 0;
    const FieldCell *field = level_get_field(level, cell);
    if (tile->is_hazard ||
        (field && field->definition->is_hazard && perception_sense_cell(hero, cell)))
        return PATH_MAX_STEP_COST;
    if (!bitgrid_get(&level->occupied_cells, cell))
        return tile->move_cost;

    const Creature *other = level_find_creature(level, cell);
    if (!other)
        return perception_sense_cell(hero, cell) ? 0 : tile->move_cost;
    Visibility sense = perception_sense_creature(hero, other);
    // An unidentified shape does not count: at the edge of sight it appears and disappears, which
    // would make auto-explore oscillate.
    if (!sense || sense == VISIBILITY_DIM || other->hero == hero)
        return tile->move_cost;
    if (other->monster)
        return PATH_MAX_STEP_COST;
    if (planner_is_hero_busy(other->hero))
        return get_busy_hero_cost(hero, other->hero);
    // A hero that is walking will have left the cell.
    return other->hero->turn.auto_action.type ? tile->move_cost
                                              : max_int(tile->move_cost, IDLE_HERO_COST);
}

static int get_monster_step_cost(const void *context, Point cell) {
    const Hero *hero = context;
    const TileDefinition *tile = planner_get_explored_tile(hero, cell);
    return !explored_map_get_tile(hero->perception.explored_map, cell) || tile->is_walkable ||
           tile->opened_code;
}

bool planner_can_monster_reach(Game *game, const Hero *hero, const Creature *monster,
                               int max_steps) {
    if (point_count_steps(monster->position, hero->creature.position) == 1)
        return true;
    if (creature_has_trait(monster, TRAIT_ROOTED))
        return false;
    PathQuery query = {.origin = monster->position,
                       .max_cost = max_steps,
                       .get_cost = get_monster_step_cost,
                       .context = hero};
    level_search_paths(monster->level, game->step.path_map, query, nullptr);
    return path_search_get_cost(game->step.path_map, hero->creature.position) >= 0;
}

bool planner_is_explore_goal(const Hero *hero, Point cell) {
    const ExploredMap *explored_map = hero->perception.explored_map;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        Point next = point_step(cell, direction);
        if (point_is_inside(next, explored_map->width, explored_map->height) &&
            !explored_map_get_tile(explored_map, next))
            return true;
    }
    if (!explored_map_get_cell(explored_map, cell).item ||
        point_equal(cell, hero->creature.position))
        return false;
    VEC_EACH (visited_cell, hero->turn.visited_item_cells)
        if (point_equal(*visited_cell, cell))
            return false;
    return true;
}

typedef struct {
    const Game *game;
    const Hero *hero;
} SearchContext;

// The destination is always enterable, so that travel can end by bumping an NPC or a wall.
static int get_search_cost(const void *context, Point cell) {
    const Hero *hero = ((const SearchContext *)context)->hero;
    const AutoAction *auto_action = &hero->turn.auto_action;
    bool has_destination =
        auto_action->type == AUTO_ACTION_TRAVEL || auto_action->type == AUTO_ACTION_FOLLOW;
    return has_destination && point_equal(cell, auto_action->destination)
               ? 1
               : planner_get_step_cost(hero, cell);
}

static bool is_stairs_goal(const Game *game, const Hero *hero, Point cell) {
    int depth_delta = hero->turn.auto_action.depth_delta;
    return planner_get_explored_tile(hero, cell)->depth_delta == depth_delta &&
           (!hero->turn.follow.leader_id ||
            follow_route_includes_stairs(game, hero, cell, depth_delta));
}

static bool is_destination(const void *context, Point cell) {
    const SearchContext *search = context;
    const Hero *hero = search->hero;
    if (hero->turn.auto_action.type == AUTO_ACTION_EXPLORE)
        return planner_is_explore_goal(hero, cell);
    if (hero->turn.auto_action.type == AUTO_ACTION_STAIRS)
        return is_stairs_goal(search->game, hero, cell);
    return point_equal(cell, hero->turn.auto_action.destination);
}

PathStatus planner_find_path(Game *game, Hero *hero) {
    PathQuery query = {.width = hero->perception.explored_map->width,
                       .height = hero->perception.explored_map->height,
                       .origin = hero->creature.position,
                       .get_cost = get_search_cost,
                       .is_goal = is_destination,
                       .context = &(SearchContext){game, hero}};
    // While another hero holds the resumable map, this hero's search is limited to one batch.
    PathSearch *path_map = !game->step.searching_hero || game->step.searching_hero == hero
                               ? game->step.resumable_path_map
                               : game->step.path_map;
    if (game->step.searching_hero != hero ||
        path_search_get_cost(path_map, hero->creature.position) != 0)
        path_search_start(path_map, &query);
    Point goal;
    PathStatus outcome = path_search_resume(path_map, &query, SEARCH_BATCH_CELLS, &goal);
    if (path_map == game->step.resumable_path_map)
        game->step.searching_hero = outcome == PATH_IN_PROGRESS ? hero : nullptr;

    hero->turn.auto_action.path.count = 0;
    if (outcome == PATH_FOUND)
        path_search_get_route(path_map, goal, &hero->turn.auto_action.path);
    return outcome == PATH_FOUND && !hero->turn.auto_action.path.count ? PATH_NOT_FOUND : outcome;
}
