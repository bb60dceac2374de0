#include "base/file_access.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"

bool file_access_can_create(const char *path) {
    // This also rules out a cycle of links.
    if (access(path, F_OK) != 0 && errno != ENOENT)
        return false;
    char target[PATH_MAX] = {};
    bool is_link = readlink(path, target, sizeof target - 1) > 0;
    const char *last_slash = strrchr(path, '/');
    Buffer next_path = {};
    if (last_slash && *target != '/')
        buffer_append(&next_path, path, (size_t)(last_slash + 1 - path));
    buffer_append_text(&next_path, is_link ? target : ".");
    bool can_create = is_link ? file_access_can_create(buffer_get_text(&next_path))
                              : access(buffer_get_text(&next_path), W_OK | X_OK) == 0;
    buffer_free(&next_path); // free() preserves errno
    return can_create;
}
