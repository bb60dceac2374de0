// Parses level files into the world's level templates and vaults. Definitions must be built first.
#pragma once

#include "content/source_reader.h"

// Parses the level files among `sources`, and sorts the world's levels by key.
void level_parser_read_files(LoadContext *context, const SourceFileList *sources);
