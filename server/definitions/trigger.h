// Triggers and the flags that they keep state in, from the [trigger.ID] and [flag.ID] records.
#pragma once

#include "definitions/effect.h"

// The order matches the words of the keys `scope` and `once` in content/mechanic_records.c.
typedef enum { FLAG_SCOPE_NONE, FLAG_SCOPE_HERO, FLAG_SCOPE_LEVEL } FlagScope;

// A counter that starts at 0.
typedef struct FlagDefinition {
    const char *id;
    FlagScope scope;
    bool is_persistent; // a level flag that survives the level's reset
    bool is_timer;      // it loses 1 each minute of real time, whether or not anyone plays
} FlagDefinition;

// The order matches the words of the key `on` in content/mechanic_records.c.
typedef enum {
    TRIGGER_ON_RUN,    // only EFFECT_RUN fires it
    TRIGGER_ON_ENTER,  // a hero steps on `marker`
    TRIGGER_ON_BUMP,   // a hero walks into `marker`, whose tile is not walkable
    TRIGGER_ON_ARRIVE, // a hero arrives on a level that has `marker`, or on any if that is null
    TRIGGER_ON_KILL,   // a hero is credited with killing `monster`
} TriggerEvent;

typedef struct Trigger {
    TriggerEvent event;
    const char *marker;
    const struct MonsterDefinition *monster;
    ConditionList conditions;
    EffectList effects, else_effects;
    FlagDefinition once_flag; // set when `effects` run, unless its scope is FLAG_SCOPE_NONE
} Trigger;
