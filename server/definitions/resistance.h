// Protection from, or weakness to, a type of damage or a status.
#pragma once

#include "definitions/condition.h"

// With neither pointer set, it applies to all damage. One id may name both.
typedef struct {
    const struct DamageType *damage_type;
    const struct StatusDefinition *status;
    int percent; // of the damage or duration that is removed; negative for a weakness
} Resistance;

typedef struct {
    const Resistance *items;
    int count;
} ResistanceList;
