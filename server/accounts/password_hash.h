// Hashes and verifies passwords with Argon2id, as a background task. Event-loop thread only.
#pragma once

#include <uv.h>

static constexpr size_t PASSWORD_HASH_SIZE = 128;

// Set the first two fields. Another thread owns the task from its start until `on_finished`.
typedef struct {
    void (*on_finished)(void *context);
    void *context;

    bool has_succeeded; // the password matched, or `hash` was computed
    char hash[PASSWORD_HASH_SIZE];
    const char *password;
} PasswordTask;

// `password` must stay valid until `on_finished`.
void password_hash(uv_loop_t *loop, PasswordTask *task, const char *password);
void password_check(uv_loop_t *loop, PasswordTask *task, const char *password, const char *hash);
// Zeroes and frees `password`, which may be null.
void password_free(char *password);
