#include "game/actions/auto_action.h"

#include "base/int_math.h"
#include "game/actions/dialogue.h"
#include "game/actions/movement.h"
#include "game/actions/path_planner.h"
#include "game/actions/stairs.h"
#include "game/perception/notify.h"
#include "game/perception/perception_query.h"
#include "game/perception/threat_detection.h"
#include "game/social/ping.h"
#include "game/state/action_queue.h"
#include "game/state/hint_progress.h"

static constexpr Time SEARCH_RESUME_DELAY_MS = 1;
static constexpr Time SEARCH_RETRY_DELAY_MS = 20;
static constexpr int INTERRUPT_DISTANCE = 4;
static constexpr int INTERRUPT_PATH_STEPS = 8;
static constexpr int EXPLORE_COMPANION_RANGE = 10;
static constexpr int MAX_REST_TURNS = 1000;

static int stop_with_reason(Game *game, Hero *hero, Message reason) {
    action_queue_stop_auto_action(game, hero);
    return notify_rejection(game, hero, reason);
}

void auto_action_stop_near_monster(Game *game, Hero *hero) {
    for (PerceptionIterator perceived = perception_iterate(hero);
         perception_next_creature(&perceived);) {
        const Monster *monster = perceived.creature->monster;
        if (monster && perceived.sense != VISIBILITY_DIM && !monster->is_asleep &&
            !threat_is_visibly_fleeing(&perceived) &&
            point_count_steps(perceived.creature->position, hero->creature.position) <=
                INTERRUPT_DISTANCE &&
            planner_can_monster_reach(game, hero, perceived.creature, INTERRUPT_PATH_STEPS))
            notify_stop_auto_action(
                game, hero,
                (Message){NOTE_STOP_THREAT, .who = make_creature_name(perceived.creature)});
    }
}

// A path cannot end on a hero that ignores `hero`: each step would pass it instead of swapping.
static bool is_blocked_by_hero(const Hero *hero, const Hero *other) {
    return planner_is_hero_busy(other) ||
           (hero->turn.auto_action.path.count == 1 && hero_is_ignoring(other, hero->folded_name));
}

// An auto-action never attacks a monster or displaces a busy hero.
static int step_to_cell(Game *game, Hero *hero, Point cell) {
    const Creature *other = level_find_creature(hero->creature.level, cell);
    if (other && other->monster)
        return stop_with_reason(
            game, hero, (Message){NOTE_IN_THE_WAY, .who = notify_get_perceived_name(hero, other)});
    if (other && is_blocked_by_hero(hero, other->hero)) {
        if (!hero->turn.is_approaching)
            return stop_with_reason(
                game, hero,
                (Message){NOTE_HERO_IN_THE_WAY, .who = notify_get_perceived_name(hero, other)});
        // Spending the turn lets the round go on for the hero in front.
        notify_hero(game, hero,
                    (Message){NOTE_WAIT_BEHIND, .who = notify_get_perceived_name(hero, other)});
        return 1;
    }
    if (!other && level_is_hazard(hero->creature.level, cell) &&
        !level_is_hazard(hero->creature.level, hero->creature.position))
        return stop_with_reason(game, hero, (Message){.id = NOTE_HAZARD_AHEAD});
    hero->turn.auto_action.step_count++;
    int turns = movement_enter_cell(game, hero, cell);
    if (!turns)
        action_queue_stop_auto_action(game, hero);
    return turns;
}

// The hero may have been displaced by a swap, or have seen that a cell ahead is blocked or
// occupied.
bool auto_action_is_path_usable(const Hero *hero) {
    const AutoAction *auto_action = &hero->turn.auto_action;
    const PointList *path = &auto_action->path;
    if (!path->count ||
        point_count_steps(hero->creature.position, auto_action_get_next_cell(hero)) != 1)
        return false;
    for (int i = auto_action->crosses_unexplored ? 1 : max_int(path->count - 1, 1); i < path->count;
         i++)
        if (!planner_get_step_cost(hero, path->items[i]))
            return false;
    return path->count == 1 ||
           !bitgrid_get(&hero->creature.level->occupied_cells, auto_action_get_next_cell(hero));
}

int auto_action_advance_on_path(Game *game, Hero *hero) {
    Point next = auto_action_get_next_cell(hero);
    int turns = step_to_cell(game, hero, next);
    // Opening a door does not move the hero.
    if (point_equal(hero->creature.position, next))
        hero->turn.auto_action.path.count--;
    return turns;
}

bool auto_action_find_path(Game *game, Hero *hero) {
    const AutoAction *auto_action = &hero->turn.auto_action;
    PathStatus outcome = planner_find_path(game, hero);
    if (outcome == PATH_IN_PROGRESS) {
        hero->turn.next_action_time_ms =
            game->now_ms +
            (game->step.searching_hero == hero ? SEARCH_RESUME_DELAY_MS : SEARCH_RETRY_DELAY_MS);
    } else if (outcome == PATH_NOT_FOUND) {
        MessageId reason =
            auto_action->type == AUTO_ACTION_EXPLORE ? NOTE_ALL_EXPLORED : NOTE_NO_WAY;
        if (auto_action->type == AUTO_ACTION_STAIRS)
            reason = auto_action->depth_delta > 0 ? NOTE_NO_WAY_DOWN : NOTE_NO_WAY_UP;
        stop_with_reason(game, hero, (Message){.id = reason});
    }
    return outcome == PATH_FOUND;
}

// Returns a companion that the step from `from` has put out of range, or null. Only that one step
// stops auto-explore, so that a second command can split the party on purpose.
static const Hero *find_lagging_companion(const Hero *hero, Point from) {
    HeroGroup group = party_get_reward_group(hero);
    for (int i = 1; i < group.count; i++) {
        Point position = group.heroes[i]->creature.position;
        if (point_count_steps(from, position) <= EXPLORE_COMPANION_RANGE &&
            point_count_steps(hero->creature.position, position) > EXPLORE_COMPANION_RANGE)
            return group.heroes[i];
    }
    return nullptr;
}

static int take_explore_step(Game *game, Hero *hero) {
    const PointList *path = &hero->turn.auto_action.path;
    bool is_path_valid = auto_action_is_path_usable(hero) &&
                         planner_get_step_cost(hero, path->items[0]) &&
                         planner_is_explore_goal(hero, path->items[0]);
    if (!is_path_valid && !auto_action_find_path(game, hero))
        return 0;
    Point from = hero->creature.position;
    int turns = auto_action_advance_on_path(game, hero);
    const Hero *lagging = find_lagging_companion(hero, from);
    if (lagging)
        stop_with_reason(
            game, hero,
            (Message){NOTE_STOP_COMPANION, make_hero_name(lagging), .is_private = true});
    return turns;
}

static int take_travel_step(Game *game, Hero *hero) {
    if (!auto_action_is_path_usable(hero) && !auto_action_find_path(game, hero))
        return 0;
    // Occupied stairs can be taken from beside them.
    Point stairs;
    if (hero->turn.auto_action.type == AUTO_ACTION_STAIRS &&
        stairs_find_usable(hero, hero->turn.auto_action.depth_delta, &stairs)) {
        action_queue_stop_auto_action(game, hero);
        return 0;
    }
    int turns = auto_action_advance_on_path(game, hero);
    if (!hero->turn.auto_action.path.count)
        action_queue_stop_auto_action(game, hero);
    return turns;
}

static bool is_open_cell(const Hero *hero, Point cell) {
    return planner_get_explored_tile(hero, cell)->is_walkable ||
           planner_get_explored_tile(hero, cell)->opened_code;
}

// If the hero is in a corridor with exactly one exit ahead, sets `heading` to it and returns true.
static bool follow_corridor(const Hero *hero, Direction *heading) {
    int open_count = 0;
    int exit_count = 0;
    Direction exit_direction = *heading;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (!is_open_cell(hero, point_step(hero->creature.position, direction)))
            continue;
        open_count++;
        if (direction <= WEST && direction != (*heading + 2) % 4) {
            exit_count++;
            exit_direction = direction;
        }
    }
    // The corner of a room also has one exit, but the cell between its two directions is open.
    Point behind = point_step(hero->creature.position, (*heading + 2) % 4);
    bool is_room_corner =
        exit_direction != *heading && is_open_cell(hero, point_step(behind, exit_direction));
    if (*heading > WEST || exit_count != 1 || is_room_corner ||
        open_count > DIRECTION_COUNT / 2 + 1)
        return false;
    *heading = exit_direction;
    return true;
}

// Whether a wall beside the hero's direction of travel has just ended.
static bool is_beside_opening(const Hero *hero, Direction heading) {
    for (unsigned quarter_turns = 1; heading <= WEST && quarter_turns < 4; quarter_turns += 2) {
        Point side = point_step(hero->creature.position, (heading + quarter_turns) % 4);
        if (is_open_cell(hero, side) && !is_open_cell(hero, point_step(side, (heading + 2) % 4)))
            return true;
    }
    return false;
}

static bool should_stop_running(Hero *hero) {
    AutoAction *run = &hero->turn.auto_action;
    if (run->max_steps)
        return run->step_count >= run->max_steps;
    if (planner_get_explored_tile(hero, hero->creature.position)->depth_delta)
        return true;
    if (!follow_corridor(hero, &run->direction) && is_beside_opening(hero, run->direction))
        return true;
    Point ahead = point_step(hero->creature.position, run->direction);
    return !planner_get_explored_tile(hero, ahead)->is_walkable ||
           !planner_get_step_cost(hero, ahead);
}

static int take_run_step(Game *game, Hero *hero) {
    Point from = hero->creature.position;
    int turns = step_to_cell(game, hero, point_step(from, hero->turn.auto_action.direction));
    // Opening a door does not count towards max_steps.
    if (point_equal(from, hero->creature.position))
        hero->turn.auto_action.step_count--;
    if (should_stop_running(hero))
        action_queue_stop_auto_action(game, hero);
    return turns;
}

static int take_rest_step(Game *game, Hero *hero) {
    const Creature *creature = &hero->creature;
    bool needs_health =
        creature->health < creature->stats[STAT_HEALTH] && creature->stats[STAT_HEALTH_REGEN] > 0;
    bool needs_mana =
        hero->record.mana < creature->stats[STAT_MANA] && creature->stats[STAT_MANA_REGEN] > 0;
    if ((!needs_health && !needs_mana) || hero->turn.auto_action.step_count++ == MAX_REST_TURNS)
        return stop_with_reason(game, hero, (Message){.id = NOTE_RESTED});
    return 1;
}

int auto_action_take_step(Game *game, Hero *hero) {
    static int (*const step_handlers[])(Game *, Hero *) = {
        [AUTO_ACTION_EXPLORE] = take_explore_step, [AUTO_ACTION_TRAVEL] = take_travel_step,
        [AUTO_ACTION_STAIRS] = take_travel_step,   [AUTO_ACTION_RUN] = take_run_step,
        [AUTO_ACTION_REST] = take_rest_step,
    };
    return step_handlers[hero->turn.auto_action.type](game, hero);
}

void auto_action_begin(Hero *hero, AutoActionType type, bool crosses_unexplored) {
    hero->turn.auto_action.type = type;
    hero->turn.auto_action.crosses_unexplored = crosses_unexplored;
    hero->turn.auto_action.depth_delta = 0;
    hero->turn.auto_action.step_count = hero->turn.auto_action.path.count = 0;
}

static int start_auto_action(Game *game, Hero *hero, AutoActionType type) {
    auto_action_begin(hero, type, false);
    return auto_action_take_step(game, hero);
}

int auto_action_start_explore(Game *game, Hero *hero, const Command *) {
    hint_mark_completed(game, hero, HINT_EXPLORE);
    action_queue_mark_item_visited(hero);
    return start_auto_action(game, hero, AUTO_ACTION_EXPLORE);
}

static int travel_to_cell(Game *game, Hero *hero, Point cell) {
    if (point_equal(cell, hero->creature.position))
        return 0;
    bool is_pinged = ping_is_cell_marked(game, hero, cell);
    if (!is_pinged && !explored_map_get_tile(hero->perception.explored_map, cell))
        return notify_rejection(game, hero, (Message){.id = NOTE_NO_WAY});
    hero->turn.auto_action.destination = cell;
    auto_action_begin(hero, AUTO_ACTION_TRAVEL, is_pinged);
    return auto_action_take_step(game, hero);
}

int auto_action_start_travel(Game *game, Hero *hero, const Command *command) {
    return travel_to_cell(game, hero, command->cell);
}

int auto_action_travel_to_stairs(Game *game, Hero *hero, int depth_delta) {
    auto_action_begin(hero, AUTO_ACTION_STAIRS, false);
    hero->turn.auto_action.depth_delta = depth_delta;
    return auto_action_take_step(game, hero);
}

int auto_action_start_run(Game *game, Hero *hero, const Command *command) {
    hero->turn.auto_action.direction = command->direction;
    hero->turn.auto_action.max_steps = max_int(command->count, 0);
    return start_auto_action(game, hero, AUTO_ACTION_RUN);
}

int auto_action_start_rest(Game *game, Hero *hero, const Command *) {
    hint_mark_completed(game, hero, HINT_REST);
    return start_auto_action(game, hero, AUTO_ACTION_REST);
}

int auto_action_approach_target(Game *game, Hero *hero, const Command *command) {
    Point cell;
    if (dialogue_find_npc(hero, command->target, &cell))
        return travel_to_cell(game, hero, cell);
    const Creature *target = perception_find_creature(hero, command->target);
    if (!target)
        return notify_rejection(game, hero, (Message){.id = NOTE_NO_TARGET});
    bool is_adjacent = point_count_steps(hero->creature.position, target->position) == 1;
    if (is_adjacent && target->hero && !hero_is_down(target->hero)) // already revived
        return notify_rejection(game, hero, (Message){.id = NOTE_NO_TARGET});
    hero->turn.is_approaching = true;
    if (is_adjacent)
        return movement_enter_cell(game, hero, target->position);
    // The target may be visible in a lit area beyond unexplored cells.
    hero->turn.auto_action.destination = target->position;
    auto_action_begin(hero, AUTO_ACTION_TRAVEL, true);
    int turns = auto_action_take_step(game, hero);
    action_queue_stop_auto_action(game, hero);
    return turns;
}
