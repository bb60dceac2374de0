#include "db/transaction_builder.h"

#include <assert.h>

static void append_value(SqlValueList *list, SqlValue value) {
    VEC_PUSH(list->values,
             (PackedSqlValue){value.type, value.integer, list->bytes.length, value.length});
    buffer_append(&list->bytes, value.bytes, value.length);
    buffer_append_byte(&list->bytes, '\0');
}

static SqlValue get_value(const SqlValueList *list, int index) {
    const PackedSqlValue *packed = &list->values.items[index];
    return (SqlValue){packed->type, packed->integer, list->bytes.bytes + packed->offset,
                      packed->length};
}

static void clear_values(SqlValueList *list) {
    list->values.count = 0;
    list->bytes.length = 0;
}

static void free_values(SqlValueList *list) {
    VEC_FREE(list->values);
    buffer_free(&list->bytes);
}

int transaction_add_statement(Transaction *transaction, const char *sql, const SqlValue *arguments,
                              int count) {
    VEC_PUSH(transaction->statements,
             (SqlStatement){.sql = sql,
                            .first_argument = transaction->arguments.values.count,
                            .argument_count = count});
    for (int i = 0; i < count; i++)
        append_value(&transaction->arguments, arguments[i]);
    return transaction->statements.count - 1;
}

void transaction_clear(Transaction *transaction) {
    transaction->statements.count = 0;
    clear_values(&transaction->arguments);
    transaction_clear_results(transaction);
}

void transaction_free(Transaction *transaction) {
    VEC_FREE(transaction->statements);
    free_values(&transaction->arguments);
    free_values(&transaction->results);
    buffer_free(&transaction->error);
}

int transaction_get_row_count(const Transaction *transaction, int statement_index) {
    assert(transaction->status == TRANSACTION_COMMITTED &&
           statement_index < transaction->statements.count);
    return transaction->statements.items[statement_index].row_count;
}

SqlValue transaction_get_result(const Transaction *transaction, int statement_index, int row,
                                int column) {
    assert(row < transaction_get_row_count(transaction, statement_index));
    const SqlStatement *query = &transaction->statements.items[statement_index];
    assert(column < query->column_count);
    return get_value(&transaction->results,
                     query->first_result + row * query->column_count + column);
}

void transaction_clear_results(Transaction *transaction) {
    clear_values(&transaction->results);
    transaction->status = TRANSACTION_COMMITTED;
    transaction->error.length = 0;
}

SqlValue transaction_get_argument(const Transaction *transaction, const SqlStatement *statement,
                                  int index) {
    return get_value(&transaction->arguments, statement->first_argument + index);
}

void transaction_add_result(Transaction *transaction, SqlValue value) {
    append_value(&transaction->results, value);
}
