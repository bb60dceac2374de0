#include "game/actions/movement.h"

#include "base/int_math.h"
#include "game/actions/dialogue.h"
#include "game/perception/level_mutation.h"
#include "game/perception/notify.h"
#include "game/rules/ability_resolution.h"
#include "game/rules/aggro.h"
#include "game/rules/cell_triggers.h"
#include "game/rules/displacement.h"
#include "game/rules/exposure.h"
#include "game/rules/hero_stats.h"
#include "game/rules/knockout.h"
#include "game/rules/terrain.h"
#include "game/state/action_queue.h"
#include "game/state/dirty_tracking.h"
#include "game/state/hint_progress.h"
#include "game/state/item_query.h"

static constexpr int CONFUSED_STEP_PERCENT = 50;
static constexpr int MAX_PASSING_STEPS = 8;

static int attack_cell(Game *game, Hero *hero, Point cell) {
    Attack attack = {.ability = hero_get_melee_ability(hero),
                     .damage_bonus = hero->creature.stats[STAT_MELEE_DAMAGE]};
    hint_mark_completed(game, hero, HINT_FIGHT);
    ability_activate(game, &hero->creature, &attack, &(LineOfFire){.cells = {cell}, .length = 1});
    return 1;
}

static void swap_heroes(Game *game, Hero *hero, Hero *other) {
    displacement_swap(game, &hero->creature, other);
    notify_hero(game, other,
                (Message){NOTE_SWAPPED, .who = notify_get_perceived_name(other, &hero->creature)});
    // Without this delay, two heroes that travel in the same direction would swap back
    // indefinitely.
    if (other->turn.auto_action.type)
        other->turn.next_action_time_ms = game->now_ms + ACTION_INTERVAL_MS + 1;
    dirty_mark_view_change(game, other, VIEW_CHANGE_URGENT);
    cell_triggers_run(game, other);
    aggro_expose_hero(game, other);
}

static int get_passing_cost(const void *context, Point cell) {
    const Creature *mover = context;
    const TileDefinition *tile = level_get_tile(mover->level, cell);
    const Creature *occupant = level_find_creature(mover->level, cell);
    return (tile->is_walkable || tile_opens_freely(tile)) && occupant != mover &&
           !(occupant && occupant->monster);
}

static bool is_passing_goal(const void *context, Point cell) {
    const Creature *mover = context;
    return point_count_steps(mover->position, cell) > 1 && level_is_cell_free(mover->level, cell);
}

// A hero is not displaced by one that it ignores, nor by a stranger into danger.
static bool refuses_swap(Game *game, const Hero *hero, const Hero *mover) {
    return hero_is_ignoring(hero, mover->folded_name) ||
           (!party_are_companions(hero, mover) &&
            exposure_is_cell_dangerous(mover->creature.level,
                                       displacement_find_swap_cell(game, &mover->creature, hero)));
}

// A hero that refuses a swap must not block a corridor or a door. So
// `hero` moves to the nearest free cell beyond it, and spends a turn on each step.
static int move_past_hero(Game *game, Hero *hero, const Hero *other) {
    const Level *level = hero->creature.level;
    Point from = hero->creature.position;
    Point cell =
        point_step(other->creature.position, point_get_direction(from, other->creature.position));
    PathQuery query = {.origin = other->creature.position,
                       .max_cost = MAX_PASSING_STEPS,
                       .get_cost = get_passing_cost,
                       .is_goal = is_passing_goal,
                       .context = &hero->creature};
    if (!level_is_cell_free(level, cell) &&
        !level_search_paths(level, game->step.path_map, query, &cell))
        return notify_rejection(game, hero,
                                (Message){NOTE_HERO_IN_THE_WAY, .who = notify_get_perceived_name(
                                                                    hero, &other->creature)});
    mutation_move_creature(game, &hero->creature, cell);
    terrain_enter_cell(game, &hero->creature);
    return point_count_steps(from, cell) - 1 + level_get_tile(level, cell)->move_cost;
}

static int act_on_cell(Game *game, Hero *hero, Point cell) {
    Level *level = hero->creature.level;
    const TileDefinition *tile = level_get_tile(level, cell);
    const Creature *other = level_find_creature(level, cell);
    const Npc *npc = level_find_npc(level, cell);

    if (other && other->monster)
        return attack_cell(game, hero, cell);
    if (npc) {
        dialogue_begin(game, hero, npc);
        return 0;
    }
    if (tile->revealed_code && !tile->is_walkable) {
        mutation_change_tile(game, level, cell, tile->revealed_code);
        notify_hero(game, hero, (Message){.id = NOTE_FIND_SECRET});
        return 1;
    }
    if (tile->opened_code)
        return terrain_open_door(game, hero, cell);
    if (!tile->is_walkable)
        return terrain_bump_cell(game, hero, cell);

    if (other && hero_is_down(other->hero) && party_are_companions(hero, other->hero)) {
        knockout_revive_hero(game, hero, other->hero);
        return 1;
    }
    if (hero->creature.status_flags & STATUS_ROOTED)
        return notify_rejection(game, hero, (Message){.id = NOTE_ROOTED});
    if (other && refuses_swap(game, other->hero, hero))
        return move_past_hero(game, hero, other->hero);
    if (other)
        swap_heroes(game, hero, other->hero);
    else
        mutation_move_creature(game, &hero->creature, cell);
    hint_mark_completed(game, hero, HINT_MOVE);
    terrain_enter_cell(game, &hero->creature);
    return tile->move_cost;
}

int movement_enter_cell(Game *game, Hero *hero, Point cell) {
    Creature *creature = &hero->creature;
    if (!(creature->status_flags & STATUS_CONFUSED))
        return act_on_cell(game, hero, cell);
    dirty_mark_hero_record(game, hero); // the RNG is stored, even if the step is then rejected
    if (!rng_roll_percent(&creature->rng, CONFUSED_STEP_PERCENT))
        return act_on_cell(game, hero, cell);
    action_queue_stop_auto_action(game, hero);
    notify_hero(game, hero, (Message){.id = NOTE_STUMBLE});
    Direction direction = (Direction)rng_roll_below(&creature->rng, DIRECTION_COUNT);
    cell = point_step(creature->position, direction);
    const Creature *other = level_find_creature(creature->level, cell);
    if (other && other->hero) // only a deliberate step may displace a hero that is busy
        return 1;
    // Stumbling into a wall also costs the turn, or the player could simply try again.
    return max_int(act_on_cell(game, hero, cell), 1);
}

int movement_take_step(Game *game, Hero *hero, const Command *command) {
    return movement_enter_cell(game, hero, point_step(hero->creature.position, command->direction));
}

int movement_close_door(Game *game, Hero *hero, const Command *command) {
    Level *level = hero->creature.level;
    MessageId rejection_id = NOTE_NO_OPEN_DOOR;
    for (unsigned offset = 0; offset < DIRECTION_COUNT; offset++) {
        Point cell =
            point_step(hero->creature.position, (command->direction + offset) % DIRECTION_COUNT);
        TileCode closed_code = level_get_tile(level, cell)->closed_code;
        if (!closed_code)
            continue;
        if (bitgrid_get(&level->occupied_cells, cell) || item_get_top_on_ground(level, cell)) {
            rejection_id = NOTE_DOOR_BLOCKED;
            continue;
        }
        mutation_change_tile(game, level, cell, closed_code);
        notify_hero(game, hero, (Message){.id = NOTE_CLOSE_DOOR});
        return 1;
    }
    return notify_rejection(game, hero, (Message){.id = rejection_id});
}
