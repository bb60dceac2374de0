#include "game/rules/effect_executor.h"

#include "game/perception/condition_test.h"
#include "game/perception/notify.h"
#include "game/rules/effect_handlers.h"
#include "game/rules/exposure.h"
#include "game/rules/item_effects.h"
#include "game/rules/status_effects.h"
#include "game/state/dirty_tracking.h"
#include "game/state/spatial_query.h"

typedef enum {
    NEEDS_HERO = 1 << 0,  // it does nothing to a monster
    IS_PHYSICAL = 1 << 1, // it does nothing to a hero that is paused or down
    IS_HARMLESS = 1 << 2, // it also reaches a hero that is not exposed; see exposure.h
    IS_REWARD = 1 << 3,
} EffectProperty;

static const struct {
    EffectHandler *apply;
    unsigned properties; // bit set of EffectProperty
} handlers[EFFECT_TYPE_COUNT] = {
    [EFFECT_DAMAGE] = {effect_damage, IS_PHYSICAL},
    [EFFECT_HEAL] = {effect_heal, IS_PHYSICAL},
    [EFFECT_MANA] = {effect_restore_mana, NEEDS_HERO | IS_PHYSICAL},
    [EFFECT_APPLY] = {effect_apply_status, IS_PHYSICAL},
    [EFFECT_CURE] = {effect_cure, IS_PHYSICAL},
    [EFFECT_PUSH] = {effect_push_or_pull, IS_PHYSICAL},
    [EFFECT_PULL] = {effect_push_or_pull, IS_PHYSICAL},
    [EFFECT_BLINK] = {effect_blink, IS_PHYSICAL},
    [EFFECT_TELEPORT] = {effect_teleport, IS_PHYSICAL},
    [EFFECT_RECALL] = {effect_recall, NEEDS_HERO | IS_PHYSICAL},
    [EFFECT_MAP] = {effect_map_level, NEEDS_HERO | IS_HARMLESS},
    [EFFECT_TAUNT] = {effect_taunt, IS_PHYSICAL},
    [EFFECT_STEAL] = {effect_steal, NEEDS_HERO | IS_PHYSICAL},
    [EFFECT_GIVE] = {effect_give, NEEDS_HERO | IS_HARMLESS | IS_REWARD},
    [EFFECT_TAKE] = {effect_take, NEEDS_HERO},
    [EFFECT_RECHARGE] = {effect_recharge, NEEDS_HERO | IS_HARMLESS | IS_REWARD},
    [EFFECT_REFUEL] = {effect_refuel, NEEDS_HERO | IS_HARMLESS | IS_REWARD},
    [EFFECT_ENCHANT] = {effect_enchant, NEEDS_HERO | IS_HARMLESS | IS_REWARD},
    [EFFECT_EXPERIENCE] = {effect_give_experience, NEEDS_HERO | IS_HARMLESS | IS_REWARD},
    [EFFECT_QUEST] = {effect_start_quest, NEEDS_HERO | IS_HARMLESS},
    [EFFECT_MESSAGE] = {effect_show_message, NEEDS_HERO | IS_HARMLESS},
    [EFFECT_SET] = {effect_change_flag, IS_HARMLESS},
    [EFFECT_ADD] = {effect_change_flag, IS_HARMLESS},
    [EFFECT_CLEAR] = {effect_change_flag, IS_HARMLESS},
    [EFFECT_RUN] = {effect_run_trigger, 0},
    [EFFECT_SUMMON] = {effect_summon, 0},
    [EFFECT_DROP] = {effect_drop, IS_REWARD},
    [EFFECT_TILE] = {effect_change_tiles, 0},
    [EFFECT_FIELD] = {effect_create_field, 0},
    [EFFECT_LIGHT] = {effect_create_field, 0},
    [EFFECT_DARKEN] = {effect_darken, 0},
    [EFFECT_NOISE] = {effect_make_noise, 0},
    [EFFECT_REVEAL] = {effect_reveal, 0},
};

static bool has_property(const Effect *effect, EffectProperty property) {
    return handlers[effect->type].properties & property;
}

static bool is_applicable(const Game *game, const EffectContext *context, const Effect *effect) {
    const Creature *source = context->source, *target = context->target;
    if ((has_property(effect, NEEDS_HERO) && !target->hero) ||
        (has_property(effect, IS_REWARD) && context->denies_rewards))
        return false;
    if (!has_property(effect, IS_PHYSICAL))
        return true;
    if (target->health == 0 ||
        (effect->type == EFFECT_APPLY && status_is_immune(target, effect->operand.status)))
        return false;
    if (!target->hero)
        return true;
    return source && source->monster ? exposure_includes_hero(game, target->hero)
                                     : !target->hero->turn.is_paused;
}

static void apply_effect(Game *game, EffectContext context, const Effect *effect,
                         bool is_on_victim) {
    Creature *roller = context.source ? context.source : context.target;
    Rng *rng = &roller->rng;
    // The RNG is stored, and an effect may change nothing else of its creature.
    if (roller->hero)
        dirty_mark_hero_record(game, roller->hero);
    else
        dirty_mark_monster(game, roller->monster);
    if (is_applicable(game, &context, effect) &&
        condition_test_all(game, &context, effect->conditions) &&
        (!effect->chance_percent || rng_roll_percent(rng, effect->chance_percent)))
        handlers[effect->type].apply(game,
                                     &(EffectApplication){context, effect, rng, is_on_victim});
}

// The caller frees the result.
static PointList find_centres(const EffectContext *context, const Effect *effect) {
    PointList centres = {};
    if (!effect->marker) {
        const Creature *source = context->source;
        bool is_at_source =
            effect->subject == EFFECT_ON_SELF && source && source->level == context->level;
        VEC_PUSH(centres, is_at_source ? source->position : context->cell);
        return centres;
    }
    level_find_marker_cells(context->level, effect->marker, &centres);
    if (effect->is_nearest_marker && centres.count) {
        centres.items[0] = point_find_nearest(context->cell, centres.items, centres.count);
        centres.count = 1;
    }
    return centres;
}

// A hero's effects never reach a stranger, and none reaches a hero that is paused or down.
static bool is_in_group(const Game *game, const EffectContext *context, const Effect *effect,
                        const Creature *other) {
    const Hero *source_hero = context->source ? context->source->hero : nullptr;
    const Hero *hero = other->hero;
    if (!hero)
        return effect->subject != (source_hero ? EFFECT_ON_ALLIES : EFFECT_ON_FOES);
    if (effect->subject == (source_hero ? EFFECT_ON_FOES : EFFECT_ON_ALLIES) ||
        hero->turn.is_paused || hero_is_down(hero))
        return false;
    if (source_hero)
        return hero == source_hero || party_are_companions(source_hero, hero);
    bool has_set_it_off =
        !context->source && other == context->target && !context->is_target_defeated;
    return has_set_it_off || has_property(effect, IS_HARMLESS) ||
           exposure_includes_hero(game, hero);
}

static void apply_to_group(Game *game, EffectContext context, const Effect *effect) {
    Fov area;
    fov_compute(&area, game->settings.fov_algorithm, &context.level->opaque_cells, context.cell,
                effect->radius);
    EffectRecipientList recipients = {};
    for (SpatialIterator nearby = spatial_query_radius(context.level, context.cell, effect->radius);
         spatial_next_creature(&nearby);)
        if (fov_contains(&area, nearby.creature->position) &&
            is_in_group(game, &context, effect, nearby.creature))
            VEC_PUSH(recipients, effect_select_recipient(nearby.creature));
    context.is_target_defeated = false;
    VEC_EACH (recipient, recipients) {
        context.target = recipient->creature;
        if (effect_is_recipient_alive(*recipient))
            apply_effect(game, context, effect, false);
    }
    VEC_FREE(recipients);
}

static void apply_at_centres(Game *game, EffectContext context, const Effect *effect) {
    PointList centres = find_centres(&context, effect);
    if (effect->marker || effect->subject == EFFECT_ON_SELF)
        context.area = nullptr;
    VEC_EACH (centre, centres) {
        context.cell = *centre;
        if (effect_acts_on_cells(effect))
            apply_effect(game, context, effect, false);
        else
            apply_to_group(game, context, effect);
    }
    VEC_FREE(centres);
}

static void run_effect(Game *game, EffectContext context, const Effect *effect) {
    if (effect_acts_on_cells(effect) || effect->subject >= EFFECT_ON_FOES) {
        apply_at_centres(game, context, effect);
        return;
    }
    // Without a source, "self" can only mean the target.
    bool is_on_source = effect->subject == EFFECT_ON_SELF && context.source;
    if (is_on_source) {
        context.target = context.source;
        context.is_target_defeated = context.is_source_defeated;
    }
    if ((context.target && !context.is_target_defeated) || !effect_acts_on_creature(effect))
        apply_effect(game, context, effect, !is_on_source && context.attack);
}

static bool is_selected(const Effect *effect, EffectSelection selection) {
    bool is_per_victim = !effect_acts_on_cells(effect) && effect->subject == EFFECT_ON_TARGET;
    return selection == EFFECTS_ALL || is_per_victim == (selection == EFFECTS_PER_VICTIM);
}

// Once a limit is reached, nothing more of the chain runs.
static bool admit_list(Game *game, const EffectContext *context) {
    StepContext *step = &game->step;
    if (step->effect_depth == 0)
        step->effect_list_count = 0;
    if (step->effect_list_count > EFFECT_MAX_CHAINED_LISTS)
        return false;
    if (step->effect_depth < EFFECT_MAX_DEPTH &&
        ++step->effect_list_count <= EFFECT_MAX_CHAINED_LISTS)
        return true;

    step->effect_list_count = EFFECT_MAX_CHAINED_LISTS + 1;
    for (SpatialIterator nearby =
             spatial_query_radius(context->level, context->cell, FAR_SIGHT_RADIUS);
         spatial_next_hero(&nearby);)
        if (nearby.creature == context->source || nearby.creature == context->target ||
            fov_contains(&nearby.hero->perception.sight.cells, context->cell))
            notify_hero(game, nearby.hero, (Message){.id = NOTE_EFFECT_LOOP});
    return false;
}

void effect_run_selection(Game *game, const EffectContext *context, EffectList effects,
                          EffectSelection selection) {
    if (!effects.count || !admit_list(game, context))
        return;
    EffectRecipient source = effect_select_recipient(context->source);
    EffectRecipient target = effect_select_recipient(context->target);
    game->step.effect_depth++;
    EffectContext current = *context;
    for (int i = 0; i < effects.count; i++) {
        if (is_selected(&effects.items[i], selection))
            run_effect(game, current, &effects.items[i]);
        current.is_source_defeated |= effect_is_recipient_defeated(source);
        current.is_target_defeated |= effect_is_recipient_defeated(target);
    }
    game->step.effect_depth--;
}
