// Validates abilities, fields and triggers, and expands an ability's short form into effects.
#pragma once

#include "content/load_context.h"

// `default_targeting` applies if the ability has an effect and the record has no `reach`. The keys
// of `ability` start with `prefix`.
void mechanic_finish_ability(LoadContext *context, const ParsedRecord *record, const char *prefix,
                             Ability *ability, TargetingMode default_targeting);
// Makes `ability` the monster's last choice.
void mechanic_append_ability(MonsterDefinition *monster, const MonsterAbility *ability);

void mechanic_check_ability(LoadContext *context, const ParsedRecord *record);
void mechanic_check_field(LoadContext *context, const ParsedRecord *record);
void mechanic_check_trigger(LoadContext *context, const ParsedRecord *record);
