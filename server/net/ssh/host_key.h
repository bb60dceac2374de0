// Loads or creates the server's SSH host key.
#pragma once

#include <libssh/libssh.h>

#include "base/buffer.h"

// If `path` does not exist, creates it with mode 0600; if `is_dry_run`, generates the key in memory
// instead. The caller frees the key. On failure, returns null and appends a message to `error`.
[[nodiscard]] ssh_key host_key_load(const char *path, bool is_dry_run, Buffer *error);
