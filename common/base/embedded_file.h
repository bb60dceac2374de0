// Files built into a program by gloam_embed() in cmake/embed.cmake.
#pragma once

#include <stddef.h>

// Arrays of these are sorted by `path` and end with a null `path`. `bytes` is NUL-terminated.
typedef struct {
    const char *path;
    const char *bytes;
    size_t length;
} EmbeddedFile;
