// Converts the grid rows of a level or a vault into the tiles and spawns of a LevelTemplate.
#pragma once

#include "content/level_draft.h"

// Whether the rows are comments that could also be walls, such as "# -----" and "#cellar".
bool level_builder_is_comment_block(const LevelDraft *draft);
// Fills the size, tiles, spawns and start position of `draft->template`, and reports each fault.
// Returns false if the rows are not a grid at all. The caller frees the template in either case.
[[nodiscard]] bool level_builder_build_grid(LoadContext *context, LevelDraft *draft);
