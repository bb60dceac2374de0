// SQL statements that run atomically, and their result rows. A Transaction copies all its values,
// so it can move between threads and be retried after a failure. Not thread-safe.
#pragma once

#include <stdint.h>

#include "base/buffer.h"
#include "base/count_of.h"
#include "base/vec.h"

typedef enum { SQL_NULL, SQL_INTEGER, SQL_TEXT, SQL_BLOB } SqlType;

// Borrows `bytes`. In a value read from a Transaction, `bytes` is non-null and NUL-terminated.
typedef struct {
    SqlType type;
    int64_t integer;
    const char *bytes;
    size_t length;
} SqlValue;

static inline SqlValue sql_make_integer(int64_t integer) {
    return (SqlValue){.type = SQL_INTEGER, .integer = integer};
}

// A null `text` gives SQL NULL.
static inline SqlValue sql_make_text(const char *text) {
    return text ? (SqlValue){.type = SQL_TEXT, .bytes = text, .length = strlen(text)}
                : (SqlValue){};
}

static inline SqlValue sql_make_blob(const Buffer *buffer) {
    return (SqlValue){.type = SQL_BLOB, .bytes = buffer->bytes, .length = buffer->length};
}

typedef struct {
    SqlType type;
    int64_t integer;
    size_t offset, length;
} PackedSqlValue;

// Values whose bytes share one allocation.
typedef struct {
    VEC(PackedSqlValue) values;
    Buffer bytes;
} SqlValueList;

typedef struct {
    const char *sql;
    int first_argument, argument_count;
    int first_result, column_count, row_count;
} SqlStatement;

// TRANSACTION_CONFLICT is the violation of a UNIQUE constraint.
typedef enum { TRANSACTION_COMMITTED, TRANSACTION_CONFLICT, TRANSACTION_FAILED } TransactionStatus;

// A zero-initialized Transaction is empty. After a run whose `status` is not TRANSACTION_COMMITTED,
// the database is unchanged and `error` has the reason.
typedef struct {
    VEC(SqlStatement) statements;
    SqlValueList arguments, results;
    TransactionStatus status;
    Buffer error;
} Transaction;

// `sql` must be a string literal with one statement: it is prepared once, and cached by address.
// Returns the statement's index in `transaction`.
int transaction_add_statement(Transaction *transaction, const char *sql, const SqlValue *arguments,
                              int count);
#define TRANSACTION_ADD(transaction, sql, ...)                                                     \
    transaction_add_statement(transaction, sql, (SqlValue[]){__VA_ARGS__},                         \
                              COUNT_OF(((SqlValue[]){__VA_ARGS__})))

// Removes all statements and results, but keeps the allocated capacity.
void transaction_clear(Transaction *transaction);
void transaction_free(Transaction *transaction);

// These read the results of one statement of a committed transaction.
int transaction_get_row_count(const Transaction *transaction, int statement_index);
SqlValue transaction_get_result(const Transaction *transaction, int statement_index, int row,
                                int column);

// For the code that executes the transaction.
void transaction_clear_results(Transaction *transaction);
SqlValue transaction_get_argument(const Transaction *transaction, const SqlStatement *statement,
                                  int index);
void transaction_add_result(Transaction *transaction, SqlValue value);
