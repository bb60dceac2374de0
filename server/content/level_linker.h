// Builds the level graph: the world's branches, and the pairs of stairs that link levels.
#pragma once

#include "content/load_context.h"

// Adds the branch `id` if it is new, and sets `*number`. Returns false after a fault.
[[nodiscard]] bool level_linker_register_branch(LoadContext *context, SourceFileLocation location,
                                                const char *id, int *number);
// The result is freed by load_context_free().
const char *level_linker_format_id(LoadContext *context, LevelKey key);
// Resolves the destination of all linked stairs, and pairs them. Levels and regions must be
// complete, and free of faults.
void level_linker_link_stairs(LoadContext *context);
