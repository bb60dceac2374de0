// Reports each key whose value the rules never use, given the rest of its record. These are
// problems and not faults, since the world plays as if the key were absent. Validate every record
// first.
#pragma once

#include "content/load_context.h"

void unused_keys_check_tile(LoadContext *context, const ParsedRecord *record);
void unused_keys_check_item(LoadContext *context, const ParsedRecord *record);
void unused_keys_check_monster(LoadContext *context, const ParsedRecord *record);
void unused_keys_check_skill(LoadContext *context, const ParsedRecord *record);
void unused_keys_check_stage(LoadContext *context, const ParsedRecord *record);
void unused_keys_check_ability(LoadContext *context, const ParsedRecord *record);
void unused_keys_check_field(LoadContext *context, const ParsedRecord *record);
void unused_keys_check_flag(LoadContext *context, const ParsedRecord *record);
void unused_keys_check_trigger(LoadContext *context, const ParsedRecord *record);
