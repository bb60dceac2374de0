#include "db/database.h"

#include <assert.h>
#include <sched.h>
#include <uv.h>

#include "db/database_file.h"

// On a shared core, the kernel may not schedule the event loop until its next tick, up to 4 ms
// away, unless this thread yields.
static constexpr int STATEMENTS_PER_YIELD = 128;
// If a transaction kept yielding for longer, commits would fall behind on a saturated core.
static constexpr uint64_t MAX_YIELD_PERIOD_NS = 100'000'000;

typedef struct {
    const char *sql;
    sqlite3_stmt *prepared;
} CachedStatement;

struct Database {
    DatabaseFile file;
    VEC(CachedStatement) statement_cache; // at most one for each SQL literal in the program
};

static Database *db_new(DatabaseFile file) {
    Database *db = NEW(Database);
    db->file = file;
    return db;
}

Database *db_open(const char *path, const EmbeddedFile *migrations, Buffer *error) {
    DatabaseFile file;
    return db_file_open(&file, path, migrations, error) ? db_new(file) : nullptr;
}

Database *db_open_read_only(const char *path, const EmbeddedFile *migrations, Buffer *error) {
    DatabaseFile file;
    return db_file_open_read_only(&file, path, migrations, error) ? db_new(file) : nullptr;
}

bool db_write_backup(Database *db, const char *path, Buffer *error) {
    return db_file_write_backup(&db->file, path, error);
}

void db_close(Database *db) {
    VEC_EACH (cached, db->statement_cache)
        sqlite3_finalize(cached->prepared);
    VEC_FREE(db->statement_cache);
    db_file_close(&db->file);
    free(db);
}

bool db_is_writable(const Database *db) {
    return sqlite3_db_readonly(db->file.sqlite, "main") == 0;
}

static sqlite3_stmt *prepare_statement(Database *db, const char *sql) {
    VEC_EACH (cached, db->statement_cache)
        if (cached->sql == sql)
            return cached->prepared;
    sqlite3_stmt *prepared = nullptr;
    if (sqlite3_prepare_v2(db->file.sqlite, sql, -1, &prepared, nullptr) == SQLITE_OK)
        VEC_PUSH(db->statement_cache, (CachedStatement){sql, prepared});
    return prepared;
}

static int bind_value(sqlite3_stmt *prepared, int parameter_index, SqlValue value) {
    switch (value.type) {
    case SQL_INTEGER:
        return sqlite3_bind_int64(prepared, parameter_index, value.integer);
    case SQL_TEXT:
        return sqlite3_bind_text(prepared, parameter_index, value.bytes, (int)value.length,
                                 SQLITE_STATIC);
    case SQL_BLOB:
        return sqlite3_bind_blob(prepared, parameter_index, value.bytes, (int)value.length,
                                 SQLITE_STATIC);
    default:
        return sqlite3_bind_null(prepared, parameter_index);
    }
}

static SqlValue read_column(sqlite3_stmt *prepared, int column) {
    int type = sqlite3_column_type(prepared, column);
    if (type == SQLITE_NULL)
        return (SqlValue){};
    if (type == SQLITE_INTEGER)
        return sql_make_integer(sqlite3_column_int64(prepared, column));
    SqlValue value = {.type = type == SQLITE_BLOB ? SQL_BLOB : SQL_TEXT};
    value.bytes = sqlite3_column_blob(prepared, column);
    value.length = (size_t)sqlite3_column_bytes(prepared, column);
    return value;
}

static bool fail_transaction(Database *db, Transaction *transaction) {
    bool is_conflict = sqlite3_errcode(db->file.sqlite) == SQLITE_CONSTRAINT_UNIQUE;
    transaction->status = is_conflict ? TRANSACTION_CONFLICT : TRANSACTION_FAILED;
    db_file_append_error(&db->file, &transaction->error);
    return false;
}

static bool run_statement(Database *db, Transaction *transaction, SqlStatement *statement) {
    sqlite3_stmt *prepared = prepare_statement(db, statement->sql);
    if (!prepared)
        return fail_transaction(db, transaction);
    assert(statement->argument_count == sqlite3_bind_parameter_count(prepared));
    for (int i = 0; i < statement->argument_count; i++)
        if (bind_value(prepared, i + 1, transaction_get_argument(transaction, statement, i)) !=
            SQLITE_OK)
            return fail_transaction(db, transaction);

    statement->first_result = transaction->results.values.count;
    statement->column_count = sqlite3_column_count(prepared);
    statement->row_count = 0;
    int status = sqlite3_step(prepared);
    for (; status == SQLITE_ROW; status = sqlite3_step(prepared), statement->row_count++)
        for (int column = 0; column < statement->column_count; column++)
            transaction_add_result(transaction, read_column(prepared, column));
    bool succeeded = status == SQLITE_DONE || fail_transaction(db, transaction);
    sqlite3_reset(prepared);
    return succeeded;
}

bool db_run_transaction(Database *db, Transaction *transaction) {
    transaction_clear_results(transaction);
    uint64_t yield_deadline_ns = uv_hrtime() + MAX_YIELD_PERIOD_NS;
    bool succeeded = run_statement(db, transaction, &(SqlStatement){.sql = "BEGIN"});
    for (int i = 0; succeeded && i < transaction->statements.count; i++) {
        succeeded = run_statement(db, transaction, &transaction->statements.items[i]);
        if (i % STATEMENTS_PER_YIELD == STATEMENTS_PER_YIELD - 1 && uv_hrtime() < yield_deadline_ns)
            sched_yield();
    }
    succeeded = succeeded && run_statement(db, transaction, &(SqlStatement){.sql = "COMMIT"});
    // Some errors roll the transaction back automatically.
    if (!sqlite3_get_autocommit(db->file.sqlite))
        sqlite3_exec(db->file.sqlite, "ROLLBACK", nullptr, nullptr, nullptr);
    return succeeded;
}

bool db_run_or_get_error(Database *db, Transaction *transaction, Buffer *error) {
    if (db_run_transaction(db, transaction))
        return true;
    buffer_append_text(error, buffer_get_text(&transaction->error));
    return false;
}
