#include "world_tools/subject_check.h"

#include "content/record_index.h"
#include "content/script_syntax.h"

// A bit set of the kinds of creature that can have a role.
typedef enum { NOBODY, HERO, MONSTER, ANYONE = HERO | MONSTER } CreatureKinds;

typedef struct {
    CreatureKinds source, target;
    bool is_power; // or a list that a power may run
} Roles;

static Roles get_power_roles(const Ability *ability, CreatureKinds user) {
    CreatureKinds target = ability->targeting == TARGETING_SELF ? user : ANYONE ^ user;
    return (Roles){user, ability->targeting == TARGETING_BLAST ? target | HERO : target, true};
}

static Roles get_monster_roles(const MonsterDefinition *monster, const char *key) {
    if (strcmp(key, "melee.effects") == 0)
        return get_power_roles(&monster->melee.ability, MONSTER);
    if (strcmp(key, "shot.effects") == 0)
        return get_power_roles(&monster->shot.ability, MONSTER);
    bool is_about_itself = strcmp(key, "each_turn") == 0 || strcmp(key, "on_noise") == 0;
    return (Roles){MONSTER, .target = is_about_itself ? MONSTER : HERO};
}

static Roles get_roles(const IndexedRecord *record, const char *key) {
    const void *definition = record->definition;
    bool is_power = strcmp(key, "effects") == 0;
    if (record_index_has_type(record, "monster"))
        return get_monster_roles(definition, key);
    if (record_index_has_type(record, "ability") && is_power)
        return get_power_roles(&((const MonsterAbility *)definition)->ability, MONSTER);
    if (record_index_has_type(record, "item") && is_power)
        return get_power_roles(&((const ItemDefinition *)definition)->ability, HERO);
    if (record_index_has_type(record, "skill") && is_power)
        return get_power_roles(&((const Skill *)definition)->ability, HERO);
    if (record_index_has_type(record, "item") || record_index_has_type(record, "affix"))
        return (Roles){HERO, strcmp(key, "each_turn") == 0 ? HERO : MONSTER, true};
    if (record_index_has_type(record, "phase") && strcmp(key, "do") == 0)
        return (Roles){MONSTER, .target = MONSTER};
    if (record_index_has_type(record, "tile"))
        return (Roles){NOBODY, .target = strcmp(key, "on_enter") == 0 ? ANYONE : HERO};
    if (record_index_has_type(record, "topic") || record_index_has_type(record, "stage") ||
        record_index_has_type(record, "quest"))
        return (Roles){NOBODY, .target = HERO};
    return (Roles){ANYONE, ANYONE, true};
}

static CreatureKinds get_subject(Roles roles, EffectSubject subject) {
    // A source that is no creature is on the monsters' side.
    CreatureKinds allies = roles.source ? roles.source : MONSTER;
    switch (subject) {
    case EFFECT_ON_TARGET:
        return roles.target;
    case EFFECT_ON_SELF:
        return roles.source ? roles.source : roles.target;
    case EFFECT_ON_ALLIES:
        return allies;
    case EFFECT_ON_FOES:
        return allies == ANYONE ? ANYONE : ANYONE ^ allies;
    case EFFECT_ON_ALL:
        break;
    }
    return ANYONE;
}

static bool needs_hero(const Effect *effect) {
    switch (effect->type) {
    case EFFECT_MANA:
    case EFFECT_RECALL:
    case EFFECT_MAP:
    case EFFECT_STEAL:
    case EFFECT_GIVE:
    case EFFECT_TAKE:
    case EFFECT_RECHARGE:
    case EFFECT_REFUEL:
    case EFFECT_ENCHANT:
    case EFFECT_EXPERIENCE:
    case EFFECT_QUEST:
    case EFFECT_MESSAGE:
        return true;
    case EFFECT_SET:
    case EFFECT_ADD:
    case EFFECT_CLEAR:
        return effect->operand.flag->scope == FLAG_SCOPE_HERO;
    default:
        return effect_changes_level(effect);
    }
}

// Returns null if `effect` can do something.
static const char *find_effect_problem(const Effect *effect, Roles roles) {
    CreatureKinds subject = get_subject(roles, effect->subject);
    if (needs_hero(effect) && subject == MONSTER)
        return "it needs a hero, and its subject is always a monster; try \"on foes within "
               "RADIUS\"";
    if (effect->type == EFFECT_TAUNT && !((roles.source & HERO) && (subject & MONSTER)))
        return "only a hero can taunt, and only a monster";
    if (effect->type == EFFECT_STEAL && !(roles.source & MONSTER))
        return "only a monster can steal; \"take\" removes an item";
    if (effect->type == EFFECT_TILE && effect->operand.tile->depth_delta)
        return "no effect creates stairs";
    if (effect->type == EFFECT_TILE && effect->replaced_tile && effect->replaced_tile->depth_delta)
        return "stairs never change";
    if (effect->type == EFFECT_TILE && effect->replaced_tile == effect->operand.tile)
        return "it replaces a tile with itself";
    return nullptr;
}

static bool is_about_hero(const Condition *condition) {
    ConditionType type = condition->type;
    return type == CONDITION_HAS || type == CONDITION_WEARS || type == CONDITION_HERO ||
           type == CONDITION_RANK || type == CONDITION_QUEST_ACTIVE ||
           type == CONDITION_QUEST_DONE || type == CONDITION_COMPANIONS ||
           (type == CONDITION_FLAG && condition->operand.flag->scope == FLAG_SCOPE_HERO);
}

// Returns null if `condition` can be true.
static const char *find_condition_problem(const Condition *condition, Roles roles) {
    CreatureKinds subject =
        get_subject(roles, condition->is_about_source ? EFFECT_ON_SELF : EFFECT_ON_TARGET);
    if (is_about_hero(condition) && subject == MONSTER)
        return "it is about a hero, and its subject is always a monster";
    if (condition->type == CONDITION_MONSTER && subject == HERO && !roles.source)
        return "its subject is always a hero";
    if (condition->type == CONDITION_HIT && !roles.is_power)
        return "only a power hits";
    if (condition->type == CONDITION_WEARS && !condition->operand.item->slot)
        return "the item has no slot";
    return nullptr;
}

static void check_conditions(const IndexedRecord *record, const IndexedValue *value,
                             ConditionList conditions, Roles roles, ProblemReport *report) {
    VEC_EACH (condition, conditions) {
        const char *problem = find_condition_problem(condition, roles);
        if (problem)
            problem_report_add(report, value->location, "[%s]: \"%s\" in %s is never true: %s",
                               record->heading, condition_syntax[condition->type].word, value->key,
                               problem);
    }
}

static void check_value(const IndexedRecord *record, const IndexedValue *value,
                        ProblemReport *report) {
    Roles roles = get_roles(record, value->key);
    check_conditions(record, value, value->conditions, roles, report);
    VEC_EACH (effect, value->effects) {
        const char *problem = find_effect_problem(effect, roles);
        if (problem)
            problem_report_add(report, value->location, "[%s]: \"%s\" in %s has no effect: %s",
                               record->heading, effect_syntax[effect->type].word, value->key,
                               problem);
        // An effect's conditions are about its subject. That of an effect on cells may be either.
        Roles condition_roles = roles;
        condition_roles.target = effect_acts_on_cells(effect) ? roles.source | roles.target
                                                              : get_subject(roles, effect->subject);
        check_conditions(record, value, effect->conditions, condition_roles, report);
    }
}

void subject_check_world(const World *world, ProblemReport *report) {
    RecordIndex records = record_index_get_all(world);
    VEC_EACH (record, records)
        VEC_EACH (value, record->values)
            check_value(record, value, report);
}
