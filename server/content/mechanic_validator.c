#include "content/mechanic_validator.h"

#include <string.h>

#include "base/alloc.h"
#include "content/definition_validator.h"
#include "content/record_parser.h"

static constexpr int SHORT_FORM_MAX_EFFECTS = 5; // besides cures
static constexpr int DEFAULT_BLINK_STEPS = 6;

typedef struct {
    Effect *items;
    int count;
} EffectBuilder;

static void add_effect(EffectBuilder *builder, Effect effect, int amount) {
    effect.amount = (IntRange){amount, amount};
    builder->items[builder->count++] = effect;
}

static void add_user_effects(EffectBuilder *builder, const Ability *ability, bool has_feat) {
    static const Condition hit = {.type = CONDITION_HIT};
    const AbilityShortForm *keys = &ability->short_form;
    // An attack that finds no foe does nothing for its user.
    Effect effect = {.subject = EFFECT_ON_SELF,
                     .conditions = {&hit, ability->targeting != TARGETING_SELF && !has_feat}};
    effect.type = EFFECT_HEAL;
    if (keys->health_restored)
        add_effect(builder, effect, keys->health_restored);
    effect.type = EFFECT_MANA;
    if (keys->mana_restored)
        add_effect(builder, effect, keys->mana_restored);
    effect.type = EFFECT_CURE;
    for (int i = 0; i < keys->cures.count; i++) {
        effect.operand = keys->cures.items[i].operand;
        add_effect(builder, effect, 0);
    }
}

static void expand_short_form(LoadContext *context, Ability *ability, bool is_for_monster) {
    static const EffectType feat_types[] = {EFFECT_MAP, EFFECT_BLINK, EFFECT_RECALL};
    const AbilityShortForm *keys = &ability->short_form;
    bool is_self = ability->targeting == TARGETING_SELF;
    bool has_feat = keys->feat && !is_for_monster;
    EffectBuilder builder = {
        .items = load_context_retain_block(context, NEW_ARRAY(Effect, SHORT_FORM_MAX_EFFECTS +
                                                                          keys->cures.count +
                                                                          ability->effects.count))};

    bool needs_weapon_damage =
        ability->weapon_percent && !effect_find(ability->effects, EFFECT_DAMAGE);
    if ((keys->damage.high || needs_weapon_damage) && !is_self)
        builder.items[builder.count++] = (Effect){EFFECT_DAMAGE, .amount = keys->damage};
    add_user_effects(&builder, ability, has_feat);
    if (keys->status && keys->status_turns)
        add_effect(&builder,
                   (Effect){EFFECT_APPLY, .operand.status = keys->status,
                            .chance_percent = is_self ? 0 : keys->status_chance_percent},
                   keys->status_turns);
    if (has_feat)
        add_effect(&builder, (Effect){feat_types[keys->feat - 1], .subject = EFFECT_ON_SELF},
                   ability->range > 1 ? ability->range : DEFAULT_BLINK_STEPS);
    for (int i = 0; i < ability->effects.count; i++)
        builder.items[builder.count++] = ability->effects.items[i];
    ability->effects = (EffectList){builder.items, builder.count};
}

void mechanic_finish_ability(LoadContext *context, const ParsedRecord *record, const char *prefix,
                             Ability *ability, TargetingMode default_targeting) {
    const AbilityShortForm *keys = &ability->short_form;
    bool deals_damage = keys->damage.high || ability->weapon_percent;
    if (keys->status)
        validator_require_key(context, record, prefix, "turns", "because it has a status");
    if (keys->status_turns)
        validator_require_key(context, record, prefix, "status", "because it has turns");
    if (deals_damage && default_targeting == TARGETING_SELF)
        validator_require_key(context, record, prefix, "reach", "because it deals damage");
    if (ability->targeting == TARGETING_NONE &&
        (deals_damage || keys->health_restored || keys->mana_restored || keys->status_turns ||
         keys->cures.count || keys->feat || ability->effects.count))
        ability->targeting = default_targeting;

    if (ability->targeting == TARGETING_TOUCH)
        ability->range = 1;
    else if (ability_is_aimed(ability))
        validator_require_key(context, record, prefix, "range",
                              "because its reach is bolt, beam or blast");
    if (ability->targeting == TARGETING_BLAST || ability->targeting == TARGETING_AROUND)
        validator_require_key(context, record, prefix, "radius",
                              "because its reach is blast or around");
    expand_short_form(context, ability, *prefix || strncmp(record->heading, "ability.", 8) == 0);
}

void mechanic_append_ability(MonsterDefinition *monster, const MonsterAbility *ability) {
    const MonsterAbility **link = &monster->first_ability;
    while (*link)
        link = &((MonsterAbility *)*link)->next;
    *link = ability;
}

void mechanic_check_ability(LoadContext *context, const ParsedRecord *record) {
    MonsterAbility *ability = record->definition;
    validator_require_key(context, record, "", "reach", "which says what it is aimed at");
    validator_require_condition(
        context, record, strcmp(ability->id, "melee") != 0 && strcmp(ability->id, "shot") != 0,
        "reach", "the ids melee and shot belong to the monster's own keys");
    mechanic_finish_ability(context, record, "", &ability->ability, TARGETING_SELF);
}

void mechanic_check_field(LoadContext *context, const ParsedRecord *record) {
    const FieldDefinition *field = record->definition;
    if (field->appearance.glyph)
        validator_check_glyph(context, record, field->appearance.glyph);
    bool is_endless = field->is_burning && field->is_flammable;
    const FieldDefinition *later = field->successor;
    for (int i = 0; later && i < context->world->definitions.fields.count; i++) {
        is_endless |= later == field || (field->is_burning && later->is_flammable);
        later = later->successor;
    }
    validator_require_condition(
        context, record, !is_endless, "leaves",
        "the field would never end: it leaves itself, or something that it burns");
}

typedef VEC(const Trigger *) TriggerList;

static void add_fired_triggers(TriggerList *reached, EffectList effects) {
    for (int i = 0; i < effects.count; i++) {
        const Trigger *fired =
            effects.items[i].type == EFFECT_RUN ? effects.items[i].operand.trigger : nullptr;
        VEC_EACH (known, *reached)
            fired = *known == fired ? nullptr : fired;
        if (fired)
            VEC_PUSH(*reached, fired);
    }
}

static bool fires_itself(const Trigger *trigger) {
    TriggerList reached = {};
    bool is_reached = false;
    for (int i = -1; i < reached.count && !is_reached; i++) {
        const Trigger *current = i < 0 ? trigger : reached.items[i];
        is_reached = i >= 0 && current == trigger;
        add_fired_triggers(&reached, current->effects);
        add_fired_triggers(&reached, current->else_effects);
    }
    VEC_FREE(reached);
    return is_reached;
}

void mechanic_check_trigger(LoadContext *context, const ParsedRecord *record) {
    const Trigger *trigger = record->definition;
    if (trigger->event == TRIGGER_ON_ENTER || trigger->event == TRIGGER_ON_BUMP)
        validator_require_key(context, record, "", "marker", "because on is enter or bump");
    if (trigger->event == TRIGGER_ON_KILL)
        validator_require_key(context, record, "", "monster", "because on is kill");
    validator_require_condition(context, record, !fires_itself(trigger), "do",
                                "the trigger runs itself, directly or through other triggers");
}
