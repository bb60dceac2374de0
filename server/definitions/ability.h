// The effect of an attack, a consumable item or a skill. World files call it a power.
#pragma once

#include "definitions/effect.h"
#include "definitions/int_range.h"
#include "definitions/stats.h"

// The order matches the words of the key `reach` in content/schema.c.
typedef enum {
    TARGETING_NONE, // there is no ability
    TARGETING_SELF,
    TARGETING_TOUCH,  // one adjacent creature
    TARGETING_BOLT,   // the first enemy on a clear line, within `range`
    TARGETING_BEAM,   // every enemy on a clear line, within `range`
    TARGETING_BLAST,  // travels as a bolt, then hits all in line of sight within `radius`, the user
                      // too
    TARGETING_AROUND, // every enemy in line of sight within `radius` of the user
} TargetingMode;

// The keys that abbreviate common effects. The loader expands them into `effects`, and nothing else
// reads them.
typedef struct {
    IntRange damage;
    int health_restored, mana_restored;
    const struct StatusDefinition *status;
    int status_turns, status_chance_percent;
    EffectList cures;
    int feat; // 0 for none, or else an index into the words of that key
} AbilityShortForm;

typedef struct {
    TargetingMode targeting;
    int range, radius;
    int weapon_percent; // of the weapon's damage is added: the melee weapon's for TOUCH and AROUND
    EffectList effects;
    AbilityShortForm short_form;
} Ability;

// Whether using `ability` requires a target cell.
static inline bool ability_is_aimed(const Ability *ability) {
    return ability->targeting >= TARGETING_TOUCH && ability->targeting <= TARGETING_BLAST;
}

// Returns the largest amount of the first effect of `type`, or 0 if there is none.
static inline int ability_get_amount(const Ability *ability, EffectType type) {
    const Effect *effect = effect_find(ability->effects, type);
    return effect ? effect->amount.high : 0;
}
