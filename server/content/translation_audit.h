// Checks that a loaded world's translations are complete.
#pragma once

#include "base/buffer.h"
#include "definitions/world.h"

// Appends a line to `report` for each translation that is missing, that has no English text, or
// whose placeholders differ from those of the English text. Returns the line count. None of these
// prevents a world from loading.
int translation_audit_list_gaps(const World *world, Buffer *report);
