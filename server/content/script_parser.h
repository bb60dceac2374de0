// Parses effect lists, condition lists and resistance lists. The world owns the results.
#pragma once

#include "content/field_parser.h"
#include "definitions/effect.h"

static constexpr int SCRIPT_MAX_LIST_LENGTH = 32;

// Each of these is a FieldSchema.parse.

// An EffectList, from "damage 2-4 fire, apply burning 3 50% if not status wet".
FieldParser script_parse_effects;
// An EffectList, from a list of statuses to remove.
FieldParser script_parse_cures;
// A ConditionList, from "flag lever and not has key". A comma also means "and".
FieldParser script_parse_conditions;
// A ResistanceList, from "50% fire, -100% cold, 100% poison, 25% all".
FieldParser script_parse_resistances;
