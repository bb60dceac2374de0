// The record types that define mechanics: statuses, fields, triggers and their flags, and monsters'
// abilities and phases.
#pragma once

#include "content/record_type.h"

// Ends with a row whose name is null.
extern const RecordType mechanic_record_types[];
