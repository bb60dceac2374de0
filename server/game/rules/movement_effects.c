// The effects that move a creature.
#include <limits.h>

#include "base/int_math.h"
#include "definitions/level_graph.h"
#include "game/perception/notify.h"
#include "game/perception/perception_query.h"
#include "game/rules/aggro.h"
#include "game/rules/displacement.h"
#include "game/rules/effect_handlers.h"
#include "game/rules/level_transfer.h"
#include "game/rules/terrain.h"

static void displace_creature(Game *game, Creature *creature, Point cell) {
    displacement_move(game, creature, cell);
    terrain_enter_cell(game, creature);
}

void effect_push_or_pull(Game *game, const EffectApplication *application) {
    const EffectContext *context = &application->context;
    Creature *target = context->target;
    // The centre of an area moves those around it. A creature at the centre moves relative to the
    // source.
    bool is_at_centre = point_equal(context->cell, target->position);
    Point origin = is_at_centre && context->source ? context->source->position : context->cell;
    if (target->level != context->level || point_equal(origin, target->position) ||
        creature_has_trait(target, TRAIT_ROOTED))
        return;
    bool is_push = application->effect->type == EFFECT_PUSH;
    Direction direction = is_push ? point_get_direction(origin, target->position)
                                  : point_get_direction(target->position, origin);
    int steps = effect_roll_amount(application);
    if (!is_push)
        steps = min_int(steps, point_count_steps(origin, target->position));

    // A creature stops on the first tile that acts, so that it can be pushed into a trap.
    Point cell = target->position;
    for (bool is_stopped = false; steps-- > 0 && !is_stopped &&
                                  level_is_cell_free(target->level, point_step(cell, direction));) {
        cell = point_step(cell, direction);
        is_stopped = level_get_apparent_tile(target->level, cell)->enter_effects.count > 0;
    }
    aggro_provoke_by_effect(game, context->source, target);
    if (point_equal(cell, target->position))
        return;
    if (target->hero)
        notify_hero(game, target->hero, (Message){.id = is_push ? NOTE_PUSHED : NOTE_PULLED});
    displace_creature(game, target, cell);
}

static int get_blink_cost(const void *context, Point cell) {
    const Creature *creature = context;
    return level_get_tile(creature->level, cell)->is_walkable &&
           (!creature->hero || fov_contains(&creature->hero->perception.sight.cells, cell));
}

// Without foes, the distance from the creature itself counts.
static int get_foe_distance_squared(const Creature *creature, Point cell) {
    int minimum = INT_MAX;
    if (creature->monster) {
        VEC_EACH (target, creature->monster->targets)
            minimum =
                min_int(minimum, point_get_distance_squared(cell, target->last_seen_position));
    } else {
        for (PerceptionIterator perceived = perception_iterate(creature->hero);
             perception_next_creature(&perceived);)
            if (perception_is_threat(&perceived))
                minimum = min_int(minimum,
                                  point_get_distance_squared(cell, perceived.creature->position));
    }
    return minimum == INT_MAX ? point_get_distance_squared(cell, creature->position) : minimum;
}

// Returns the safe free cells that `creature` could walk to, so that it is never stranded across
// water or behind a lock. The caller frees the result.
static PointList find_reachable_cells(Game *game, const Creature *creature, PathQuery query) {
    query.origin = creature->position;
    level_search_paths(creature->level, game->step.path_map, query, nullptr);
    PointList cells = {};
    Bounds bounds = bounds_make_square(creature->position, query.max_cost);
    for (Point cell = bounds.min; cell.y <= bounds.max.y; cell.y++)
        for (cell.x = bounds.min.x; cell.x <= bounds.max.x; cell.x++)
            if (level_contains_cell(creature->level, cell) &&
                level_is_cell_free(creature->level, cell) &&
                !level_is_hazard(creature->level, cell) &&
                path_search_get_cost(game->step.path_map, cell) >= 0)
                VEC_PUSH(cells, cell);
    return cells;
}

void effect_blink(Game *game, const EffectApplication *application) {
    Creature *target = application->context.target;
    PointList cells = find_reachable_cells(game, target,
                                           (PathQuery){.max_cost = effect_roll_amount(application),
                                                       .get_cost = get_blink_cost,
                                                       .context = target});
    Point best = {};
    int best_distance = -1;
    VEC_EACH (cell, cells) {
        int distance = get_foe_distance_squared(target, *cell);
        if (distance > best_distance) {
            best_distance = distance;
            best = *cell;
        }
    }
    VEC_FREE(cells);
    if (best_distance >= 0)
        displace_creature(game, target, best);
}

static int get_teleport_cost(const void *context, Point cell) {
    const TileDefinition *tile = level_get_tile(context, cell);
    return tile->is_walkable || tile_opens_freely(tile);
}

static void teleport_to_level(Game *game, Hero *hero, const Effect *effect, const char *marker) {
    LevelKey key = effect->level_id
                       ? level_graph_find_level(game->world, effect->level_id)
                       : level_graph_follow_plain_stairs(game->world,
                                                         hero->creature.level->level_template->key,
                                                         effect->depth_delta)
                             .key;
    notify_interrupt(game, hero);
    if (level_transfer_teleport(game, hero, key, marker) == TELEPORT_NO_LEVEL)
        notify_hero(game, hero, (Message){.id = NOTE_STAIRS_BLOCKED});
}

void effect_teleport(Game *game, const EffectApplication *application) {
    Creature *target = application->context.target;
    const Effect *effect = application->effect;
    // The marker of an effect on a group is the group's centre.
    const char *marker = effect->subject < EFFECT_ON_FOES ? effect->marker : nullptr;
    if (effect_changes_level(effect)) {
        if (target->hero)
            teleport_to_level(game, target->hero, effect, marker);
        return;
    }
    PointList cells = {};
    if (marker)
        level_find_marker_cells(target->level, marker, &cells);
    else
        cells = find_reachable_cells(game, target,
                                     (PathQuery){.max_cost = effect_roll_amount(application),
                                                 .get_cost = get_teleport_cost,
                                                 .context = target->level});
    if (cells.count) {
        Point cell = effect->is_nearest_marker
                         ? point_find_nearest(target->position, cells.items, cells.count)
                         : cells.items[rng_roll_below(application->rng, cells.count)];
        if (target->hero)
            notify_hero(game, target->hero, (Message){.id = NOTE_TELEPORTED});
        if (!point_equal(cell, target->position))
            displace_creature(
                game, target,
                level_find_nearest_free_cell(target->level, game->step.path_map, cell));
    }
    VEC_FREE(cells);
}

void effect_recall(Game *game, const EffectApplication *application) {
    level_transfer_enter_start(game, application->context.target->hero);
}
