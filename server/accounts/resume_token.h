// Single-use tokens with which a client whose connection cannot survive a restart resumes its
// session without a password. Only their digests are stored. Event-loop thread only.
#pragma once

#include "accounts/random_token.h"
#include "base/tagged_record.h"
#include "game/api/game.h"

static constexpr Time RESUME_TOKEN_LIFETIME_MS = 120'000;

typedef struct {
    TokenDigest digest;
    int64_t account_id; // 0 if the client had not logged in
    Buffer state;       // the serialized client; empty once redeemed or revoked
} ResumeToken;

// A zeroed one is empty. It has at most one entry per connection before the restart.
typedef struct {
    VEC(ResumeToken) entries;
    Time expiry_time_ms;
} ResumeTokenTable;

// Takes ownership of `state`.
Token resume_token_issue(ResumeTokenTable *table, int64_t account_id, Buffer state);
void resume_token_serialize_all(TaggedRecord *record, ResumeTokenTable *table);
// Starts the lifetime of the tokens. Call it once the table is complete, before redeeming any.
void resume_token_activate_all(ResumeTokenTable *table, Time now_ms);
// Returns the state, which the caller then owns. It is empty unless `text` is a valid token.
Buffer resume_token_redeem(ResumeTokenTable *table, const char *text, Time now_ms);
// Returns the number of unredeemed tokens that the account had.
int resume_token_revoke(ResumeTokenTable *table, int64_t account_id);
// Wipes the table if it has expired, since the states may contain passwords.
void resume_token_expire_all(ResumeTokenTable *table, Time now_ms);
