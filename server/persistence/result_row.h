// Iterates over the results of a completed transaction. Private to the persistence module.
#pragma once

#include "db/transaction_builder.h"
#include "persistence/codec_common.h"

// A cursor over the result rows of one statement. It borrows the transaction.
typedef struct {
    const Transaction *transaction;
    int statement, index;
} ResultRow;

// Returns a cursor positioned before the first row of `statement`:
//     for (ResultRow row = result_row_begin(transaction, statement); result_row_advance(&row);)
[[nodiscard]] static inline ResultRow result_row_begin(const Transaction *transaction,
                                                       int statement) {
    return (ResultRow){transaction, statement, -1};
}

// Returns false after the last row.
[[nodiscard]] static inline bool result_row_advance(ResultRow *row) {
    return ++row->index < transaction_get_row_count(row->transaction, row->statement);
}

static inline SqlValue result_row_get_value(ResultRow row, int column_index) {
    return transaction_get_result(row.transaction, row.statement, row.index, column_index);
}

// Returns 0 for a value outside [0, CODEC_MAX_TOTAL].
static inline int result_row_get_amount(ResultRow row, int column_index) {
    int64_t value = result_row_get_value(row, column_index).integer;
    return value < 0 || value > CODEC_MAX_TOTAL ? 0 : (int)value;
}

// The reader borrows the transaction's bytes. The caller calls record_finish().
[[nodiscard]] static inline TaggedRecord result_row_open_record(ResultRow row, int column_index) {
    SqlValue value = result_row_get_value(row, column_index);
    return record_open_reader((ByteSpan){(const uint8_t *)value.bytes, value.length});
}
