// Finds the control socket when --socket is not given.
#pragma once

#include "base/buffer.h"

#define PACKAGE_DIRECTORY "/var/lib/gloam"

// Appends to `path` the socket of the working directory's server or, if no server has run there,
// that of the server in PACKAGE_DIRECTORY. On failure, `error` has the cause.
[[nodiscard]] bool socket_lookup_find(Buffer *path, Buffer *error);
