// The effects that apply to heroes and monsters alike.
#include "base/int_math.h"
#include "game/perception/condition_test.h"
#include "game/perception/notify.h"
#include "game/rules/aggro.h"
#include "game/rules/combat.h"
#include "game/rules/effect_handlers.h"
#include "game/rules/status_effects.h"
#include "game/rules/triggers.h"
#include "game/state/dirty_tracking.h"

void effect_damage(Game *game, const EffectApplication *application) {
    const EffectContext *context = &application->context;
    // Only an ability's first damage is its blow, to which weapons, bonuses and armour apply.
    if (application->is_on_victim &&
        application->effect == effect_find(context->attack->ability->effects, EFFECT_DAMAGE))
        combat_strike(game, context, application->effect);
    else
        combat_inflict(game, context, effect_roll_amount(application),
                       application->effect->operand.damage_type);
}

void effect_heal(Game *game, const EffectApplication *application) {
    Creature *target = application->context.target;
    int old_health = target->health;
    combat_heal_creature(game, target, effect_roll_amount(application));
    if (target->hero && target->health > old_health && !application->context.is_status_tick)
        notify_hero(game, target->hero, (Message){NOTE_HEALED, .n = target->health - old_health});
}

void effect_restore_mana(Game *game, const EffectApplication *application) {
    Hero *hero = application->context.target->hero;
    hero->record.mana = min_int(hero->record.mana + effect_roll_amount(application),
                                hero->creature.stats[STAT_MANA]);
    dirty_mark_hero(game, hero);
}

// Whether the status will be counted down once before its bearer next acts. A status that has
// effects each turn loses nothing by that, unless the bearer has applied it to itself.
static bool loses_first_turn(const Game *game, const EffectContext *context,
                             const StatusDefinition *status) {
    const Creature *target = context->target;
    if (context->source == target)
        return !context->is_status_tick;
    return (target->hero || target == game->step.actor) && !status->turn_effects.count;
}

void effect_apply_status(Game *game, const EffectApplication *application) {
    Creature *source = application->context.source, *target = application->context.target;
    const StatusDefinition *status = application->effect->operand.status;
    bool loses_turn = loses_first_turn(game, &application->context, status);
    int turns = effect_roll_amount(application);
    aggro_provoke_by_effect(game, source, target);
    if (status_inflict(game, target, status, turns, loses_turn) && source && source->hero &&
        target->monster)
        combat_notify_attacker(
            game, source->hero, target,
            (Message){status->inflicted_message ? status->inflicted_message : NOTE_FOE_AFFECTED,
                      .what = make_translated_name(status->name)});
}

void effect_cure(Game *game, const EffectApplication *application) {
    const StatusDefinition *status = application->effect->operand.status;
    if (status)
        status_remove(game, application->context.target, status);
    else
        status_remove_harmful(game, application->context.target);
}

void effect_taunt(Game *game, const EffectApplication *application) {
    Creature *source = application->context.source;
    Monster *monster = application->context.target->monster;
    if (!monster || !source || !source->hero)
        return;
    aggro_provoke_by_effect(game, source, &monster->creature);
    monster->taunter_id = source->hero->id;
    monster->taunt_turns_left = effect_roll_amount(application);
}

void effect_show_message(Game *game, const EffectApplication *application) {
    Hero *hero = application->context.target->hero;
    const Creature *source = application->context.source;
    notify_hero(
        game, hero,
        (Message){application->effect->operand.message->text,
                  .who = source ? notify_get_perceived_name(hero, source) : make_hero_name(hero)});
}

void effect_change_flag(Game *game, const EffectApplication *application) {
    const EffectContext *context = &application->context;
    const Effect *effect = application->effect;
    const FlagDefinition *flag = effect->operand.flag;
    int base = effect->type == EFFECT_ADD
                   ? condition_get_flag(game, context->level, context->target, flag)
                   : 0;
    trigger_set_flag(game, context, flag, base + effect_roll_amount(application));
}

void effect_run_trigger(Game *game, const EffectApplication *application) {
    EffectContext context = application->context;
    context.attack = nullptr;
    trigger_fire(game, context, application->effect->operand.trigger);
}
