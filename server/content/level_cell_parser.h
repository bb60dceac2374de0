// Converts one symbol of a grid into a tile, a spawn and linked stairs.
#pragma once

#include "content/level_draft.h"

// Whether `symbol` is a letter that has no legend and is not the glyph of any monster.
bool level_cell_is_unknown_letter(const World *world, const LevelDraft *draft, Symbol symbol);
// Adds the cell to `draft->template`. Returns the end of a fault message about `symbol`, or null if
// it is valid.
const char *level_cell_parse(LoadContext *context, LevelDraft *draft, Point cell, Symbol symbol);
