#include "game/ai/monster_ai.h"

#include "base/int_math.h"
#include "game/ai/ability_choice.h"
#include "game/ai/monster_movement.h"
#include "game/perception/perception_update.h"
#include "game/perception/vision.h"
#include "game/rules/aggro.h"
#include "game/rules/effect_executor.h"
#include "game/rules/monster_lifecycle.h"
#include "game/rules/status_effects.h"
#include "game/state/dirty_tracking.h"
#include "game/state/spatial_query.h"

static constexpr int ENERGY_PER_ACTION = 100;
static constexpr int WAKE_IN_LIGHT_PERCENT = 25;
static constexpr int WAKE_IN_DARK_PERCENT = 10;
static constexpr int WANDER_PERCENT = 50;
static constexpr int ERRATIC_MOVE_PERCENT = 35;
static constexpr int CONFUSED_MOVE_PERCENT = 50;
static constexpr int SKIRMISH_PERCENT = 60;
static constexpr int SKIRMISH_DISTANCE = 2;
// In steps from the monster's home position.
static constexpr int WANDER_RADIUS = 6;

static bool should_retreat(Monster *monster, Point target) {
    return monster_is_fleeing(monster) ||
           monster_shuns_light_at(monster, monster->creature.position) ||
           (creature_has_trait(&monster->creature, TRAIT_SKIRMISHER) &&
            point_count_steps(monster->creature.position, target) <= SKIRMISH_DISTANCE &&
            rng_roll_percent(&monster->creature.rng, SKIRMISH_PERCENT));
}

static int engage_target(Game *game, Monster *monster, Hero *hero) {
    Point target = hero->creature.position;
    int turns = 0;
    if (creature_has_trait(&monster->creature, TRAIT_ERRATIC) &&
        rng_roll_percent(&monster->creature.rng, ERRATIC_MOVE_PERCENT))
        turns = monster_step_randomly(game, monster);
    if (!turns && should_retreat(monster, target))
        turns = monster_step_away(game, monster, target);
    // At most once between attacks, or a monster that leaves a trail of fire would never attack.
    if (!turns && !monster->has_left_hazard) {
        turns = monster_step_out_of_hazard(game, monster, target);
        monster->has_left_hazard = turns > 0;
    }
    if (turns)
        return turns;
    turns = ability_choice_use_best(game, monster, hero);
    if (turns || monster_is_fleeing(monster)) {
        monster->has_left_hazard = false;
        return turns;
    }
    bool is_in_position = creature_has_trait(&monster->creature, TRAIT_SKIRMISHER) &&
                          ability_choice_is_in_range(monster, target);
    return is_in_position ? 0 : monster_step_towards(game, monster, target);
}

// Returns null if no hero within the range of far sight has a light.
static const Hero *find_nearest_light(const Monster *monster) {
    Point position = monster->creature.position;
    const Hero *nearest = nullptr;
    for (SpatialIterator nearby =
             spatial_query_radius(monster->creature.level, position, FAR_SIGHT_RADIUS);
         spatial_next_hero(&nearby);)
        if (hero_is_targetable(nearby.hero) && vision_get_light_radius(nearby.hero) &&
            (!nearest ||
             point_is_nearer(position, nearby.creature->position, nearest->creature.position)))
            nearest = nearby.hero;
    return nearest;
}

static int search_or_wander(Game *game, Monster *monster) {
    const Hero *light_bearer = creature_has_trait(&monster->creature, TRAIT_LIGHT_SEEKER)
                                   ? find_nearest_light(monster)
                                   : nullptr;
    if (light_bearer)
        return monster_step_towards(game, monster, light_bearer->creature.position);
    if (monster->search_turns_left) {
        int turns = monster_step_towards(game, monster, monster->search_position);
        monster->search_turns_left = max_int(monster->search_turns_left - 1, 0);
        if (!monster->search_turns_left)
            perception_mark_observers(game, &monster->creature);
        return turns;
    }
    int wander_radius = creature_has_trait(&monster->creature, TRAIT_GUARD) ? 0 : WANDER_RADIUS;
    if (point_count_steps(monster->creature.position, monster->home_position) > wander_radius)
        return monster_step_towards(game, monster, monster->home_position);
    return wander_radius && rng_roll_percent(&monster->creature.rng, WANDER_PERCENT)
               ? monster_step_randomly(game, monster)
               : 0;
}

static int perform_action(Game *game, Monster *monster) {
    aggro_expire_targets(game, monster);
    if ((monster->creature.status_flags & STATUS_CONFUSED) &&
        rng_roll_percent(&monster->creature.rng, CONFUSED_MOVE_PERCENT))
        return monster_step_randomly(game, monster);
    const AggroEntry *target = aggro_select_target(monster);
    if (!target)
        return search_or_wander(game, monster);
    if (target->is_visible)
        return engage_target(game, monster, target->hero);
    return monster_is_fleeing(monster)
               ? monster_step_away(game, monster, target->last_seen_position)
               : monster_step_towards(game, monster, target->last_seen_position);
}

// Rolls once per turn, regardless of how many heroes the monster sees.
static void roll_wake_up(Game *game, Monster *monster) {
    int chance = 0;
    SpatialIterator nearby = spatial_query_radius(
        monster->creature.level, monster->creature.position, monster->definition->sight_radius);
    while (spatial_next_hero(&nearby))
        if (aggro_can_see_hero(game, monster, nearby.hero))
            chance = max_int(chance, vision_is_hero_lit(game, nearby.hero) ? WAKE_IN_LIGHT_PERCENT
                                                                           : WAKE_IN_DARK_PERCENT);
    if (!chance)
        return;
    dirty_mark_monster(game, monster);
    monster->is_asleep = !rng_roll_percent(&monster->creature.rng, chance);
    aggro_acquire_targets(game, monster);
}

static bool can_act(const Monster *monster) {
    const Creature *creature = &monster->creature;
    return creature->health > 0 && !(creature->status_flags & STATUS_STUNNED);
}

static void spend_energy(Game *game, Monster *monster, bool was_idle) {
    int speed = monster->phase && monster->phase->speed ? monster->phase->speed
                                                        : monster->definition->speed;
    monster->energy += speed / (monster->creature.status_flags & STATUS_SLOWED ? 2 : 1);
    // An idle monster that acquires a target stops here, and acts in that target's rounds instead.
    while (monster->energy >= ENERGY_PER_ACTION && !(was_idle && monster->targets.count) &&
           !monster->wind_up.ability && can_act(monster)) {
        monster->energy -= ENERGY_PER_ACTION * max_int(perform_action(game, monster), 1);
        if (monster->creature.health > 0)
            aggro_acquire_targets(game, monster);
    }
    if (monster->energy >= ENERGY_PER_ACTION)
        monster->energy %= ENERGY_PER_ACTION;
}

static void run_alert_effects(Game *game, Monster *monster) {
    const AggroEntry *target = aggro_select_target(monster);
    monster->is_newly_alert = false;
    monster_run_effects(game, monster, target ? &target->hero->creature : nullptr,
                        monster->definition->alert_effects);
}

static void take_waking_turn(Game *game, Monster *monster) {
    Creature *creature = &monster->creature;
    bool was_idle = !monster->targets.count;
    aggro_acquire_targets(game, monster);
    monster_update_phase(game, monster);
    if (monster->is_newly_alert && !was_idle && can_act(monster))
        run_alert_effects(game, monster);
    if (can_act(monster) && monster->wind_up.ability)
        ability_choice_advance_wind_up(game, monster);
    else if (can_act(monster))
        spend_energy(game, monster, was_idle);

    ability_choice_count_down(monster);
    monster->taunt_turns_left = max_int(monster->taunt_turns_left - 1, 0);
    dirty_mark_monster(game, monster);
    if (creature->health > 0)
        effect_run_list(game, effect_context_at(creature, creature),
                        monster->definition->turn_effects);
}

void monster_ai_take_turn(Game *game, Monster *monster) {
    game->step.actor = &monster->creature;
    if (monster->is_asleep)
        roll_wake_up(game, monster);
    else
        take_waking_turn(game, monster);
    if (monster->creature.health > 0)
        status_run_turn(game, &monster->creature);
    game->step.actor = nullptr;
}
