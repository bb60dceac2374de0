// Exports the built-in world as editable files.
#pragma once

#include "base/buffer.h"

// Writes the files into `output_directory`, which must be empty or not exist, so that no file is
// overwritten. On failure, appends a "path: message" line to `error`.
[[nodiscard]] bool export_builtin_world(const char *output_directory, Buffer *error);
