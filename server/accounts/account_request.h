// One request to the account service. Its steps are AsyncSteps that receive the AccountRequest. The
// last step completes it, which responds to the client and frees it. Private to this module.
#pragma once

#include "accounts/account_service.h"
#include "accounts/account_store.h"
#include "accounts/password_hash.h"
#include "persistence/async_request.h"
#include "persistence/hero_loader.h"

struct AccountRequest {
    AsyncRequest async;
    AccountService *service;
    AccountClient *client; // null once cancelled, and so never null in a step
    RequestType type;
    char *name, *folded_name, *password, *text, *class_id; // owned; each may be null
    char address[INET6_ADDRSTRLEN];
    bool is_ssh_authentication; // `text` is then the SSH key, and the result goes to on_auth_result
    bool is_key_verified;       // the SSH client has signed with that key
    HeroLoader hero_loader;

    // Private to password_queue.c, except for the result in `hash_task`.
    PasswordTask hash_task;
    const char *new_password; // null when verifying `password` against `stored_hash`
    const char *stored_hash;
    AsyncStep *step_after_hash;
    bool is_in_hash_queue;
};

// Copies `parameters`, and adds the request to the service's `new_requests`.
AccountRequest *account_request_create(AccountClient *client, const SessionRequest *parameters,
                                       AsyncStep *first_step);
// Runs the pending step of a new or resumed request, or rejects it if the service is at its limit.
void account_request_start(AccountRequest *request);
// Detaches the client. The request frees itself when its current wait ends.
void account_request_cancel(AccountRequest *request);

// Queries an account, which `next_step` reads with account_request_get_account().
void account_request_find_account(AccountRequest *request, const char *folded_name,
                                  const char *ssh_key, AsyncStep *next_step);
StoredAccount account_request_get_account(const AccountRequest *request);
// Waits for account_service_resume().
void account_request_suspend(AccountRequest *request, AsyncStep *next_step);

void account_request_complete(AccountRequest *request, ResponseStatus status);
// Completes with a hero or a text. The request type in `response` is filled in.
void account_request_respond(AccountRequest *request, SessionResponse response);
// Logs `error`, and completes with the status for a database failure.
void account_request_fail(AccountRequest *request, const char *error);
