// Bans and mutes: their SQL, and an in-memory copy that is reloaded with each change. A `subject`
// is a folded name or the origin of an address. Times are Unix times in seconds.
#pragma once

#include "db/transaction_builder.h"

static constexpr int SANCTION_MAX_COUNT = 10'000;        // gloamctl cannot add more
static constexpr int64_t SANCTION_PERMANENT = INT64_MAX; // as an expiry time

typedef enum { SANCTION_BAN, SANCTION_MUTE } SanctionKind;

typedef struct {
    SanctionKind kind;
    const char *subject, *reason;
    int64_t expiry_unix_time;
} Sanction;

// A zeroed one is empty.
typedef struct {
    VEC(Sanction) entries; // sorted by subject, then kind
    Transaction source;    // owns the strings of the entries
} SanctionCache;

// Each fills an empty transaction for sanction_store_update_cache(). Replacing a sanction with an
// expired one removes it.
void sanction_store_queue_load(Transaction *transaction);
void sanction_store_queue_replace(Transaction *transaction, Sanction sanction);
// Replaces `cache` with the results of the finished `transaction`, which it moves from.
void sanction_store_update_cache(SanctionCache *cache, Transaction *transaction);
// Returns null unless the sanction exists and has not expired.
const Sanction *sanction_store_find(const SanctionCache *cache, SanctionKind kind,
                                    const char *subject, int64_t unix_time);
void sanction_store_free_cache(SanctionCache *cache);
// Appends "for good" or, for example, "until 2030-01-31 12:00:00 UTC".
void sanction_store_format_expiry(const Sanction *sanction, Buffer *output);
