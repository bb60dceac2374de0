// One step of what an ability, a status, a tile or a trigger does. game/rules/effect_executor.h
// runs lists of them.
#pragma once

#include "definitions/condition.h"
#include "definitions/int_range.h"
#include "definitions/message_catalog.h"

// content/script_syntax.c documents each.
typedef enum {
    // These act on a creature.
    EFFECT_DAMAGE,
    EFFECT_HEAL,
    EFFECT_MANA,
    EFFECT_APPLY,
    EFFECT_CURE,
    EFFECT_PUSH,
    EFFECT_PULL,
    EFFECT_BLINK,
    EFFECT_TELEPORT,
    EFFECT_RECALL,
    EFFECT_MAP,
    EFFECT_TAUNT,
    EFFECT_STEAL,
    EFFECT_GIVE,
    EFFECT_TAKE,
    EFFECT_RECHARGE,
    EFFECT_REFUEL,
    EFFECT_ENCHANT,
    EFFECT_EXPERIENCE,
    EFFECT_QUEST,
    EFFECT_MESSAGE,
    // These need no creature, but use the target if there is one.
    EFFECT_SET,
    EFFECT_ADD,
    EFFECT_CLEAR,
    EFFECT_RUN,
    // These act on a cell, or on the area around it.
    EFFECT_SUMMON,
    EFFECT_DROP,
    EFFECT_TILE,
    EFFECT_FIELD,
    EFFECT_LIGHT,
    EFFECT_DARKEN,
    EFFECT_NOISE,
    EFFECT_REVEAL,
    EFFECT_TYPE_COUNT,
} EffectType;

// The order matches the words after `on` in content/script_syntax.c. The last three are relative to
// the source, and a source that is no creature is on the monsters' side.
typedef enum {
    EFFECT_ON_TARGET,
    EFFECT_ON_SELF,
    EFFECT_ON_FOES,
    EFFECT_ON_ALLIES,
    EFFECT_ON_ALL,
} EffectSubject;

typedef struct {
    EffectType type;
    IntRange amount;
    Operand operand;
    EffectSubject subject;
    int radius;
    const char *marker;     // moves the effect to the cells with this marker; may be null
    bool is_nearest_marker; // only to the nearest of them
    const struct TileDefinition *replaced_tile; // EFFECT_TILE changes no other; may be null
    // EFFECT_TELEPORT to another level has one of these.
    const char *level_id;
    int depth_delta;    // 1 for the level below, -1 for the one above
    int chance_percent; // 0 if the effect needs no roll
    ConditionList conditions;
} Effect;

typedef struct {
    const Effect *items;
    int count;
} EffectList;

// From a [damage.ID] record.
typedef struct DamageType {
    MessageId name;
} DamageType;

// From a [message.ID] record. Its {who} is the source of the effect that shows it.
typedef struct ScriptedMessage {
    MessageId text;
} ScriptedMessage;

static inline bool effect_acts_on_creature(const Effect *effect) {
    return effect->type < EFFECT_SET;
}

static inline bool effect_acts_on_cells(const Effect *effect) {
    return effect->type >= EFFECT_SUMMON;
}

static inline bool effect_changes_level(const Effect *effect) {
    return effect->level_id || effect->depth_delta;
}

// Returns the first effect of `type`, or null.
static inline const Effect *effect_find(EffectList effects, EffectType type) {
    for (int i = 0; i < effects.count; i++)
        if (effects.items[i].type == type)
            return &effects.items[i];
    return nullptr;
}
