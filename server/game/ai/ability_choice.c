#include "game/ai/ability_choice.h"

#include "game/perception/condition_test.h"
#include "game/perception/notify.h"
#include "game/rules/ability_resolution.h"
#include "game/rules/wind_up.h"

static bool is_cooling_down(const Monster *monster, const MonsterAbility *choice) {
    VEC_EACH (cooldown, monster->cooldowns)
        if (cooldown->ability == choice)
            return true;
    return false;
}

void ability_choice_count_down(Monster *monster) {
    for (int i = monster->cooldowns.count - 1; i >= 0; i--)
        if (--monster->cooldowns.items[i].turns_left <= 0)
            VEC_REMOVE(monster->cooldowns, i);
}

static void use_ability(Game *game, Monster *monster, const MonsterAbility *choice,
                        AbilityArea area) {
    // Only melee can be used twice in one round. The end of this round counts as a turn.
    if (!choice->is_melee)
        VEC_PUSH(monster->cooldowns, (Cooldown){choice, choice->cooldown_turns + 1});
    Creature *creature = &monster->creature;
    if (choice->announcement)
        notify_observers(game, choice->announcement, creature, nullptr);
    bool is_close = choice->ability.targeting == TARGETING_TOUCH ||
                    choice->ability.targeting == TARGETING_AROUND;
    // Whoever stays in a marked cell has had the chance to dodge.
    Attack attack = {.ability = &choice->ability,
                     .damage_bonus =
                         creature->stats[is_close ? STAT_MELEE_DAMAGE : STAT_RANGED_DAMAGE],
                     .always_hits = choice->windup_turns > 0};
    ability_activate_in_area(game, creature, &attack, &area);
    VEC_FREE(area.cells);
}

static bool can_reach(const Creature *user, const MonsterAbility *choice, Point cell,
                      LineOfFire *line_of_fire) {
    const Ability *ability = &choice->ability;
    if (choice->is_melee && point_count_steps(user->position, cell) != 1)
        return false;
    if (ability->targeting == TARGETING_AROUND)
        return point_is_in_range(user->position, cell, ability->radius);
    return !ability_is_aimed(ability) ||
           ability_trace_line_of_fire(user, ability, cell, line_of_fire);
}

int ability_choice_use_best(Game *game, Monster *monster, Hero *target) {
    Creature *creature = &monster->creature;
    EffectContext context = effect_context_at(creature, &target->creature);
    for (const MonsterAbility *choice = monster->definition->first_ability; choice;
         choice = choice->next) {
        LineOfFire line_of_fire = {};
        if (is_cooling_down(monster, choice) ||
            (!choice->is_melee && (creature->status_flags & STATUS_SILENCED)) ||
            !can_reach(creature, choice, target->creature.position, &line_of_fire) ||
            !condition_test_all(game, &context, choice->conditions) ||
            (choice->use_percent && !rng_roll_percent(&creature->rng, choice->use_percent)))
            continue;
        AbilityArea area = ability_find_area(game, creature, &choice->ability, &line_of_fire,
                                             choice->windup_turns > 0);
        if (choice->windup_turns)
            wind_up_begin(game, monster, choice, area);
        else
            use_ability(game, monster, choice, area);
        return 1;
    }
    return 0;
}

void ability_choice_advance_wind_up(Game *game, Monster *monster) {
    const MonsterAbility *choice = monster->wind_up.ability;
    if (--monster->wind_up.turns_left == 0)
        use_ability(game, monster, choice, wind_up_end(game, monster));
}

bool ability_choice_is_in_range(const Monster *monster, Point cell) {
    LineOfFire line_of_fire;
    for (const MonsterAbility *choice = monster->definition->first_ability; choice;
         choice = choice->next)
        if (!choice->is_melee && ability_is_aimed(&choice->ability) &&
            ability_trace_line_of_fire(&monster->creature, &choice->ability, cell, &line_of_fire))
            return true;
    return false;
}
