// The record type [affix.ID], the checks of an item's state, and references such as "sword+2".
#pragma once

#include "content/record_type.h"

// Ends with a row whose name is null.
extern const RecordType item_record_types[];

// Applies the defaults of an [item.ID] record's keys for state, and checks them.
void item_records_check_state(LoadContext *context, const ParsedRecord *record);

// Returns the variant that `id` names, or null after a fault. Until item_records_finish() has run,
// only its `id`, `base` and `state` are valid.
ItemDefinition *item_records_parse_reference(LoadContext *context, SourceFileLocation location,
                                             const char *id);
// Call once every record has been validated.
void item_records_finish(LoadContext *context);
