// The record types that describe how levels are generated and connected.
#pragma once

#include "content/record_type.h"

// Ends with a row whose name is null. A parent type comes before its child types.
extern const RecordType dungeon_record_types[];
