// Checks the constraints that span several fields or records, and adds a fault for each violation.
// Also fills in derived defaults, such as a weapon's targeting mode.
#pragma once

#include "content/load_context.h"

void validator_check_world(LoadContext *context, const ParsedRecord *record);
void validator_check_tile(LoadContext *context, const ParsedRecord *record);
void validator_check_item(LoadContext *context, const ParsedRecord *record);
void validator_check_monster(LoadContext *context, const ParsedRecord *record);
void validator_check_class(LoadContext *context, const ParsedRecord *record);
void validator_check_skill(LoadContext *context, const ParsedRecord *record);
void validator_check_npc(LoadContext *context, const ParsedRecord *record);
void validator_check_quest(LoadContext *context, const ParsedRecord *record);
void validator_check_stage(LoadContext *context, const ParsedRecord *record);

// Checks for the floor tile, the wall tile and a class, which every world requires.
void validator_check_required_records(LoadContext *context);
// Checks that each marker named by a quest stage is in a level, and gives the stage that level's
// spelling of it.
void validator_check_markers(LoadContext *context);

// Each adds a fault to `record` unless its requirement is met.
void validator_require_condition(LoadContext *context, const ParsedRecord *record,
                                 bool is_satisfied, const char *key, const char *message);
void validator_require_key(LoadContext *context, const ParsedRecord *record, const char *prefix,
                           const char *key, const char *reason);
void validator_check_glyph(LoadContext *context, const ParsedRecord *record, char glyph);
