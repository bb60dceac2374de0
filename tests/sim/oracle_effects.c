// Spies on every effect handler, to check which heroes an effect may reach.
#include "content/script_syntax.h"
#include "game/perception/level_mutation.h"
#include "game/rules/fields.h"
#include "game/rules/item_effects.h"
#include "oracle.h"

SPY_ON(field_affect_creature);
SPY_ON(mutation_move_creature);

static bool is_movement(EffectType type) {
    return type == EFFECT_PUSH || type == EFFECT_PULL || type == EFFECT_BLINK ||
           type == EFFECT_TELEPORT || type == EFFECT_RECALL;
}

static bool is_harmful(const Effect *effect) {
    EffectType type = effect->type;
    return is_movement(type) || type == EFFECT_DAMAGE || type == EFFECT_STEAL ||
           type == EFFECT_TAKE || (type == EFFECT_APPLY && effect->operand.status->is_harmful);
}

static bool changes_vitals(EffectType type) {
    return type == EFFECT_DAMAGE || type == EFFECT_HEAL || type == EFFECT_MANA ||
           type == EFFECT_APPLY || type == EFFECT_CURE;
}

static bool changes_items(EffectType type) {
    return type == EFFECT_STEAL || type == EFFECT_GIVE || type == EFFECT_TAKE ||
           type == EFFECT_RECHARGE || type == EFFECT_REFUEL || type == EFFECT_ENCHANT;
}

// Returns the hero whose action, command, equipment, status or field causes the effect, or null.
static const Hero *find_instigator(const Sim *sim, const Creature *source) {
    if (sim->acting_hero || sim->commanding_hero)
        return sim->acting_hero ? sim->acting_hero : sim->commanding_hero;
    if (source && source->hero)
        return source->hero;
    bool is_field_effect = sim->field_owner_id && sim->effect_depth == 0;
    return is_field_effect ? game_find_hero(sim->server.game, sim->field_owner_id) : nullptr;
}

static void check_recipient(Sim *sim, const EffectApplication *application, const Hero *hero) {
    const Effect *effect = application->effect;
    const char *word = effect_syntax[effect->type].word;
    if (model_get_hero(sim, hero->id)->is_paused &&
        (changes_vitals(effect->type) || is_movement(effect->type)))
        sim_report_violation(sim, INVARIANT_PAUSE, "effect %s reached %s while paused", word,
                             hero->name);

    const Hero *instigator = find_instigator(sim, application->context.source);
    if (instigator && instigator != hero) {
        bool is_companion = model_are_companions(hero, instigator);
        sim->result.counts[COUNT_COMPANION_EFFECTS] += is_companion;
        if (!is_companion && is_harmful(effect))
            sim_report_violation(sim, INVARIANT_STRANGER_UNHARMED,
                                 "%s caused effect %s on the stranger %s", instigator->name, word,
                                 hero->name);
    } else if (is_harmful(effect) && sim->round.outcome == ROUND_ENDS &&
               !oracle_has_had_turn(sim, hero)) {
        sim_report_violation(sim, INVARIANT_PAUSE,
                             "effect %s reached %s in a round that did not wait for it", word,
                             hero->name);
    }
}

static void run_handler(Game *game, EffectHandler *handler, const EffectApplication *application) {
    Sim *sim = current_sim;
    const Effect *effect = application->effect;
    sim->effect_count++;
    sim->result.counts[COUNT_EFFECTS + (int)effect->type]++;
    if (effect->type == EFFECT_SET || effect->type == EFFECT_ADD)
        sim->result
            .counts[effect->operand.flag->scope == FLAG_SCOPE_HERO ? COUNT_HERO_FLAG_EFFECTS
                                                                   : COUNT_LEVEL_FLAG_EFFECTS]++;
    const Hero *hero =
        effect_acts_on_creature(effect) ? application->context.target->hero : nullptr;
    if (hero)
        check_recipient(sim, application, hero);
    sim->round.had_displacement |= is_movement(effect->type);

    sim->effect_depth++;
    if (changes_items(effect->type))
        oracle_run_item_effect(sim, handler, application);
    else
        handler(game, application);
    sim->effect_depth--;
    if (effect->type == EFFECT_REFUEL) // a paused hero may receive fuel, as it may items
        oracle_allow_vitals_change(sim, hero);
}

#define SPY_ON_HANDLER(name)                                                                       \
    SPY_ON(name);                                                                                  \
    void spy_##name(Game *game, const EffectApplication *application) {                            \
        run_handler(game, real_##name, application);                                               \
    }

SPY_ON_HANDLER(effect_apply_status)
SPY_ON_HANDLER(effect_blink)
SPY_ON_HANDLER(effect_change_flag)
SPY_ON_HANDLER(effect_change_tiles)
SPY_ON_HANDLER(effect_create_field)
SPY_ON_HANDLER(effect_cure)
SPY_ON_HANDLER(effect_damage)
SPY_ON_HANDLER(effect_darken)
SPY_ON_HANDLER(effect_drop)
SPY_ON_HANDLER(effect_enchant)
SPY_ON_HANDLER(effect_give)
SPY_ON_HANDLER(effect_give_experience)
SPY_ON_HANDLER(effect_heal)
SPY_ON_HANDLER(effect_make_noise)
SPY_ON_HANDLER(effect_map_level)
SPY_ON_HANDLER(effect_push_or_pull)
SPY_ON_HANDLER(effect_recall)
SPY_ON_HANDLER(effect_recharge)
SPY_ON_HANDLER(effect_refuel)
SPY_ON_HANDLER(effect_restore_mana)
SPY_ON_HANDLER(effect_reveal)
SPY_ON_HANDLER(effect_run_trigger)
SPY_ON_HANDLER(effect_show_message)
SPY_ON_HANDLER(effect_start_quest)
SPY_ON_HANDLER(effect_steal)
SPY_ON_HANDLER(effect_summon)
SPY_ON_HANDLER(effect_take)
SPY_ON_HANDLER(effect_taunt)
SPY_ON_HANDLER(effect_teleport)

void spy_field_affect_creature(Game *game, Creature *creature) {
    const FieldCell *field = level_get_field(creature->level, creature->position);
    current_sim->field_owner_id = field ? field->owner_id : 0;
    real_field_affect_creature(game, creature);
    current_sim->field_owner_id = 0;
}

// Also detects a paused hero that an effect on cells displaces, as a closing gate would.
void spy_mutation_move_creature(Game *game, Creature *creature, Point cell) {
    Sim *sim = current_sim;
    if (sim->effect_depth && creature->hero) {
        HeroModel *model = model_get_hero(sim, creature->hero->id);
        model->anchor_position = cell;
        if (model->is_paused)
            sim_report_violation(sim, INVARIANT_PAUSE, "an effect moved %s while paused",
                                 creature->hero->name);
    }
    sim->round.had_displacement |= sim->effect_depth > 0;
    real_mutation_move_creature(game, creature, cell);
}
