#include "game/actions/follow.h"

#include "game/actions/auto_action.h"
#include "game/actions/follow_route.h"
#include "game/actions/movement.h"
#include "game/actions/path_planner.h"
#include "game/actions/stairs.h"
#include "game/perception/notify.h"
#include "game/rules/level_cache.h"
#include "game/state/action_queue.h"
#include "game/state/dirty_tracking.h"
#include "game/state/hero_registry.h"

// A follower stays this far behind, which leaves the leader room to turn.
static constexpr int FOLLOW_STEPS = 2;
// Auto-explore stops every few steps, so a scout keeps the lead for this long after each start.
static constexpr Time SCOUT_LEAD_MS = 10'000;
// After that, auto-explore first catches up with a scout that is farther away than this.
static constexpr int SCOUT_NEAR_STEPS = 5;

static void start_walking(Game *game, Hero *hero) {
    auto_action_begin(hero, AUTO_ACTION_FOLLOW, true);
    dirty_mark_view_change(game, hero, VIEW_CHANGE_URGENT);
}

static bool can_follow(const Hero *hero, const Hero *leader) {
    return party_are_companions(hero, leader) && !hero_is_ignoring(leader, hero->folded_name);
}

static void set_leader(Game *game, Hero *hero, const Hero *leader, bool ends_on_arrival) {
    bool is_new_leader =
        hero->turn.follow.leader_id != leader->id || hero->turn.follow.ends_on_arrival;
    hero->turn.follow = (FollowState){.leader_id = leader->id, .ends_on_arrival = ends_on_arrival};
    hero->turn.action_queue.count = 0;
    hero->turn.dialogue = (DialogueState){};
    if (!ends_on_arrival && is_new_leader)
        notify_hero(game, hero, (Message){NOTE_FOLLOW, .who = make_hero_name(leader)});
    start_walking(game, hero);
}

void follow_start(Game *game, Hero *hero, const Command *command) {
    const Hero *leader = hero_registry_find_online(game, command->folded_name);
    if (hero_is_down(hero))
        notify_hero(game, hero, (Message){.id = NOTE_STILL_DOWN});
    else if (leader == hero)
        notify_hero(game, hero, (Message){.id = NOTE_NOT_YOURSELF});
    else if (!leader || !can_follow(hero, leader))
        notify_hero(game, hero,
                    (Message){NOTE_NOT_A_COMPANION,
                              .text = command->folded_name ? command->folded_name : ""});
    else
        set_leader(game, hero, leader, command->type == COMMAND_TRAVEL_TO_HERO);
}

int follow_explore_together(Game *game, Hero *hero, const Command *command) {
    Party *party = hero->social.party;
    const Hero *scout = party ? party_find_member(hero, party->scout_id) : nullptr;
    if (scout && scout != hero && scout->creature.level == hero->creature.level &&
        !scout->turn.is_away && !scout->turn.follow.leader_id && can_follow(hero, scout) &&
        (scout->turn.auto_action.type == AUTO_ACTION_EXPLORE ||
         game->now_ms < party->scout_expiry_time_ms ||
         point_count_steps(scout->creature.position, hero->creature.position) > SCOUT_NEAR_STEPS)) {
        set_leader(game, hero, scout, false);
        return follow_take_step(game, hero);
    }
    notify_stop_following(game, hero);
    if (party) {
        party->scout_id = hero->id;
        party->scout_expiry_time_ms = game->now_ms + SCOUT_LEAD_MS;
    }
    return auto_action_start_explore(game, hero, command);
}

// Waits for the next action in the party, without spending a turn.
static int stop_walking(Game *game, Hero *hero) {
    action_queue_stop_auto_action(game, hero);
    return 0;
}

// Followers in one party restart each other, so mutual swaps would livelock. One displaces another
// only if both gain, or if it is still the farther from its leader afterwards.
static bool must_yield_to(const Hero *hero, const Hero *other) {
    if (!other->turn.follow.leader_id || !party_are_companions(hero, other))
        return false;
    const AutoAction *other_action = &other->turn.auto_action;
    bool is_head_on = other_action->path.count &&
                      point_equal(auto_action_get_next_cell(other), hero->creature.position);
    return !is_head_on && (other_action->type ||
                           hero->turn.auto_action.path.count - 1 <= other_action->path.count + 1);
}

static int advance_or_yield(Game *game, Hero *hero) {
    const Creature *occupant =
        level_find_creature(hero->creature.level, auto_action_get_next_cell(hero));
    const Hero *other = occupant ? occupant->hero : nullptr;
    if (other && planner_is_hero_busy(other))
        return stop_walking(game, hero);
    if (!other || !must_yield_to(hero, other))
        return auto_action_advance_on_path(game, hero);
    if (!other->turn.auto_action.type)
        return stop_walking(game, hero);
    // `other` is about to leave the cell.
    hero->turn.next_action_time_ms = game->now_ms + ACTION_INTERVAL_MS;
    return 0;
}

// Stops once the path to `destination` is at most `remaining_steps` long.
static int step_towards(Game *game, Hero *hero, Point destination, int remaining_steps) {
    AutoAction *auto_action = &hero->turn.auto_action;
    if (point_count_steps(hero->creature.position, destination) <= min_int(remaining_steps, 1)) {
        auto_action->path.count = 0;
        return stop_walking(game, hero);
    }
    // A long path stays useful while the leader moves a little.
    bool is_current =
        auto_action_is_path_usable(hero) &&
        point_count_steps(auto_action->destination, destination) <= auto_action->path.count / 8;
    if (!is_current && game->step.searching_hero != hero)
        auto_action->destination = destination;
    if (!is_current && !auto_action_find_path(game, hero)) {
        if (!auto_action->type)
            notify_stop_following(game, hero);
        return 0;
    }
    return auto_action->path.count <= remaining_steps ? stop_walking(game, hero)
                                                      : advance_or_yield(game, hero);
}

static int follow_to_other_level(Game *game, Hero *hero, int depth_delta) {
    FollowState *follow = &hero->turn.follow;
    Point stairs;
    if (stairs_find_usable(hero, depth_delta, &stairs) &&
        follow_route_includes_stairs(game, hero, stairs, depth_delta)) {
        if (level_cache_is_unloaded(
                game, stairs_get_target(game, hero->creature.level, stairs, depth_delta).key))
            return stop_walking(game, hero);
        int turns = stairs_take(
            game, hero, &(Command){.type = depth_delta > 0 ? COMMAND_DESCEND : COMMAND_ASCEND});
        if (turns)
            start_walking(game, hero);
        else
            notify_stop_following(game, hero);
        return turns;
    }
    if (!follow_route_has_recorded_stairs(game, hero)) {
        // The leader's stairs are unknown, so the nearest explored ones on the route serve.
        follow->has_stairs = false;
        auto_action_begin(hero, AUTO_ACTION_STAIRS, false);
        hero->turn.auto_action.depth_delta = depth_delta;
        follow->has_stairs = auto_action_find_path(game, hero);
        if (!hero->turn.auto_action.type) {
            notify_stop_following(game, hero);
            return 0;
        }
        hero->turn.auto_action.type = AUTO_ACTION_FOLLOW;
        if (!follow->has_stairs)
            return 0;
        follow->stairs_position = hero->turn.auto_action.path.items[0];
        start_walking(game, hero);
    }
    return step_towards(game, hero, follow->stairs_position, 0);
}

int follow_take_step(Game *game, Hero *hero) {
    const Hero *leader = party_find_member(hero, hero->turn.follow.leader_id);
    if (leader && leader->creature.level == hero->creature.level)
        return step_towards(game, hero, leader->creature.position,
                            hero->turn.follow.ends_on_arrival ? 1 : FOLLOW_STEPS);
    int depth_delta = follow_route_get_direction(game, hero);
    if (depth_delta)
        return follow_to_other_level(game, hero, depth_delta);
    notify_hero(game, hero, (Message){.id = NOTE_NO_WAY});
    notify_stop_following(game, hero);
    return 0;
}

// Walking would end the pause, and make each round of the fight wait for `follower` again.
static bool is_paused_in_fight(const Hero *follower) {
    if (follower->turn.suspended_pursuer_ids.count)
        VEC_EACH (member, follower->social.party->members)
            if ((*member)->turn.pursuers.count &&
                (*member)->creature.level == follower->creature.level)
                return true;
    return false;
}

void follow_wake_party(Game *game, const Hero *hero) {
    if (!hero->social.party)
        return;
    VEC_EACH (member, hero->social.party->members) {
        const TurnState *turn = &(*member)->turn;
        const Hero *leader = party_find_member(hero, turn->follow.leader_id);
        if (leader && !turn->auto_action.type && !is_paused_in_fight(*member) &&
            ((*member)->creature.level != leader->creature.level ||
             point_count_steps((*member)->creature.position, leader->creature.position) > 1))
            start_walking(game, *member);
    }
}
