#include "db/database_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/database_id.h"

static constexpr mode_t OWNER_ONLY_MODE = 0600;
static constexpr int BUSY_TIMEOUT_MS = 500; // for another process's lock

const char *const db_file_suffixes[DB_FILE_SUFFIX_COUNT] = {"", "-wal", "-shm", "-journal"};

void db_file_append_error(const DatabaseFile *file, Buffer *error) {
    buffer_append_text(error, sqlite3_errmsg(file->sqlite));
    // The message is the same for every I/O error; only the extended code identifies the call.
    int code = sqlite3_errcode(file->sqlite);
    if ((code & 0xff) == SQLITE_IOERR)
        buffer_format(error, " (SQLite code %d)", code);
}

static bool fail_with_sqlite_error(const DatabaseFile *file, Buffer *error) {
    db_file_append_error(file, error);
    return false;
}

static bool fail_with_message(Buffer *error, const char *message) {
    buffer_append_text(error, message);
    return false;
}

static bool execute_sql(const DatabaseFile *file, const char *sql, Buffer *error) {
    return sqlite3_exec(file->sqlite, sql, nullptr, nullptr, nullptr) == SQLITE_OK ||
           fail_with_sqlite_error(file, error);
}

// Returns the statement, positioned on its first row, or null on failure. The caller finalizes it.
static sqlite3_stmt *query_first_row(const DatabaseFile *file, const char *sql, Buffer *error) {
    sqlite3_stmt *row = nullptr;
    if (sqlite3_prepare_v2(file->sqlite, sql, -1, &row, nullptr) == SQLITE_OK &&
        sqlite3_step(row) == SQLITE_ROW)
        return row;
    db_file_append_error(file, error);
    sqlite3_finalize(row);
    return nullptr;
}

static bool query_int(const DatabaseFile *file, const char *sql, int *number, Buffer *error) {
    sqlite3_stmt *row = query_first_row(file, sql, error);
    if (!row)
        return false;
    *number = sqlite3_column_int(row, 0);
    sqlite3_finalize(row);
    return true;
}

static bool acquire_lock(DatabaseFile *file, const char *path, Buffer *error) {
    struct stat status;
    file->lock_fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, OWNER_ONLY_MODE);
    if (file->lock_fd < 0 || fstat(file->lock_fd, &status) != 0)
        return fail_with_message(error, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail_with_message(error, "the path is not a regular file");
    if (flock(file->lock_fd, LOCK_EX | LOCK_NB) != 0)
        return fail_with_message(error, errno == EWOULDBLOCK ? "another server is using it"
                                                             : strerror(errno));
    file->path = realpath(path, nullptr);
    return file->path || fail_with_message(error, strerror(errno));
}

bool db_file_has_side_file(const char *path, const char *suffix) {
    char *side_path = sqlite3_mprintf("%s%s", path, suffix);
    bool exists = access(side_path, F_OK) == 0;
    sqlite3_free(side_path);
    return exists;
}

static const char *get_wal_path(const DatabaseFile *file) {
    return sqlite3_filename_wal(sqlite3_db_filename(file->sqlite, "main"));
}

static void set_checkpoint_on_close(const DatabaseFile *file, bool is_enabled) {
    sqlite3_db_config(file->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !is_enabled, nullptr);
}

static bool connect_sqlite(DatabaseFile *file, const char *name, int mode, Buffer *error) {
    int flags = mode | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_EXRESCODE;
    if (sqlite3_open_v2(name, &file->sqlite, flags, nullptr) != SQLITE_OK)
        return fail_with_sqlite_error(file, error);
    sqlite3_busy_timeout(file->sqlite, BUSY_TIMEOUT_MS);
    // A rejected file must not be modified, nor must its existing WAL.
    set_checkpoint_on_close(file, access(get_wal_path(file), F_OK) != 0);
    return true;
}

static bool check_integrity(const DatabaseFile *file, Buffer *error) {
    sqlite3_stmt *row = query_first_row(
        file, "SELECT replace(quick_check, char(10), ' ') FROM pragma_quick_check(1)", error);
    if (!row)
        return false;
    const char *check_result = (const char *)sqlite3_column_text(row, 0);
    bool is_intact = strcmp(check_result, "ok") == 0;
    if (!is_intact)
        buffer_format(error, "the file is corrupt; quick_check reports: %s", check_result);
    sqlite3_finalize(row);
    return is_intact;
}

// The format is the number of migrations that have been applied to the file.
static bool check_format(const DatabaseFile *file, int latest_format, int *format, Buffer *error) {
    int application_id = 0;
    if (!query_int(file, "PRAGMA application_id", &application_id, error) ||
        !query_int(file, "PRAGMA user_version", format, error))
        return false;
    struct stat status;
    if (stat(file->path, &status) == 0 && status.st_size == 0)
        return true;
    if (application_id != (int)DATABASE_APPLICATION_ID || *format < 1) {
        buffer_format(error, "not a gloam database (application_id %d, user_version %d)",
                      application_id, *format);
        return false;
    }
    if (*format > latest_format) {
        buffer_format(error, "written by a newer gloam (format %d, maximum supported %d)", *format,
                      latest_format);
        return false;
    }
    return check_integrity(file, error);
}

// A file restored from a backup may have any mode, which SQLite has copied to its side files.
static bool restrict_permissions(const DatabaseFile *file, Buffer *error) {
    bool succeeded = true;
    for (int i = 0; succeeded && i < DB_FILE_SUFFIX_COUNT; i++) {
        Buffer path = {};
        buffer_format(&path, "%s%s", file->path, db_file_suffixes[i]);
        succeeded = chmod(buffer_get_text(&path), OWNER_ONLY_MODE) == 0 || errno == ENOENT;
        if (!succeeded)
            buffer_format(error, "cannot set the mode of %s to 0600: %s", path.bytes,
                          strerror(errno));
        buffer_free(&path);
    }
    return succeeded;
}

static bool copy_to_temporary_file(const DatabaseFile *file, char *path_template, Buffer *error) {
    int copy_fd = mkstemp(path_template);
    if (copy_fd < 0)
        return fail_with_message(error, strerror(errno));
    char *sql = sqlite3_mprintf("VACUUM INTO %Q", path_template);
    bool succeeded = execute_sql(file, sql, error) &&
                     (fsync(copy_fd) == 0 || fail_with_message(error, strerror(errno)));
    sqlite3_free(sql);
    close(copy_fd);
    if (!succeeded)
        unlink(path_template);
    return succeeded;
}

static bool back_up_before_migration(const DatabaseFile *file, int format, Buffer *error) {
    char *path_template = sqlite3_mprintf("%s.format-%d.XXXXXX", file->path, format);
    bool succeeded = copy_to_temporary_file(file, path_template, error);
    sqlite3_free(path_template);
    if (!succeeded)
        buffer_append_text(error, ", while writing the backup that precedes a migration");
    return succeeded;
}

// Atomic: after a failure, closing the connection rolls back the open transaction.
static bool apply_migrations(const DatabaseFile *file, const EmbeddedFile *migrations, int format,
                             Buffer *error) {
    Buffer sql = {};
    buffer_append_text(&sql, "BEGIN IMMEDIATE;\n");
    for (; migrations[format].path; format++)
        buffer_format(&sql, "%s\n", migrations[format].bytes);
    buffer_format(&sql, "PRAGMA application_id = %u; PRAGMA user_version = %d; COMMIT;",
                  DATABASE_APPLICATION_ID, format);
    bool succeeded = execute_sql(file, buffer_get_text(&sql), error);
    buffer_free(&sql);
    return succeeded;
}

static int get_latest_format(const EmbeddedFile *migrations) {
    int count = 0;
    while (migrations[count].path)
        count++;
    return count;
}

static bool connect_and_migrate(DatabaseFile *file, const EmbeddedFile *migrations, Buffer *error) {
    int latest_format = get_latest_format(migrations), format = 0;
    if (!connect_sqlite(file, file->path, SQLITE_OPEN_READWRITE, error) ||
        !check_format(file, latest_format, &format, error))
        return false;

    set_checkpoint_on_close(file, true);
    return restrict_permissions(file, error) &&
           execute_sql(file, "PRAGMA synchronous = FULL", error) &&
           (format == latest_format ||
            ((format == 0 || back_up_before_migration(file, format, error)) &&
             apply_migrations(file, migrations, format, error))) &&
           execute_sql(file,
                       "PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON;"
                       // A busy server rewrites the same few thousand pages at every commit.
                       "PRAGMA cache_size = -12000; PRAGMA wal_autocheckpoint = 10000",
                       error);
}

bool db_file_open(DatabaseFile *file, const char *path, const EmbeddedFile *migrations,
                  Buffer *error) {
    *file = (DatabaseFile){};
    if (acquire_lock(file, path, error) && connect_and_migrate(file, migrations, error))
        return true;
    db_file_close(file);
    return false;
}

// Even a read-only connection creates or rebuilds the -wal and -shm files, unless URI parameters
// prevent it: https://www.sqlite.org/wal.html#read_only_databases
static bool connect_read_only(DatabaseFile *file, Buffer *error) {
    bool has_wal = db_file_has_side_file(file->path, "-wal");
    bool needs_private_index = has_wal && !db_file_has_side_file(file->path, "-shm");
    const char *parameter = has_wal ? "readonly_shm=1" : "immutable=1";
    if (needs_private_index)
        parameter = "vfs=unix-none"; // a read-only descriptor cannot take the exclusive lock

    Buffer uri = {};
    buffer_append_text(&uri, "file:");
    for (const char *c = file->path; *c; c++)
        buffer_format(&uri, strchr("%?#", *c) ? "%%%02X" : "%c", *c);
    buffer_format(&uri, "?%s", parameter);
    bool is_connected =
        connect_sqlite(file, buffer_get_text(&uri), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, error);
    buffer_free(&uri);
    return is_connected &&
           (!needs_private_index || execute_sql(file, "PRAGMA locking_mode = EXCLUSIVE", error));
}

// Replaces the connection with one to a copy of the database in memory.
static bool move_to_memory(DatabaseFile *file, Buffer *error) {
    sqlite3 *source = file->sqlite;
    sqlite3_open_v2(":memory:", &file->sqlite, SQLITE_OPEN_READWRITE | SQLITE_OPEN_EXRESCODE,
                    nullptr);
    sqlite3_backup *backup = sqlite3_backup_init(file->sqlite, "main", source, "main");
    int step_status = backup ? sqlite3_backup_step(backup, -1) : SQLITE_NOMEM;
    sqlite3_backup_finish(backup);
    sqlite3_close(source);
    return step_status == SQLITE_DONE || fail_with_message(error, sqlite3_errstr(step_status));
}

bool db_file_open_read_only(DatabaseFile *file, const char *path, const EmbeddedFile *migrations,
                            Buffer *error) {
    *file = (DatabaseFile){.path = realpath(path, nullptr), .lock_fd = -1};
    int latest_format = get_latest_format(migrations), format = 0;
    bool succeeded =
        (file->path || fail_with_message(error, strerror(errno))) &&
        connect_read_only(file, error) && check_format(file, latest_format, &format, error) &&
        (format == latest_format ||
         (move_to_memory(file, error) && apply_migrations(file, migrations, format, error)));
    if (!succeeded)
        db_file_close(file);
    return succeeded;
}

// Modifies `path`.
static void sync_parent_directory(char *path) {
    int directory_fd = open(dirname(path), O_RDONLY | O_CLOEXEC);
    if (directory_fd < 0)
        return;
    fsync(directory_fd);
    close(directory_fd);
}

// SQLite overwrites or deletes a file that is named like a side file of a database, and applies a
// stale WAL to any database that is later created under the matching name.
static bool check_backup_path(const char *path, Buffer *error) {
    if (lstat(path, &(struct stat){}) == 0)
        return fail_with_message(error, "the destination exists already");
    const char *last_hyphen = strrchr(path, '-');
    for (int i = 1; i < DB_FILE_SUFFIX_COUNT; i++) {
        if (last_hyphen && strcmp(last_hyphen, db_file_suffixes[i]) == 0) {
            buffer_format(error, "SQLite reserves names that end in %s", db_file_suffixes[i]);
            return false;
        }
        if (db_file_has_side_file(path, db_file_suffixes[i])) {
            buffer_format(error, "%s%s belongs to another database", path, db_file_suffixes[i]);
            return false;
        }
    }
    return true;
}

// File systems such as NFS do not support RENAME_NOREPLACE.
static bool rename_without_replacing(const char *old_path, const char *new_path) {
    return renameat2(AT_FDCWD, old_path, AT_FDCWD, new_path, RENAME_NOREPLACE) == 0 ||
           (errno == EINVAL && rename(old_path, new_path) == 0);
}

bool db_file_write_backup(const DatabaseFile *file, const char *path, Buffer *error) {
    if (!check_backup_path(path, error))
        return false;
    char *temporary_path = sqlite3_mprintf("%s.XXXXXX", path);
    bool succeeded = copy_to_temporary_file(file, temporary_path, error);
    if (succeeded && !rename_without_replacing(temporary_path, path)) {
        succeeded = fail_with_message(error, strerror(errno));
        unlink(temporary_path);
    }
    sync_parent_directory(temporary_path);
    sqlite3_free(temporary_path);
    return succeeded;
}

void db_file_close(DatabaseFile *file) {
    // In this order: closing any descriptor of the file drops the locks that SQLite holds on it.
    sqlite3_close(file->sqlite);
    if (file->lock_fd >= 0)
        close(file->lock_fd);
    free(file->path);
}
