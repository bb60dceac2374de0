#include "accounts/resume_token.h"

static int compare_digests(const void *left, const void *right) {
    return strcmp(((const ResumeToken *)left)->digest.text,
                  ((const ResumeToken *)right)->digest.text);
}

Token resume_token_issue(ResumeTokenTable *table, int64_t account_id, Buffer state) {
    Token token = token_generate();
    VEC_PUSH(table->entries, (ResumeToken){token_compute_digest(token.text), account_id, state});
    return token;
}

void resume_token_serialize_all(TaggedRecord *record, ResumeTokenTable *table) {
    for (int i = 0; record_enter(record, 1, i < table->entries.count); i++) {
        if (record_is_reading(record))
            VEC_PUSH(table->entries, (ResumeToken){});
        ResumeToken *token = &table->entries.items[i];
        record_serialize_chars(record, 1, token->digest.text, sizeof token->digest.text);
        record_serialize_i64(record, 2, &token->account_id);
        record_serialize_buffer(record, 3, &token->state);
        record_leave(record);
    }
}

void resume_token_activate_all(ResumeTokenTable *table, Time now_ms) {
    VEC_SORT(table->entries, compare_digests);
    table->expiry_time_ms = now_ms + RESUME_TOKEN_LIFETIME_MS;
}

Buffer resume_token_redeem(ResumeTokenTable *table, const char *text, Time now_ms) {
    resume_token_expire_all(table, now_ms);
    if (table->entries.count == 0)
        return (Buffer){};
    ResumeToken *token =
        bsearch(&(ResumeToken){.digest = token_compute_digest(text)}, table->entries.items,
                (size_t)table->entries.count, sizeof *token, compare_digests);
    if (!token)
        return (Buffer){};
    Buffer state = token->state;
    token->state = (Buffer){};
    return state;
}

int resume_token_revoke(ResumeTokenTable *table, int64_t account_id) {
    int count = 0;
    VEC_EACH (token, table->entries) {
        if (token->account_id == account_id) {
            count += token->state.length > 0;
            buffer_wipe(&token->state);
        }
    }
    return count;
}

void resume_token_expire_all(ResumeTokenTable *table, Time now_ms) {
    if (now_ms < table->expiry_time_ms)
        return;
    VEC_EACH (token, table->entries)
        buffer_wipe(&token->state);
    VEC_FREE(table->entries);
}
