// SQLite in WAL mode, synced at every commit. These calls block on disk I/O, so once the server has
// started only the worker thread (worker_thread.h) makes them. Not thread-safe.
#pragma once

#include "base/embedded_file.h"
#include "db/transaction_builder.h"

typedef struct Database Database;

// The files in db/migrations, oldest first.
extern const EmbeddedFile db_migrations[];

// Creates the file, or migrates it after writing a backup in the same directory. A file that is
// corrupt, of another application, of a newer format or locked by another server is not modified:
// the result is then null, and the reason is appended to `error`.
[[nodiscard]] Database *db_open(const char *path, const EmbeddedFile *migrations, Buffer *error);
// Validates the file as db_open() does, but a server may have it open, and no file is created or
// written. A database of an older format is copied to memory and migrated there.
[[nodiscard]] Database *db_open_read_only(const char *path, const EmbeddedFile *migrations,
                                          Buffer *error);
// Writes a consistent snapshot to `path`, a new file of mode 0600 that is created atomically.
bool db_write_backup(Database *db, const char *path, Buffer *error);
void db_close(Database *db);
// Returns false after db_open_read_only().
bool db_is_writable(const Database *db);
// Returns whether `transaction` was committed, and is therefore durable.
bool db_run_transaction(Database *db, Transaction *transaction);
// As db_run_transaction(), and on failure appends the reason to `error`.
[[nodiscard]] bool db_run_or_get_error(Database *db, Transaction *transaction, Buffer *error);
