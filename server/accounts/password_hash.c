#include "accounts/password_hash.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/background_task.h"

// A hash records its own cost, so raising these leaves old ones valid.
static constexpr unsigned ARGON2_ITERATION_COUNT = 2;
static constexpr size_t ARGON2_MEMORY_BYTES = 19UL * 1024 * 1024;
static_assert(PASSWORD_HASH_SIZE == crypto_pwhash_STRBYTES, "libsodium fills the whole size");

static void compute_hash(void *context) {
    PasswordTask *task = context;
    task->has_succeeded = crypto_pwhash_str_alg(task->hash, task->password, strlen(task->password),
                                                ARGON2_ITERATION_COUNT, ARGON2_MEMORY_BYTES,
                                                crypto_pwhash_ALG_ARGON2ID13) == 0;
}

static void verify_hash(void *context) {
    PasswordTask *task = context;
    task->has_succeeded =
        crypto_pwhash_str_verify(task->hash, task->password, strlen(task->password)) == 0;
}

static void on_finished(void *context) {
    PasswordTask *task = context;
    task->on_finished(task->context);
}

void password_hash(uv_loop_t *loop, PasswordTask *task, const char *password) {
    task->password = password;
    background_task_start(loop, compute_hash, on_finished, task);
}

void password_check(uv_loop_t *loop, PasswordTask *task, const char *password, const char *hash) {
    task->password = password;
    snprintf(task->hash, sizeof task->hash, "%s", hash);
    background_task_start(loop, verify_hash, on_finished, task);
}

void password_free(char *password) {
    if (password)
        sodium_memzero(password, strlen(password));
    free(password);
}
