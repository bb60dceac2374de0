#include "ui/effect_descriptions.h"

#include "base/int_math.h"
#include "definitions/item.h"
#include "definitions/tile.h"
#include "ui/operand_names.h"

// Each of these ranges of labels is in the order of its enum.
static_assert(LABEL_STAT_HEAT - LABEL_STAT_HEALTH == STAT_COUNT - 1, "one label per stat");
static_assert(LABEL_IF_HIT - LABEL_IF_FLAG == CONDITION_TYPE_COUNT - 1, "one label per condition");
static_assert(LABEL_ON_ALL - LABEL_ON_TARGET == EFFECT_ON_ALL, "one label per subject");
static_assert(LABEL_FLAG_BLEEDING - LABEL_FLAG_STUNNED == STATUS_FLAG_COUNT - 1,
              "one label per flag");

// Messages, flags and quests are bookkeeping, and have no label.
static const MessageId effect_labels[EFFECT_TYPE_COUNT] = {
    [EFFECT_HEAL] = LABEL_HEALS,
    [EFFECT_MANA] = LABEL_RESTORES,
    [EFFECT_APPLY] = LABEL_CAUSES,
    [EFFECT_CURE] = LABEL_CURES,
    [EFFECT_BLINK] = LABEL_FEAT_BLINK,
    [EFFECT_RECALL] = LABEL_FEAT_RECALL,
    [EFFECT_MAP] = LABEL_FEAT_MAP,
    [EFFECT_DAMAGE] = LABEL_DAMAGE,
    [EFFECT_PUSH] = LABEL_EFFECT_PUSH,
    [EFFECT_PULL] = LABEL_EFFECT_PULL,
    [EFFECT_TELEPORT] = LABEL_EFFECT_TELEPORT,
    [EFFECT_TAUNT] = LABEL_EFFECT_TAUNT,
    [EFFECT_STEAL] = LABEL_EFFECT_STEAL,
    [EFFECT_GIVE] = LABEL_EFFECT_GIVE,
    [EFFECT_TAKE] = LABEL_EFFECT_TAKE,
    [EFFECT_RECHARGE] = LABEL_EFFECT_RECHARGE,
    [EFFECT_REFUEL] = LABEL_EFFECT_REFUEL,
    [EFFECT_ENCHANT] = LABEL_EFFECT_ENCHANT,
    [EFFECT_EXPERIENCE] = LABEL_EFFECT_EXPERIENCE,
    [EFFECT_SUMMON] = LABEL_EFFECT_SUMMON,
    [EFFECT_DROP] = LABEL_EFFECT_DROP,
    [EFFECT_TILE] = LABEL_EFFECT_TILE,
    [EFFECT_FIELD] = LABEL_EFFECT_FIELD,
    [EFFECT_LIGHT] = LABEL_EFFECT_LIGHT,
    [EFFECT_DARKEN] = LABEL_EFFECT_DARKEN,
    [EFFECT_NOISE] = LABEL_EFFECT_NOISE,
    [EFFECT_REVEAL] = LABEL_EFFECT_REVEAL,
    [EFFECT_RUN] = LABEL_EFFECT_RUN,
};

// Whom an effect's default subject is, from the reader's side.
typedef enum {
    TARGET_IS_FOE,
    TARGET_IS_USER,
    TARGET_IS_OBVIOUS,
    TARGET_IS_READER,  // of a monster's ability
    TARGET_IS_MONSTER, // of an ability that a monster uses on itself
} TargetRole;

// "rat" or "rat ×2", for the labels that have {text}.
static const char *describe_quantity(MessageFormatter *formatter, DisplayName name, int count) {
    return count == 1 ? formatter_format_display_name(formatter, name)
                      : FORMAT_MESSAGE(formatter, LABEL_STACK, .what = name, .n = count);
}

static const char *add_conditions(MessageFormatter *formatter, const char *text,
                                  ConditionList conditions) {
    for (const Condition *condition = conditions.items;
         condition < conditions.items + conditions.count; condition++) {
        if (condition->type == CONDITION_HIT && !condition->is_negated) // a reader assumes it
            continue;
        DisplayName name = operand_get_condition_name(condition);
        const char *test = FORMAT_MESSAGE(
            formatter, LABEL_IF_FLAG + (MessageId)condition->type, .what = name,
            .n = condition->amount, .text = describe_quantity(formatter, name, condition->amount));
        if (condition->is_about_source)
            test = FORMAT_MESSAGE(formatter, LABEL_IF_SELF, .text = test);
        text = formatter_join_texts(formatter, text, " ",
                                    FORMAT_MESSAGE(formatter,
                                                   condition->is_negated ? LABEL_UNLESS : LABEL_IF,
                                                   .text = test));
    }
    return text;
}

static MessageId get_effect_label(const Effect *effect, bool is_on_user) {
    bool is_fixed = effect->amount.low == effect->amount.high;
    switch (effect->type) {
    case EFFECT_DAMAGE:
        if (effect->operand.damage_type)
            return is_fixed ? LABEL_EFFECT_FIXED_TYPED_DAMAGE : LABEL_EFFECT_TYPED_DAMAGE;
        return is_fixed ? LABEL_EFFECT_FIXED_DAMAGE : LABEL_DAMAGE;
    case EFFECT_CURE:
        return effect->operand.status ? LABEL_CURES : LABEL_EFFECT_CURE_ALL;
    case EFFECT_BLINK:
        return is_on_user ? LABEL_FEAT_BLINK : LABEL_EFFECT_TELEPORT;
    case EFFECT_TILE:
        return effect->replaced_tile ? LABEL_EFFECT_TILE_FROM : LABEL_EFFECT_TILE;
    default:
        return effect_labels[effect->type];
    }
}

static bool improves_item(EffectType type) {
    return type == EFFECT_RECHARGE || type == EFFECT_REFUEL || type == EFFECT_ENCHANT;
}

// Whether the label has the low end of the amount, and not the high end.
static bool shows_only_low_amount(EffectType type) {
    return type != EFFECT_DAMAGE && type != EFFECT_BLINK && type != EFFECT_TELEPORT &&
           type != EFFECT_FIELD && type != EFFECT_LIGHT;
}

static const char *describe_action(MessageFormatter *formatter, const Effect *effect,
                                   bool is_on_user) {
    IntRange amount = effect->amount;
    DisplayName name = operand_get_effect_name(effect);
    Message message = {
        get_effect_label(effect, is_on_user), .what = name, .n = amount.low, .m = amount.high,
        .text = effect->replaced_tile
                    ? formatter_format_name(formatter, effect->replaced_tile->appearance.name)
                    : describe_quantity(formatter, name, amount.low)};
    bool is_uncertain = effect->chance_percent && effect->chance_percent < 100;
    if (is_uncertain && effect->type == EFFECT_APPLY) {
        message.id = LABEL_MAY_CAUSE;
        message.m = effect->chance_percent;
    }
    const char *text = formatter_format_message(formatter, &message);
    if (amount.low != amount.high && shows_only_low_amount(effect->type))
        text = FORMAT_MESSAGE(formatter, LABEL_EFFECT_UP_TO, .text = text, .n = amount.high);
    if (improves_item(effect->type) && effect->operand.item)
        text = FORMAT_MESSAGE(formatter, LABEL_EFFECT_ONLY_FOR, .text = text, .what = name);
    return is_uncertain && effect->type != EFFECT_APPLY
               ? FORMAT_MESSAGE(formatter, LABEL_EFFECT_CHANCE, .text = text,
                                .n = effect->chance_percent)
               : text;
}

// A reader assumes that an effect helps its source or harms a foe, so only the others name a
// subject. Returns MESSAGE_ID_NONE for those that do not.
static MessageId get_subject_label(const Effect *effect, TargetRole role) {
    if (effect_acts_on_cells(effect))
        return effect->radius ? LABEL_EFFECT_WITHIN : MESSAGE_ID_NONE;
    if (effect->subject >= EFFECT_ON_FOES)
        return LABEL_ON_TARGET + (MessageId)effect->subject;
    if (!effect_acts_on_creature(effect) || role == TARGET_IS_OBVIOUS)
        return MESSAGE_ID_NONE;
    EffectType type = effect->type;
    if (role == TARGET_IS_USER)
        return type == EFFECT_DAMAGE ? LABEL_ON_SELF : MESSAGE_ID_NONE;
    bool is_on_source = effect->subject == EFFECT_ON_SELF || role == TARGET_IS_MONSTER;
    if (role != TARGET_IS_FOE)
        return is_on_source ? LABEL_ON_ITSELF : MESSAGE_ID_NONE;
    bool is_helpful = type == EFFECT_HEAL || type == EFFECT_MANA || type == EFFECT_CURE ||
                      type == EFFECT_BLINK || type == EFFECT_RECALL || type == EFFECT_MAP ||
                      improves_item(type);
    return is_helpful == is_on_source ? MESSAGE_ID_NONE
                                      : LABEL_ON_TARGET + (MessageId)effect->subject;
}

static const char *describe_effect(MessageFormatter *formatter, const Effect *effect,
                                   TargetRole role) {
    if (!effect_labels[effect->type] || (effect->type == EFFECT_DAMAGE && !effect->amount.high))
        return "";
    formatter_open_list(formatter); // each condition takes several results
    bool is_on_user = effect->subject == EFFECT_ON_SELF
                          ? role <= TARGET_IS_USER
                          : role == TARGET_IS_USER && !effect->subject;
    const char *text = describe_action(formatter, effect, is_on_user);
    MessageId subject_label = get_subject_label(effect, role);
    if (subject_label)
        text = FORMAT_MESSAGE(formatter, subject_label, .text = text, .n = effect->radius);
    if (effect->marker)
        text = FORMAT_MESSAGE(formatter, LABEL_EFFECT_ELSEWHERE, .text = text);
    return add_conditions(formatter, text, effect->conditions);
}

static void list_effects(MessageFormatter *formatter, EffectList effects, int first_index,
                         TargetRole role) {
    for (int i = first_index; i < effects.count; i++)
        formatter_add_to_list(formatter, describe_effect(formatter, &effects.items[i], role));
}

static void list_ability(MessageFormatter *formatter, const Ability *ability) {
    TargetRole role = ability->targeting == TARGETING_SELF ? TARGET_IS_USER : TARGET_IS_FOE;
    bool begins_with_damage =
        ability->effects.count && ability->effects.items->type == EFFECT_DAMAGE;
    list_effects(formatter, (EffectList){ability->effects.items, begins_with_damage}, 0, role);
    if (ability->weapon_percent)
        ADD_TO_LIST(formatter, LABEL_WEAPON_DAMAGE, .n = ability->weapon_percent);
    if (ability->targeting >= TARGETING_BOLT && ability->targeting <= TARGETING_BLAST)
        ADD_TO_LIST(formatter, ability->targeting == TARGETING_BEAM ? LABEL_BEAM : LABEL_RANGE,
                    .n = ability->range);
    if (ability->targeting == TARGETING_BLAST || ability->targeting == TARGETING_AROUND)
        ADD_TO_LIST(formatter, LABEL_RADIUS, .n = ability->radius);
    list_effects(formatter, ability->effects, begins_with_damage, role);
}

const char *describe_stat(MessageFormatter *formatter, Stat stat) {
    return formatter_format_name(formatter, LABEL_STAT_HEALTH + (MessageId)stat);
}

static void list_bonuses(MessageFormatter *formatter, const int stat_bonuses[STAT_COUNT]) {
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        bool has_plus_sign = stat_bonuses[stat] > 0 && stat < STAT_LIGHT;
        if (stat_bonuses[stat])
            formatter_add_to_list(
                formatter,
                formatter_join_texts(formatter, describe_stat(formatter, stat),
                                     has_plus_sign ? " +" : " ",
                                     formatter_format_number(formatter, stat_bonuses[stat])));
    }
}

static void list_resistances(MessageFormatter *formatter, ResistanceList resistances) {
    for (int i = 0; i < resistances.count; i++) {
        Resistance resistance = resistances.items[i];
        MessageId name = resistance.status ? resistance.status->name : LABEL_ALL_DAMAGE;
        ADD_TO_LIST(formatter, resistance.percent < 0 ? LABEL_WEAKNESS : LABEL_RESISTANCE,
                    .what.id = resistance.damage_type ? resistance.damage_type->name : name,
                    .n = abs(resistance.percent));
    }
}

const char *describe_effects(MessageFormatter *formatter, const Ability *ability,
                             const int stat_bonuses[STAT_COUNT], ResistanceList resistances) {
    list_ability(formatter, ability);
    list_bonuses(formatter, stat_bonuses);
    list_resistances(formatter, resistances);
    return formatter_finish_list(formatter);
}

static void list_equipment_effects(MessageFormatter *formatter,
                                   const EffectList effects[EQUIPMENT_EVENT_COUNT]) {
    static const MessageId labels[] = {LABEL_ON_HIT, LABEL_ON_HURT, LABEL_EACH_TURN};
    for (EquipmentEvent event = 0; event < EQUIPMENT_EVENT_COUNT; event++) {
        TargetRole role = event == EQUIPMENT_EACH_TURN ? TARGET_IS_USER : TARGET_IS_FOE;
        for (int i = 0; i < effects[event].count; i++) {
            const char *text = describe_effect(formatter, &effects[event].items[i], role);
            if (*text)
                ADD_TO_LIST(formatter, labels[event], .text = text);
        }
    }
}

const char *describe_item_effects(MessageFormatter *formatter, const ItemDefinition *item) {
    list_ability(formatter, &item->ability);
    list_bonuses(formatter, item->stat_bonuses);
    list_resistances(formatter, item->resistances);
    list_equipment_effects(formatter, item->equipment_effects);
    if (item->affix) {
        list_resistances(formatter, item->affix->resistances);
        list_equipment_effects(formatter, item->affix->equipment_effects);
    }
    if (item->charges.high)
        ADD_TO_LIST(formatter, LABEL_MAX_CHARGES, .n = item->charges.high);
    if (item->max_fuel)
        ADD_TO_LIST(formatter, LABEL_MAX_FUEL, .n = item->max_fuel);
    return formatter_finish_list(formatter);
}

const char *describe_effect_list(MessageFormatter *formatter, EffectList effects) {
    list_effects(formatter, effects, 0, TARGET_IS_OBVIOUS);
    return formatter_finish_list(formatter);
}

static void list_timed_effects(MessageFormatter *formatter, EffectList effects, MessageId label) {
    for (int i = 0; i < effects.count; i++) {
        const char *text = describe_effect(formatter, &effects.items[i], TARGET_IS_OBVIOUS);
        if (*text)
            ADD_TO_LIST(formatter, label, .text = text);
    }
}

const char *describe_status_definition(MessageFormatter *formatter,
                                       const StatusDefinition *status) {
    for (int i = 0; i < STATUS_FLAG_COUNT; i++)
        if (status->flags >> i & 1)
            ADD_TO_LIST(formatter, LABEL_FLAG_STUNNED + i);
    list_timed_effects(formatter, status->turn_effects, LABEL_EACH_TURN);
    list_timed_effects(formatter, status->end_effects, LABEL_AT_END);
    if (status->melee_bonus_percent)
        ADD_TO_LIST(formatter, LABEL_MELEE_DEALT, .n = 100 + status->melee_bonus_percent);
    if (status->damage_taken_percent != 100)
        ADD_TO_LIST(formatter, LABEL_DAMAGE_TAKEN, .n = status->damage_taken_percent);
    list_bonuses(formatter, status->stat_bonuses);
    list_resistances(formatter, status->resistances);
    return formatter_finish_list(formatter);
}

const char *describe_monster_abilities(MessageFormatter *formatter,
                                       const MonsterDefinition *monster) {
    list_resistances(formatter, monster->resistances);
    for (const MonsterAbility *choice = monster->first_ability; choice; choice = choice->next)
        if (choice != &monster->melee && choice != &monster->shot)
            list_effects(formatter, choice->ability.effects, 0,
                         choice->ability.targeting == TARGETING_SELF ? TARGET_IS_MONSTER
                                                                     : TARGET_IS_READER);
    list_timed_effects(formatter, monster->death_effects, LABEL_ON_DEATH);
    return formatter_finish_list(formatter);
}
