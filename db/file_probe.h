// Inspects a database's files without SQLite and without changing them. Never call these in a
// process that has the database open: closing a descriptor of the file drops SQLite's locks.
#pragma once

#include "base/buffer.h"

// Whether db_open() has the permissions to create or write `path` and its side files. On failure,
// appends the reason to `error`.
[[nodiscard]] bool db_probe_is_writable(const char *path, Buffer *error);
// Whether a server has the file at `path` open under that name.
[[nodiscard]] bool db_probe_is_in_use(const char *path);
