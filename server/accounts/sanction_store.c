#include "accounts/sanction_store.h"

#include <time.h>

void sanction_store_queue_load(Transaction *transaction) {
    transaction_add_statement(transaction,
                              "SELECT kind = 'mute', subject, reason, until FROM sanctions "
                              "WHERE until > unixepoch() ORDER BY subject, kind",
                              nullptr, 0);
}

void sanction_store_queue_replace(Transaction *transaction, Sanction sanction) {
    TRANSACTION_ADD(transaction,
                    "REPLACE INTO sanctions (kind, subject, reason, until) VALUES (?,?,?,?)",
                    sql_make_text(sanction.kind == SANCTION_MUTE ? "mute" : "ban"),
                    sql_make_text(sanction.subject), sql_make_text(sanction.reason),
                    sql_make_integer(sanction.expiry_unix_time));
    transaction_add_statement(transaction, "DELETE FROM sanctions WHERE until <= unixepoch()",
                              nullptr, 0);
    sanction_store_queue_load(transaction);
}

void sanction_store_update_cache(SanctionCache *cache, Transaction *transaction) {
    sanction_store_free_cache(cache);
    int statement_index = transaction->statements.count - 1;
    for (int row = 0; row < transaction_get_row_count(transaction, statement_index); row++)
        VEC_PUSH(
            cache->entries,
            (Sanction){
                (SanctionKind)transaction_get_result(transaction, statement_index, row, 0).integer,
                transaction_get_result(transaction, statement_index, row, 1).bytes,
                transaction_get_result(transaction, statement_index, row, 2).bytes,
                transaction_get_result(transaction, statement_index, row, 3).integer});
    cache->source = *transaction;
    *transaction = (Transaction){};
}

static int compare_sanctions(const void *left, const void *right) {
    const Sanction *a = left, *b = right;
    int ordering = strcmp(a->subject, b->subject);
    return ordering ? ordering : (int)a->kind - (int)b->kind;
}

const Sanction *sanction_store_find(const SanctionCache *cache, SanctionKind kind,
                                    const char *subject, int64_t unix_time) {
    if (cache->entries.count == 0)
        return nullptr;
    const Sanction *found =
        bsearch(&(Sanction){.kind = kind, .subject = subject}, cache->entries.items,
                (size_t)cache->entries.count, sizeof *found, compare_sanctions);
    return found && found->expiry_unix_time > unix_time ? found : nullptr;
}

void sanction_store_free_cache(SanctionCache *cache) {
    VEC_FREE(cache->entries);
    transaction_free(&cache->source);
}

void sanction_store_format_expiry(const Sanction *sanction, Buffer *output) {
    char text[64] = "for good";
    struct tm expiry;
    if (sanction->expiry_unix_time != SANCTION_PERMANENT &&
        gmtime_r(&(time_t){sanction->expiry_unix_time}, &expiry))
        strftime(text, sizeof text, "until %F %T UTC", &expiry);
    buffer_append_text(output, text);
}
