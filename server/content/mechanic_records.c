#include "content/mechanic_records.h"

#include "content/definition_validator.h"
#include "content/mechanic_validator.h"
#include "content/schema.h"
#include "content/unused_key_check.h"

// The words and keys in this file are the world file format, and must not change. Each list of
// words is in the order of its enum.

static const char *const status_flag_words[] = {"stunned",   "slowed",   "rooted",   "blind",
                                                "invisible", "confused", "silenced", "no_recovery",
                                                "bleeding",  nullptr};
static const char *const scope_words[] = {"hero", "level", nullptr};
static const char *const event_words[] = {"run", "enter", "bump", "arrive", "kill", nullptr};

#define SCOPE(member)                                                                              \
    FIELD_ENUM, MEMBER(member), .range = {FLAG_SCOPE_HERO, FLAG_SCOPE_LEVEL},                      \
        .value_words = scope_words

// clang-format off
#define TARGET_TYPE DamageType
static const FieldSchema damage_fields[] = {
    {"name", FIELD_TEXT, MEMBER(name), .is_required = true},
    {},
};
#undef TARGET_TYPE

#define TARGET_TYPE ScriptedMessage
static const FieldSchema message_fields[] = {
    {"text", FIELD_TEXT, MEMBER(text), .is_required = true},
    {},
};
#undef TARGET_TYPE

#define TARGET_TYPE StatusDefinition
static const FieldSchema status_fields[] = {
    {"name",         FIELD_TEXT, MEMBER(name), .is_required = true},
    {"begins",       FIELD_TEXT, MEMBER(start_message)},
    {"ends",         FIELD_TEXT, MEMBER(end_message)},
    {"inflicted",    FIELD_TEXT, MEMBER(inflicted_message)},
    {"harmful",      FIELD_BOOLEAN, MEMBER(is_harmful)},
    {"flags",        FIELD_BIT_SET, MEMBER(flags), .value_words = status_flag_words},
    {"resists",      RESISTANCES(resistances)},
    {"melee_bonus",  FIELD_INTEGER, MEMBER(melee_bonus_percent), .range = {-100, 1000},
                     .is_percent = true},
    {"damage_taken", FIELD_INTEGER, MEMBER(damage_taken_percent), .range = {0, 1000},
                     .default_value = 100, .is_percent = true},
    {"each_turn",    EFFECTS(turn_effects)},
    {"on_end",       EFFECTS(end_effects)},
    {"spares",       FIELD_BIT_SET, MEMBER(immune_traits), .value_words = schema_trait_words},
    {"boss_gets",    FIELD_SIBLING, MEMBER(boss_substitute)},
    {"bonus.",       FIELD_GROUP, MEMBER(stat_bonuses), .fields = schema_stats},
    {},
};
#undef TARGET_TYPE

#define TARGET_TYPE FieldDefinition
static const FieldSchema field_fields[] = {
    {"",              FIELD_GROUP, MEMBER(appearance), .fields = schema_appearance},
    {"about",         FIELD_TEXT, MEMBER(description)},
    {"turns",         FIELD_RANGE, MEMBER(turns), .range = {1, 10'000}, .is_required = true},
    {"spread",        FIELD_INTEGER, MEMBER(spread_steps), RADIUS_RANGE},
    {"spread_chance", FIELD_INTEGER, MEMBER(spread_percent), .range = {1, 100},
                      .default_value = 100, .is_percent = true},
    {"opaque",        FIELD_BOOLEAN, MEMBER(is_opaque)},
    {"glows",         FIELD_BOOLEAN, MEMBER(is_glowing)},
    {"burns",         FIELD_BOOLEAN, MEMBER(is_burning)},
    {"flammable",     FIELD_BOOLEAN, MEMBER(is_flammable)},
    {"each_turn",     EFFECTS(turn_effects)},
    {"hazard",        FIELD_BOOLEAN, MEMBER(is_hazard)},
    {"leaves",        FIELD_SIBLING, MEMBER(successor)},
    {},
};
#undef TARGET_TYPE

#define TARGET_TYPE FlagDefinition
static const FieldSchema flag_fields[] = {
    {"scope",    SCOPE(scope), .is_required = true},
    {"persists", FIELD_BOOLEAN, MEMBER(is_persistent)},
    {"timer",    FIELD_BOOLEAN, MEMBER(is_timer)},
    {},
};
#undef TARGET_TYPE

#define TARGET_TYPE Trigger
static const FieldSchema trigger_fields[] = {
    {"on",      FIELD_ENUM, MEMBER(event), .value_words = event_words},
    {"marker",  FIELD_ID, MEMBER(marker)},
    {"monster", FIELD_REFERENCE, MEMBER(monster), .referenced_type = "monster"},
    {"if",      CONDITIONS(conditions)},
    {"do",      EFFECTS(effects), .is_required = true},
    {"else",    EFFECTS(else_effects)},
    {"once",    SCOPE(once_flag.scope)},
    {},
};
#undef TARGET_TYPE

#define TARGET_TYPE MonsterAbility
static const FieldSchema ability_fields[] = {
    {"",           FIELD_GROUP, MEMBER(ability), .fields = schema_ability},
    {"if",         CONDITIONS(conditions)},
    {"use_chance", FIELD_INTEGER, MEMBER(use_percent), .range = {1, 100}, .is_percent = true},
    {"cooldown",   FIELD_INTEGER, MEMBER(cooldown_turns), .range = {0, 1000}},
    {"windup",     FIELD_INTEGER, MEMBER(windup_turns), .range = {0, 10}},
    {"warning",    FIELD_TEXT, MEMBER(warning)},
    {"announce",   FIELD_TEXT, MEMBER(announcement)},
    {},
};
#undef TARGET_TYPE

#define TARGET_TYPE MonsterPhase
static const FieldSchema phase_fields[] = {
    {"if",       CONDITIONS(conditions), .is_required = true},
    {"do",       EFFECTS(effects)},
    {"announce", FIELD_TEXT, MEMBER(announcement)},
    {"speed",    FIELD_INTEGER, MEMBER(speed), .range = {10, 400}},
    {"traits",   FIELD_BIT_SET, MEMBER(traits), .value_words = schema_trait_words},
    {"resists",  RESISTANCES(resistances)},
    {"bonus.",   FIELD_GROUP, MEMBER(stat_bonuses), .fields = schema_stats},
    {},
};
#undef TARGET_TYPE
// clang-format on

#define NEW_DEFINITION(pending, type)                                                              \
    ((type *)load_context_retain_block((pending).context, NEW(type)))

// As ADD_DEFINITION(), for an array that is freed with the world's retained blocks.
#define ADD_RETAINED_DEFINITION(vec, pending, ...)                                                 \
    ((void)ADD_DEFINITION(vec, pending, __VA_ARGS__),                                              \
     (vec).count == 1 ? load_context_retain_block((pending).context, (vec).items)                  \
                      : &(vec).items[(vec).count - 1])

static void *add_damage_type(PendingDefinition pending) {
    return NEW_DEFINITION(pending, DamageType);
}

static void *add_message(PendingDefinition pending) {
    return NEW_DEFINITION(pending, ScriptedMessage);
}

static void *add_status(PendingDefinition pending) {
    return ADD_RETAINED_DEFINITION(pending.context->world->definitions.statuses, pending,
                                   (StatusDefinition){.id = pending.record->id});
}

static void *add_field(PendingDefinition pending) {
    return ADD_RETAINED_DEFINITION(pending.context->world->definitions.fields, pending,
                                   (FieldDefinition){.id = pending.record->id});
}

static void *add_flag(PendingDefinition pending) {
    FlagDefinition *flag = NEW_DEFINITION(pending, FlagDefinition);
    flag->id = pending.record->id;
    return flag;
}

static void *add_trigger(PendingDefinition pending) {
    // The heading has a dot, so it cannot collide with the id of a [flag.ID].
    const char *flag_id =
        load_context_retain_block(pending.context, alloc_string(pending.record->heading));
    return ADD_RETAINED_DEFINITION(pending.context->world->triggers, pending,
                                   (Trigger){.once_flag.id = flag_id});
}

static void *add_ability(PendingDefinition pending) {
    MonsterAbility *ability = NEW_DEFINITION(pending, MonsterAbility);
    ability->id = pending.record->id;
    mechanic_append_ability(pending.parent, ability);
    return ability;
}

static void *add_phase(PendingDefinition pending) {
    MonsterPhase *phase = NEW_DEFINITION(pending, MonsterPhase);
    phase->id = pending.record->id;
    const MonsterPhase **link = &((MonsterDefinition *)pending.parent)->first_phase;
    while (*link)
        link = &((MonsterPhase *)*link)->next;
    *link = phase;
    return phase;
}

const RecordType mechanic_record_types[] = {
    {"damage", "[damage.ID]", nullptr, damage_fields, add_damage_type, nullptr, nullptr},
    {"message", "[message.ID]", nullptr, message_fields, add_message, nullptr, nullptr},
    {"status", "[status.ID]", nullptr, status_fields, add_status, nullptr, nullptr},
    {"field", "[field.ID]", nullptr, field_fields, add_field, mechanic_check_field,
     unused_keys_check_field},
    {"flag", "[flag.ID]", nullptr, flag_fields, add_flag, nullptr, unused_keys_check_flag},
    {"trigger", "[trigger.ID]", nullptr, trigger_fields, add_trigger, mechanic_check_trigger,
     unused_keys_check_trigger},
    {"ability", "[ability.MONSTER.ID]", "monster", ability_fields, add_ability,
     mechanic_check_ability, unused_keys_check_ability},
    {"phase", "[phase.MONSTER.ID]", "monster", phase_fields, add_phase, nullptr, nullptr},
    {},
};
