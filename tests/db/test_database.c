#include <glob.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/count_of.h"
#include "cmocka_include.h"
#include "db/worker_thread.h"

// Each test runs in its own empty directory.
#define DB_PATH "test.db"

#define FIRST_MIGRATION {"1.sql", "CREATE TABLE things (name TEXT UNIQUE, data BLOB);", 0}
static const EmbeddedFile format_1[] = {FIRST_MIGRATION, {}};
static const EmbeddedFile format_2[] = {
    FIRST_MIGRATION, {"2.sql", "ALTER TABLE things ADD size DEFAULT 7; -- no newline", 0}, {}};

static int enter_temporary_directory(void **state) {
    *state = alloc_string(P_tmpdir "/gloam-db-XXXXXX");
    return !mkdtemp(*state) || chdir(*state);
}

static int remove_temporary_directory(void **state) {
    glob_t files;
    glob("*", 0, nullptr, &files);
    for (size_t i = 0; i < files.gl_pathc; i++)
        unlink(files.gl_pathv[i]);
    globfree(&files);
    int failed = chdir("/") || rmdir(*state);
    free(*state);
    return failed;
}

static Database *open_or_fail(const char *path, const EmbeddedFile *migrations) {
    Buffer error = {};
    Database *db = db_open(path, migrations, &error);
    if (!db)
        fail_msg("%s", buffer_get_text(&error));
    return db;
}

static void add_insert(Transaction *transaction, const char *name) {
    TRANSACTION_ADD(transaction, "INSERT INTO things (name, data) VALUES (?, zeroblob(20000))",
                    sql_make_text(name));
}

static int64_t query_integer(Database *db, const char *sql) {
    Transaction transaction = {};
    transaction_add_statement(&transaction, sql, nullptr, 0);
    assert_true(db_run_transaction(db, &transaction));
    int64_t number = transaction_get_result(&transaction, 0, 0, 0).integer;
    transaction_free(&transaction);
    return number;
}

static int64_t count_rows(Database *db) {
    return query_integer(db, "SELECT count(*) FROM things");
}

static void create_database(const EmbeddedFile *migrations) {
    Database *db = open_or_fail(DB_PATH, migrations);
    Transaction transaction = {};
    add_insert(&transaction, "lamp");
    assert_true(db_run_transaction(db, &transaction));
    transaction_free(&transaction);
    db_close(db);
}

static sqlite3 *open_external_connection(const char *sql) {
    sqlite3 *connection = nullptr;
    assert_int_equal(sqlite3_open(DB_PATH, &connection), SQLITE_OK);
    assert_int_equal(sqlite3_exec(connection, sql, nullptr, nullptr, nullptr), SQLITE_OK);
    return connection;
}

// Returns the name, mode and contents of every file in the working directory.
static Buffer snapshot_directory() {
    Buffer snapshot = {};
    glob_t files;
    glob("*", 0, nullptr, &files);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        struct stat status;
        assert_int_equal(stat(files.gl_pathv[i], &status), 0);
        buffer_format(&snapshot, "%s %o ", files.gl_pathv[i], status.st_mode);
        FILE *file = fopen(files.gl_pathv[i], "rb");
        size_t size = (size_t)status.st_size;
        char *space = buffer_reserve(&snapshot, size);
        snapshot.length += fread(space, 1, size, file);
        fclose(file);
    }
    globfree(&files);
    return snapshot;
}

static void assert_open_fails(const char *path, const EmbeddedFile *migrations,
                              const char *expected_error) {
    Buffer error = {};
    assert_null(db_open(path, migrations, &error));
    if (!strstr(buffer_get_text(&error), expected_error))
        fail_msg("error '%s' does not contain '%s'", buffer_get_text(&error), expected_error);
    buffer_free(&error);
}

static void assert_open_fails_without_writing(const char *expected_error) {
    Buffer before = snapshot_directory();
    assert_open_fails(DB_PATH, format_1, expected_error);
    Buffer after = snapshot_directory();
    assert_int_equal(before.length, after.length);
    assert_memory_equal(before.bytes, after.bytes, before.length);
    buffer_free(&before);
    buffer_free(&after);
}

static void assert_owner_only_mode(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

static void write_at_offset(const char *mode, long offset, const char *text) {
    FILE *file = fopen(DB_PATH, mode);
    fseek(file, offset, SEEK_SET);
    fputs(text, file);
    fclose(file);
}

static void test_open_enables_wal_and_full_sync(void **) {
    Database *db = open_or_fail(DB_PATH, db_migrations);
    assert_int_equal(query_integer(db, "SELECT journal_mode = 'wal' FROM pragma_journal_mode"), 1);
    assert_int_equal(query_integer(db, "PRAGMA synchronous"), 2);
    assert_owner_only_mode(DB_PATH);
    db_close(db);
}

static void test_open_restricts_file_permissions(void **) {
    create_database(format_1);
    chmod(DB_PATH, 0644);
    Database *db = open_or_fail(DB_PATH, format_1);
    assert_owner_only_mode(DB_PATH);
    assert_owner_only_mode(DB_PATH "-wal");
    assert_owner_only_mode(DB_PATH "-shm");
    db_close(db);
}

static void test_values_round_trip(void **) {
    Database *db = open_or_fail(DB_PATH, format_1);
    Transaction transaction = {};
    const SqlValue values[] = {sql_make_integer(INT64_MIN),
                               sql_make_text("'); DROP TABLE things; --"), sql_make_text(nullptr),
                               sql_make_blob(&(Buffer){"a\0b", 3, 0}), sql_make_blob(&(Buffer){})};
    transaction_add_statement(&transaction, "SELECT ?, ?, ?, ?, ?", values, COUNT_OF(values));
    assert_true(db_run_transaction(db, &transaction));
    for (int i = 0; i < COUNT_OF(values); i++) {
        SqlValue result = transaction_get_result(&transaction, 0, 0, i);
        assert_int_equal(result.type, values[i].type);
        assert_int_equal(result.integer, values[i].integer);
        assert_int_equal(result.length, values[i].length);
        assert_memory_equal(result.bytes, values[i].bytes, result.length);
    }
    transaction_free(&transaction);
    db_close(db);
}

static void test_conflict_rolls_back_transaction(void **) {
    create_database(format_1);
    Database *db = open_or_fail(DB_PATH, format_1);
    Transaction transaction = {};
    add_insert(&transaction, "rope");
    add_insert(&transaction, "lamp");
    assert_false(db_run_transaction(db, &transaction));
    assert_int_equal(transaction.status, TRANSACTION_CONFLICT);
    assert_int_equal(count_rows(db), 1);
    transaction_free(&transaction);
    db_close(db);
}

static void test_foreign_file_is_rejected_unmodified(void **) {
    write_at_offset("w", 0, "\n");
    assert_open_fails_without_writing("not a gloam database");
    write_at_offset("w", 0, "Dear diary, today I typed the wrong file name.\n");
    assert_open_fails_without_writing("not a database");
    unlink(DB_PATH);
    sqlite3_close(
        open_external_connection("PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)"));
    assert_open_fails_without_writing("not a gloam database");
    assert_open_fails("nowhere/test.db", format_1, "No such file");
    assert_open_fails(".", format_1, "directory");
}

static void test_newer_format_is_rejected_unmodified(void **) {
    create_database(format_2);
    assert_open_fails_without_writing("written by a newer gloam (format 2, maximum supported 1)");
}

static void test_corrupt_file_is_rejected_unmodified(void **) {
    create_database(format_1);
    write_at_offset("r+", 4096, "the second page begins with nonsense");
    assert_open_fails_without_writing("corrupt");
    assert_int_equal(truncate(DB_PATH, 6000), 0);
    assert_open_fails_without_writing("malformed");
}

static void test_second_open_fails_while_locked(void **) {
    Database *first = open_or_fail(DB_PATH, format_1);
    assert_int_equal(symlink(DB_PATH, "alias.db"), 0);
    assert_open_fails("alias.db", format_1, "another server is using it");
    db_close(first);
    db_close(open_or_fail("alias.db", format_1));
}

static void test_special_sqlite_name_opens_a_regular_file(void **) {
    db_close(open_or_fail(":memory:", format_1));
    assert_int_equal(rename(":memory:", DB_PATH), 0);
    sqlite3_close(open_external_connection("SELECT * FROM things"));
}

static void test_migration_writes_backup_first(void **) {
    create_database(format_1);
    Database *db = open_or_fail(DB_PATH, format_2);
    assert_int_equal(query_integer(db, "SELECT size FROM things"), 7);
    db_close(db);
    db_close(open_or_fail(DB_PATH, format_2));

    glob_t backups;
    assert_int_equal(glob(DB_PATH ".format-*", 0, nullptr, &backups), 0);
    assert_int_equal(backups.gl_pathc, 1);
    assert_owner_only_mode(backups.gl_pathv[0]);
    db = open_or_fail(backups.gl_pathv[0], format_1);
    assert_int_equal(count_rows(db), 1);
    db_close(db);
    globfree(&backups);
}

static void test_failed_migration_rolls_back(void **) {
    create_database(format_1);
    const EmbeddedFile invalid_migrations[] = {
        FIRST_MIGRATION, {"2.sql", "DELETE FROM things; OOPS;", 0}, {}};
    assert_open_fails(DB_PATH, invalid_migrations, "OOPS");
    Database *db = open_or_fail(DB_PATH, format_1);
    assert_int_equal(count_rows(db), 1);
    db_close(db);
}

static void test_transaction_can_be_retried_after_lock_timeout(void **) {
    Database *db = open_or_fail(DB_PATH, format_1);
    sqlite3 *connection = open_external_connection("BEGIN IMMEDIATE");
    Transaction transaction = {};
    add_insert(&transaction, "rope");
    assert_false(db_run_transaction(db, &transaction));
    assert_string_equal(buffer_get_text(&transaction.error), "database is locked");
    sqlite3_close(connection);
    assert_true(db_run_transaction(db, &transaction));
    assert_int_equal(count_rows(db), 1);
    transaction_free(&transaction);
    db_close(db);
}

// Raises the file size limit in steps, so that the commit fails at each point in turn.
static void test_transaction_can_be_retried_after_full_disk(void **) {
    Database *db = open_or_fail(DB_PATH, format_1);
    assert_int_equal(count_rows(db), 0);
    Transaction transaction = {};
    add_insert(&transaction, "rope");
    add_insert(&transaction, "lamp");
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit original_limit;
    getrlimit(RLIMIT_FSIZE, &original_limit);
    int failure_count = 0;
    for (bool is_committed = false; !is_committed; failure_count += !is_committed) {
        setrlimit(RLIMIT_FSIZE,
                  &(struct rlimit){(rlim_t)failure_count * 2000, original_limit.rlim_max});
        is_committed = db_run_transaction(db, &transaction);
        setrlimit(RLIMIT_FSIZE, &original_limit);
        assert_int_equal(transaction.status,
                         is_committed ? TRANSACTION_COMMITTED : TRANSACTION_FAILED);
        assert_int_equal(count_rows(db), is_committed ? 2 : 0);
        assert_in_range(failure_count, 0, 100);
    }
    assert_true(failure_count > 20);
    transaction_free(&transaction);
    db_close(db);
}

static constexpr int TRANSACTION_COUNT = 20;

typedef struct {
    DbWorker *worker;
    Transaction transactions[TRANSACTION_COUNT];
    int completed_count;
} WorkerFixture;

static void on_transaction_complete(void *context) {
    WorkerFixture *fixture = context;
    assert_int_equal(
        transaction_get_result(&fixture->transactions[fixture->completed_count], 1, 0, 0).integer,
        fixture->completed_count + 1);
    transaction_free(&fixture->transactions[fixture->completed_count]);
    if (++fixture->completed_count == TRANSACTION_COUNT)
        db_worker_stop(fixture->worker);
}

static void test_worker_completes_transactions_in_order(void **) {
    Database *db = open_or_fail(DB_PATH, format_1);
    uv_loop_t loop;
    uv_loop_init(&loop);
    WorkerFixture fixture = {.worker = db_worker_start(&loop, db)};
    for (int i = 0; i < TRANSACTION_COUNT; i++) {
        add_insert(&fixture.transactions[i], nullptr);
        transaction_add_statement(&fixture.transactions[i], "SELECT count(*) FROM things", nullptr,
                                  0);
        db_worker_submit_transaction(fixture.worker, &fixture.transactions[i],
                                     on_transaction_complete, &fixture);
    }
    assert_int_equal(fixture.completed_count, 0);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(fixture.completed_count, TRANSACTION_COUNT);
    assert_int_equal(uv_loop_close(&loop), 0);
    db_close(db);
}

#define IN_TEMPORARY_DIRECTORY(test)                                                               \
    cmocka_unit_test_setup_teardown(test, enter_temporary_directory, remove_temporary_directory)

int main() {
    const struct CMUnitTest tests[] = {
        IN_TEMPORARY_DIRECTORY(test_open_enables_wal_and_full_sync),
        IN_TEMPORARY_DIRECTORY(test_open_restricts_file_permissions),
        IN_TEMPORARY_DIRECTORY(test_values_round_trip),
        IN_TEMPORARY_DIRECTORY(test_conflict_rolls_back_transaction),
        IN_TEMPORARY_DIRECTORY(test_foreign_file_is_rejected_unmodified),
        IN_TEMPORARY_DIRECTORY(test_newer_format_is_rejected_unmodified),
        IN_TEMPORARY_DIRECTORY(test_corrupt_file_is_rejected_unmodified),
        IN_TEMPORARY_DIRECTORY(test_second_open_fails_while_locked),
        IN_TEMPORARY_DIRECTORY(test_special_sqlite_name_opens_a_regular_file),
        IN_TEMPORARY_DIRECTORY(test_migration_writes_backup_first),
        IN_TEMPORARY_DIRECTORY(test_failed_migration_rolls_back),
        IN_TEMPORARY_DIRECTORY(test_transaction_can_be_retried_after_lock_timeout),
        IN_TEMPORARY_DIRECTORY(test_transaction_can_be_retried_after_full_disk),
        IN_TEMPORARY_DIRECTORY(test_worker_completes_transactions_in_order),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
