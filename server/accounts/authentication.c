#include "accounts/authentication.h"

#include <stdio.h>

#include "accounts/confusables.h"
#include "accounts/password_queue.h"

// Each chain of steps starts at a public function, and continues upwards through the file.

static void begin_hero_load(void *context);

static const World *get_world(const AccountRequest *request) {
    return game_get_world(*request->service->commit_scheduler->game);
}

static bool is_banned(const AccountRequest *request) {
    return account_service_find_sanction(request->service, SANCTION_BAN, request->folded_name,
                                         request->address) != nullptr;
}

// Returns true if `request` may load its hero now. Otherwise suspends or completes `request`, and
// the caller must not use it again.
[[nodiscard]] static bool admit_hero_load(AccountRequest *request) {
    const AccountService *service = request->service;
    if (service->is_paused) // the game may be replaced, so the load starts again
        account_request_suspend(request, begin_hero_load);
    else if (request->client->account_id == service->deleting_account_id)
        account_request_complete(request, RESPONSE_DENIED);
    else if (is_banned(request))
        account_request_complete(request, RESPONSE_BANNED);
    else
        return true;
    return false;
}

static void complete_login(AccountRequest *request, Hero *hero) {
    const AccountService *service = request->service;
    if (log_try_consume_login_token(service->log))
        log_line(service->log, LOG_INFO, "'%s' %s from %s", request->folded_name,
                 request->type == REQUEST_SIGN_UP ? "signed up" : "logged in", request->address);
    request->client->login_time_ms = uv_now(service->loop);
    account_request_respond(request, (SessionResponse){.status = RESPONSE_OK, .hero = hero});
}

static void continue_hero_load(void *context) {
    AccountRequest *request = context;
    if (!admit_hero_load(request))
        return;
    Buffer error = {};
    switch (hero_loader_advance(&request->hero_loader, &error)) {
    case HERO_LOAD_DONE:
        complete_login(request, request->hero_loader.hero);
        break;
    case HERO_LOAD_NEEDS_QUERY:
        async_request_run_transaction(&request->async, continue_hero_load);
        break;
    case HERO_LOAD_NEEDS_COMMIT:
        async_request_await_commit(&request->async, begin_hero_load);
        break;
    case HERO_LOAD_FAILED:
        account_request_fail(request, buffer_get_text(&error));
        break;
    }
    buffer_free(&error);
}

static void begin_hero_load(void *context) {
    AccountRequest *request = context;
    CommitScheduler *scheduler = request->service->commit_scheduler;
    request->hero_loader = (HeroLoader){.hero_id = request->client->account_id,
                                        .game = scheduler->game,
                                        .transaction = &request->async.transaction,
                                        .open_batch = &scheduler->open_batch,
                                        .submitted_batch = &scheduler->submitted_batch};
    continue_hero_load(request);
}

static void set_client_account(AccountRequest *request, int64_t account_id) {
    request->client->account_id = account_id;
    snprintf(request->client->folded_name, sizeof request->client->folded_name, "%s",
             request->folded_name);
}

// Also checked at the name prompt, so that the password is never typed on an insecure transport.
static ResponseStatus get_login_status(const AccountRequest *request, StoredAccount account) {
    if (is_banned(request))
        return RESPONSE_BANNED;
    if (!account.id)
        return RESPONSE_DENIED;
    bool requires_secure_transport = account.requires_secure_transport || !account.password_hash;
    return requires_secure_transport && !request->client->peer.is_secure_transport
               ? RESPONSE_INSECURE_TRANSPORT
               : RESPONSE_OK;
}

static bool is_sign_up_allowed(const AccountRequest *request) {
    const AccountService *service = request->service;
    return !service->rate_limiter ||
           login_rate_limiter_allows_sign_up(service->rate_limiter, request->address,
                                             uv_now(service->loop));
}

// The reserved names of every language apply, whichever the player uses.
static bool is_name_reserved(const AccountRequest *request) {
    Skeletons skeletons = confusables_compute_skeletons(request->name);
    bool is_found = false;
    VEC_EACH (language, get_world(request)->definitions.message_catalog.languages) {
        char *names = alloc_string(language->texts[LABEL_RESERVED_NAMES]);
        for (char *rest = names; rest && !is_found;) {
            Skeletons reserved = confusables_compute_skeletons(strsep(&rest, "|"));
            is_found = confusables_overlap(&skeletons, &reserved);
        }
        free(names);
    }
    return is_found;
}

static void on_name_looked_up(void *context) {
    AccountRequest *request = context;
    ResponseStatus status = get_login_status(request, account_request_get_account(request));
    if (status == RESPONSE_DENIED && !is_sign_up_allowed(request))
        status = RESPONSE_TOO_MANY_SIGN_UPS;
    else if (status == RESPONSE_DENIED &&
             (transaction_get_row_count(&request->async.transaction, 1) > 0 ||
              is_name_reserved(request)))
        status = RESPONSE_NAME_CONFUSABLE;
    account_request_complete(request, status);
}

void authentication_look_up_name(void *context) {
    AccountRequest *request = context;
    account_store_queue_find(async_request_begin_transaction(&request->async), request->folded_name,
                             nullptr);
    account_store_queue_find_confusable(&request->async.transaction, request->name);
    async_request_run_transaction(&request->async, on_name_looked_up);
}

static void on_login_authorized(void *context) {
    AccountRequest *request = context;
    set_client_account(request, account_request_get_account(request).id);
    begin_hero_load(request);
}

static void authorize_login(void *context) {
    AccountRequest *request = context;
    StoredAccount account = account_request_get_account(request);
    ResponseStatus status = get_login_status(request, account);
    if (status != RESPONSE_OK)
        account_request_complete(request, status);
    else if (request->client->account_id == account.id && !request->password) // verified by SSH
        on_login_authorized(request);
    else
        password_queue_verify(request, account.password_hash, on_login_authorized);
}

void authentication_log_in(void *context) {
    AccountRequest *request = context;
    account_request_find_account(request, request->folded_name, nullptr, authorize_login);
}

static void on_account_created(void *context) {
    AccountRequest *request = context;
    set_client_account(request, account_store_get_created_id(&request->async.transaction));
    begin_hero_load(request);
}

// If two sign-ups race for one name, the second transaction conflicts.
static void create_account(void *context) {
    AccountRequest *request = context;
    const Definitions *definitions = &get_world(request)->definitions;
    const char *class_id = request->class_id ? request->class_id : definitions->classes.items[0].id;
    account_store_queue_create(async_request_begin_transaction(&request->async), request->name,
                               request->folded_name, class_id,
                               request->password ? request->hash_task.hash : nullptr,
                               request->password ? nullptr : request->client->ssh_key);
    if (*request->client->invitation_digest.text)
        account_store_queue_redeem_invitation(&request->async.transaction, request->folded_name,
                                              request->client->invitation_digest.text);
    async_request_run_transaction(&request->async, on_account_created);
}

static ResponseStatus get_sign_up_status(const AccountRequest *request) {
    const AccountClient *client = request->client;
    if ((!request->password && !client->ssh_key) ||
        (request->service->requires_invitation && !*client->invitation_digest.text))
        return RESPONSE_DENIED;
    if (is_banned(request))
        return RESPONSE_BANNED;
    return is_sign_up_allowed(request) ? RESPONSE_OK : RESPONSE_TOO_MANY_SIGN_UPS;
}

void authentication_sign_up(void *context) {
    AccountRequest *request = context;
    const AccountService *service = request->service;
    ResponseStatus status = get_sign_up_status(request);
    if (status != RESPONSE_OK) {
        account_request_complete(request, status);
        return;
    }
    if (service->rate_limiter)
        login_rate_limiter_record_sign_up(service->rate_limiter, request->address,
                                          uv_now(service->loop));
    if (request->password)
        password_queue_hash(request, request->password, create_account);
    else
        create_account(request);
}

static void on_invitation_read(void *context) {
    AccountRequest *request = context;
    bool is_valid = account_store_has_matched(&request->async.transaction);
    request->client->invitation_digest =
        is_valid ? token_compute_digest(request->text) : (TokenDigest){};
    account_request_complete(request, is_valid ? RESPONSE_OK : RESPONSE_DENIED);
}

void authentication_check_invitation(void *context) {
    AccountRequest *request = context;
    TokenDigest digest = token_compute_digest(request->text);
    account_store_queue_find_invitation(async_request_begin_transaction(&request->async),
                                        digest.text);
    async_request_run_transaction(&request->async, on_invitation_read);
}

// If `name` is empty, the session prompts for one, as it does over telnet.
static void accept_ssh_client(AccountRequest *request, const char *name, int64_t account_id,
                              const char *new_ssh_key) {
    AccountClient *client = request->client;
    snprintf(client->name, sizeof client->name, "%s", name);
    client->account_id = account_id;
    free(client->ssh_key);
    client->ssh_key = new_ssh_key ? alloc_string(new_ssh_key) : nullptr;
    account_request_complete(request, RESPONSE_OK);
}

static void accept_ssh_owner(void *context) {
    AccountRequest *request = context;
    accept_ssh_client(request, request->name, account_request_get_account(request).id, nullptr);
}

static void check_ssh_credentials(void *context) {
    AccountRequest *request = context;
    StoredAccount account = account_request_get_account(request);
    bool is_key_acceptable = !account.id || account.has_ssh_key;
    if (request->password && account.id)
        password_queue_verify(request, account.password_hash, accept_ssh_owner);
    else if (!account.id && !request->text)
        accept_ssh_client(request, "", 0, nullptr);
    else if (!is_key_acceptable || !request->is_key_verified)
        account_request_complete(request, is_key_acceptable ? RESPONSE_OK : RESPONSE_DENIED);
    else if (account.id)
        accept_ssh_owner(request);
    else
        accept_ssh_client(request, request->name, 0, request->text);
}

void authentication_check_ssh_client(void *context) {
    AccountRequest *request = context;
    char name[ACCOUNT_NAME_SIZE], folded_name[ACCOUNT_NAME_SIZE];
    if (!account_name_validate(request->name, name, folded_name)) {
        // No account can have an invalid name, so the client is accepted and the session reports
        // the error.
        accept_ssh_client(request, "", 0, nullptr);
    } else {
        free(request->name);
        request->name = alloc_string(name);
        request->folded_name = alloc_string(folded_name);
        account_request_find_account(request, folded_name, request->text, check_ssh_credentials);
    }
}
