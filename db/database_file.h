// Locks, validates, migrates and backs up a database file. Private to the db module.
#pragma once

#include <sqlite3.h>

#include "base/buffer.h"
#include "base/embedded_file.h"

typedef struct {
    sqlite3 *sqlite;
    char *path;  // absolute, so that SQLite cannot interpret it as a URI or ":memory:"
    int lock_fd; // its flock() excludes other servers
} DatabaseFile;

// Appended to the database's path, these name the database itself and its side files.
static constexpr int DB_FILE_SUFFIX_COUNT = 4;
extern const char *const db_file_suffixes[DB_FILE_SUFFIX_COUNT];

// On failure, these append the reason to `error`. A failed open leaves nothing to close.
[[nodiscard]] bool db_file_open(DatabaseFile *file, const char *path,
                                const EmbeddedFile *migrations, Buffer *error);
[[nodiscard]] bool db_file_open_read_only(DatabaseFile *file, const char *path,
                                          const EmbeddedFile *migrations, Buffer *error);
[[nodiscard]] bool db_file_write_backup(const DatabaseFile *file, const char *path, Buffer *error);
void db_file_close(DatabaseFile *file);
// Whether a file exists at `path` followed by `suffix`, such as "-wal".
[[nodiscard]] bool db_file_has_side_file(const char *path, const char *suffix);
// Appends SQLite's message for the last failed call.
void db_file_append_error(const DatabaseFile *file, Buffer *error);
