#include "game/rules/ability_resolution.h"

#include "base/int_math.h"
#include "game/perception/notify.h"
#include "game/perception/perception_query.h"
#include "game/rules/effect_executor.h"
#include "game/rules/exposure.h"

bool ability_trace_line_of_fire(const Creature *user, const Ability *ability, Point target,
                                LineOfFire *line_of_fire) {
    LineOfFireQuery query = {user->position,
                             user->hero ? user->hero->perception.explored_map : nullptr,
                             user->level->tile_definitions, &user->level->opaque_cells};
    return line_of_fire_trace(&query, ability, target, line_of_fire);
}

static const Creature *find_nearest_target(const Hero *hero, const Ability *ability) {
    const Creature *nearest = nullptr;
    for (PerceptionIterator perceived = perception_iterate(hero);
         perception_next_creature(&perceived);) {
        LineOfFire line_of_fire;
        if (perception_is_threat(&perceived) &&
            ability_trace_line_of_fire(&hero->creature, ability, perceived.creature->position,
                                       &line_of_fire) &&
            (!nearest || point_is_nearer(hero->creature.position, perceived.creature->position,
                                         nearest->position)))
            nearest = perceived.creature;
    }
    return nearest;
}

bool ability_resolve_aim(Game *game, Hero *hero, const Ability *ability, const Command *command,
                         LineOfFire *line_of_fire) {
    line_of_fire->length = 0;
    if (!ability_is_aimed(ability))
        return true;

    Point cell = command->cell;
    if (command->target || !command->is_aimed_at_cell) {
        const Creature *target = command->target ? perception_find_creature(hero, command->target)
                                                 : find_nearest_target(hero, ability);
        if (!target)
            return notify_rejection(game, hero, (Message){.id = NOTE_NO_TARGET});
        cell = target->position;
    }
    if (point_equal(cell, hero->creature.position))
        return notify_rejection(game, hero, (Message){.id = NOTE_NO_TARGET});
    if (point_count_steps(hero->creature.position, cell) > LINE_OF_FIRE_MAX_LENGTH ||
        !point_is_in_range(hero->creature.position, cell, line_of_fire_get_range(ability)))
        return notify_rejection(game, hero,
                                (Message){NOTE_OUT_OF_RANGE, .n = line_of_fire_get_range(ability)});
    return ability_trace_line_of_fire(&hero->creature, ability, cell, line_of_fire) ||
           notify_rejection(game, hero, (Message){.id = NOTE_NO_CLEAR_LINE});
}

// Heroes never damage other heroes, and monsters never damage monsters.
static bool is_enemy(const Game *game, const Creature *user, const Creature *other) {
    if (user->hero)
        return other->monster;
    return other->hero && exposure_includes_hero(game, other->hero);
}

static bool has_enemy(const Game *game, const Creature *user, Point cell) {
    const Creature *other = level_find_creature(user->level, cell);
    return other && is_enemy(game, user, other);
}

AbilityArea ability_find_area(const Game *game, const Creature *user, const Ability *ability,
                              const LineOfFire *line_of_fire, bool is_announced) {
    AbilityArea area = {.impact = user->position};
    bool is_round = ability->targeting == TARGETING_BLAST || ability->targeting == TARGETING_AROUND;
    // The target of an announced bolt may step anywhere along its line.
    bool stops_at_enemy = ability->targeting != TARGETING_BEAM && (is_round || !is_announced);
    for (int i = 0; ability_is_aimed(ability) && i < line_of_fire->length &&
                    !level_get_tile(user->level, line_of_fire->cells[i])->is_opaque;
         i++) {
        area.impact = line_of_fire->cells[i];
        if (!is_round)
            VEC_PUSH(area.cells, area.impact);
        if (stops_at_enemy && has_enemy(game, user, area.impact))
            break;
    }
    if (is_round) {
        Fov cells;
        fov_compute(&cells, game->settings.fov_algorithm, &user->level->opaque_cells, area.impact,
                    clamp_int(ability->radius, 1, FOV_MAX_RADIUS));
        for (FovIterator walk = {.fov = &cells}; fov_next_cell(&walk);)
            VEC_PUSH(area.cells, walk.position);
    }
    return area;
}

// The caller frees the result.
static EffectRecipientList find_victims(const Game *game, Creature *user, const Ability *ability,
                                        const AbilityArea *area) {
    EffectRecipientList victims = {};
    bool hits_user = false;
    VEC_EACH (cell, area->cells) {
        hits_user |= point_equal(*cell, user->position);
        if (has_enemy(game, user, *cell) && (ability->targeting > TARGETING_BOLT || !victims.count))
            VEC_PUSH(victims, effect_select_recipient(level_find_creature(user->level, *cell)));
    }
    // The user is the last victim, so that its death cannot prevent damage to an enemy.
    if (hits_user && user->hero && ability->targeting == TARGETING_BLAST)
        VEC_PUSH(victims, effect_select_recipient(user));
    return victims;
}

void ability_activate_in_area(Game *game, Creature *user, const Attack *attack,
                              const AbilityArea *area) {
    const Ability *ability = attack->ability;
    if (ability->targeting == TARGETING_SELF) {
        effect_run_list(game, effect_context_at(user, user), ability->effects);
        return;
    }
    EffectRecipientList victims = find_victims(game, user, ability, area);
    bool is_single = ability->targeting <= TARGETING_BOLT;
    EffectContext context = {.source = user,
                             .level = user->level,
                             .cell = is_single && victims.count ? victims.items->creature->position
                                                                : area->impact,
                             .area = is_single ? nullptr : &area->cells,
                             .has_hit = victims.count > 0};
    EffectRecipient source = effect_select_recipient(user);
    VEC_EACH (victim, victims) {
        EffectContext hit = context;
        hit.target = victim->creature;
        hit.attack = attack;
        if (ability->targeting == TARGETING_BEAM)
            hit.cell = victim->creature->position;
        if (effect_is_recipient_alive(*victim))
            combat_resolve_attack(game, hit);
        context.is_source_defeated = effect_is_recipient_defeated(source);
    }
    VEC_FREE(victims);
    effect_run_selection(game, &context, ability->effects, EFFECTS_ONCE);
}

void ability_activate(Game *game, Creature *user, const Attack *attack,
                      const LineOfFire *line_of_fire) {
    AbilityArea area = ability_find_area(game, user, attack->ability, line_of_fire, false);
    ability_activate_in_area(game, user, attack, &area);
    VEC_FREE(area.cells);
}
