// Serves the account requests of sessions, and SSH authentication. Database access and password
// hashing run on other threads. It uses no sockets. Event-loop thread only.
#pragma once

#include "accounts/login_rate_limiter.h"
#include "accounts/random_token.h"
#include "accounts/sanction_store.h"
#include "base/rate_limiter.h"
#include "net/net.h"
#include "persistence/commit_scheduler.h"
#include "runtime/log.h"
#include "session/types/session_types.h"

// A request that exceeds either limit is rejected as busy.
static constexpr int ACCOUNT_SERVICE_MAX_REQUESTS = 4096;
static constexpr int ACCOUNT_SERVICE_MAX_HASHES = 1024; // running and queued

typedef struct AccountRequest AccountRequest;
typedef VEC(AccountRequest *) AccountRequestList;

// Set the first five fields, which are borrowed, and zero the rest.
typedef struct {
    uv_loop_t *loop;
    Log *log;
    CommitScheduler *commit_scheduler;
    // These receive the AccountClient's context, and are never called from inside
    // account_service_submit() or account_service_authenticate_ssh().
    void (*on_response)(void *context, SessionResponse response);
    void (*on_auth_result)(void *context, AuthResult result);

    // The owner may also set these.
    LoginRateLimiter *rate_limiter; // owned; if null, nothing is rate-limited
    SanctionCache sanctions;
    bool requires_invitation;
    bool is_paused;              // no hero is loaded until account_service_resume()
    int64_t deleting_account_id; // cannot log in; 0 if none

    AccountRequestList new_requests, hash_queue, suspended_requests;
    int active_request_count, active_hash_count;
    uint64_t rejection_count, wrong_password_count;
    RateLimiter error_log_limiter;
} AccountService;

// The account state of one connection. Set the first three fields and zero the rest.
typedef struct {
    AccountService *service;
    void *context;
    Peer peer;

    AccountRequestList requests;  // in progress
    int64_t account_id;           // 0 until a password or key is verified
    uint64_t login_time_ms;       // by uv_now()
    char name[ACCOUNT_NAME_SIZE]; // set by SSH authentication or a restart; skips the login prompts
    char folded_name[ACCOUNT_NAME_SIZE]; // set by every login
    TokenDigest invitation_digest;       // empty until a valid invitation is presented
    char *ssh_key;                       // owned; a verified key for an unregistered name, or null
} AccountClient;

// These two copy their second argument, and queue a request for account_service_start_requests().
void account_service_submit(AccountClient *client, const SessionRequest *parameters);
void account_service_authenticate_ssh(AccountClient *client, const Credentials *credentials);
// The result borrows from `client`.
LoginContext account_service_get_login_context(const AccountClient *client);
// Whether `client` is authenticated as the account, or has a request in progress for its name.
bool account_service_is_using_account(const AccountClient *client, int64_t account_id,
                                      const char *folded_name);
// Cancels the client's requests, after which it gets no callback and may be freed. Idempotent.
void account_service_disconnect(AccountClient *client);

// Starts the requests queued since the last call. Call it once per loop iteration.
void account_service_start_requests(AccountService *service);
// Clears `is_paused`, and queues the suspended requests again.
void account_service_resume(AccountService *service);
// Returns the sanction of `kind` on `folded_name` or on `address` that expires last, or null.
const Sanction *account_service_find_sanction(const AccountService *service, SanctionKind kind,
                                              const char *folded_name, const char *address);
// No request may remain.
void account_service_free(AccountService *service);
