// Fire, smoke, gas and the like, from the [field.ID] records. A cell holds at most one field.
#pragma once

#include "definitions/appearance.h"
#include "definitions/effect.h"

typedef struct FieldDefinition {
    const char *id;
    Appearance appearance;
    MessageId description;
    IntRange turns;
    int spread_steps;   // how far it drifts from where it was created
    int spread_percent; // the chance each turn of drifting to, or igniting, each adjacent cell
    bool is_opaque;
    bool is_glowing; // lights its cell and the adjacent ones
    bool is_burning; // ignites tiles with a `burnt_code`, and flammable fields
    bool is_flammable;
    bool is_hazard;                          // automatic movement and monsters avoid it
    EffectList turn_effects;                 // on the creature in the cell
    const struct FieldDefinition *successor; // replaces it when it ends; may be null
} FieldDefinition;
