// Checks who may displace a hero and how far, and where a hero arrives if its cell is occupied.
#include <limits.h>

#include "base/int_math.h"
#include "game/rules/displacement.h"
#include "oracle.h"

SPY_ON(displacement_swap);
SPY_ON(level_find_nearest_free_cell);

static constexpr int MAX_ANCHOR_DISTANCE = 2;
// Free cells that are farther away than this many steps are not searched for.
static constexpr int SEARCH_RADIUS = 4;

// Whether a path of at most `step_count` walkable cells leads from `cell` to a free cell.
// NOLINTNEXTLINE(misc-no-recursion): the depth is at most SEARCH_RADIUS
static bool can_reach_free_cell(const Level *level, Point cell, int step_count) {
    if (level_is_cell_free(level, cell))
        return true;
    for (Direction direction = 0; step_count > 0 && direction < DIRECTION_COUNT; direction++) {
        Point neighbor = point_step(cell, direction);
        if (level_get_tile(level, neighbor)->is_walkable &&
            can_reach_free_cell(level, neighbor, step_count - 1))
            return true;
    }
    return false;
}

// Returns the number of steps to the nearest free cell, or INT_MAX if it exceeds SEARCH_RADIUS.
static int get_free_cell_distance(const Level *level, Point cell) {
    for (int step_count = 0; step_count <= SEARCH_RADIUS; step_count++)
        if (can_reach_free_cell(level, cell, step_count))
            return step_count;
    return INT_MAX;
}

Point spy_level_find_nearest_free_cell(const Level *level, PathSearch *path_map, Point cell) {
    Point found = real_level_find_nearest_free_cell(level, path_map, cell);
    int max_distance = get_free_cell_distance(level, cell);
    if (!level_is_cell_free(level, found) || point_count_steps(cell, found) > max_distance)
        sim_report_violation(current_sim, INVARIANT_DISPLACEMENT,
                             "an arrival at %d,%d got %d,%d, expected a free cell within %d steps",
                             cell.x, cell.y, found.x, found.y, max_distance);
    current_sim->result.counts[COUNT_ARRIVALS_ON_OCCUPIED_CELLS] += max_distance > 0;
    return found;
}

static bool is_cell_dangerous(const Level *level, Point cell) {
    const FieldCell *field = level_get_field(level, cell);
    bool is_dangerous = field && field->definition->is_hazard;
    for (int i = 0; i < level->sector_count; i++)
        VEC_EACH (monster, level->sectors[i].monsters)
            VEC_EACH (threatened_cell, (*monster)->wind_up.area.cells)
                is_dangerous |= point_equal(*threatened_cell, cell);
    return is_dangerous;
}

// Beyond the limit, `other` goes to a cell near its anchor that the model does not predict.
static bool is_swap_surely_safe(const Hero *mover, const Hero *other) {
    const Level *level = mover->creature.level;
    Point position = mover->creature.position;
    bool is_within_limit =
        point_count_steps(position, model_get_hero(current_sim, other->id)->anchor_position) <=
        MAX_ANCHOR_DISTANCE;
    return is_within_limit ? !is_cell_dangerous(level, position)
                           : !level->field_count && !level->winding_monsters.count;
}

bool oracle_must_swap(const Hero *hero, Point cell) {
    VEC_EACH (other, hero->creature.level->heroes)
        if (point_equal((*other)->creature.position, cell))
            return !hero_is_ignoring(*other, hero->folded_name) &&
                   (model_are_companions(hero, *other) ? !hero_is_down(*other)
                                                       : is_swap_surely_safe(hero, *other));
    return false;
}

// Returns what `hero` is doing that automatic movement must not disturb, or null.
static const char *find_activity(const Sim *sim, const Hero *hero) {
    const HeroModel *model = model_get_hero(sim, hero->id);
    if (model->is_away || hero_is_down(hero))
        return nullptr;
    if (hero->turn.pursuers.count)
        return "fighting";
    if (hero->turn.dialogue.npc)
        return "talking";
    bool is_on_stairs = level_get_tile(hero->creature.level, hero->creature.position)->depth_delta;
    return is_on_stairs && !hero->turn.is_arriving ? "taking the stairs" : nullptr;
}

static void check_swap_allowed(Sim *sim, const Hero *mover, const Hero *hero) {
    const char *activity = sim->is_step_deliberate ? nullptr : find_activity(sim, hero);
    if (activity)
        sim_report_violation(sim, INVARIANT_DISPLACEMENT,
                             "the automatic movement of %s displaced %s, who was %s", mover->name,
                             hero->name, activity);
    if (hero_is_ignoring(hero, mover->folded_name))
        sim_report_violation(sim, INVARIANT_DISPLACEMENT, "%s displaced %s, who ignores it",
                             mover->name, hero->name);
    sim->result.counts[sim->is_step_deliberate ? COUNT_DELIBERATE_SWAPS : COUNT_AUTOMATIC_SWAPS]++;
}

void spy_displacement_swap(Game *game, Creature *mover, Hero *hero) {
    Sim *sim = current_sim;
    if (mover->hero)
        check_swap_allowed(sim, mover->hero, hero);
    Point anchor = model_get_hero(sim, hero->id)->anchor_position;
    // The limit extends to the nearest free cell if a crowd surrounds the anchor.
    int max_distance = max_int(MAX_ANCHOR_DISTANCE, get_free_cell_distance(mover->level, anchor));
    sim->result.counts[COUNT_SWAPS_LIMITED] +=
        point_count_steps(mover->position, anchor) > max_distance;
    oracle_record_visible_cells(sim);
    real_displacement_swap(game, mover, hero);
    oracle_record_visible_cells(sim);
    if (mover->hero && !model_are_companions(hero, mover->hero) &&
        is_cell_dangerous(mover->level, hero->creature.position))
        sim_report_violation(sim, INVARIANT_STRANGER_UNHARMED,
                             "%s swapped the stranger %s into a hazard or a wind-up",
                             mover->hero->name, hero->name);
    int distance = point_count_steps(hero->creature.position, anchor);
    if (distance > max_distance)
        sim_report_violation(
            sim, INVARIANT_DISPLACEMENT,
            "swaps moved %s %d steps from where it last acted, expected at most %d", hero->name,
            distance, max_distance);
}
