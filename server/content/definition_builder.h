// Builds the world's tile, item, monster, class, NPC and quest definitions from the parsed records.
#pragma once

#include "content/record_parser.h"

// Pass this to record_parser_read_file() for the files that define the world.
ValueTypeLookup definition_builder_get_value_type;

void definition_builder_build_all(LoadContext *context);
// Adds the records of `file` that the world does not define itself.
void definition_builder_add_standard_records(LoadContext *context, const TextFile *file);
// Enumerates the record types. Returns null past the last one.
const struct RecordType *definition_builder_get_type(int index);
