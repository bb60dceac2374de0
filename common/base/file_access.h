// Predicts whether a file operation would succeed, without performing it.
#pragma once

// Whether the directory of `path` allows creating files in it. If `path` is a symbolic link, the
// directory is that of its target, which need not exist. Sets errno on failure.
[[nodiscard]] bool file_access_can_create(const char *path);
