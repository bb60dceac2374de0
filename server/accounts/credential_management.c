#include "accounts/credential_management.h"

#include "accounts/password_queue.h"
#include "accounts/ssh_public_key.h"

static void on_keys_read(void *context) {
    AccountRequest *request = context;
    Buffer lines = {};
    for (int row = 0; row < transaction_get_row_count(&request->async.transaction, 0); row++) {
        ssh_public_key_describe(
            transaction_get_result(&request->async.transaction, 0, row, 0).bytes, &lines);
        buffer_append_byte(&lines, '\n');
    }
    account_request_respond(
        request, (SessionResponse){.status = RESPONSE_OK, .text = buffer_get_text(&lines)});
    buffer_free(&lines);
}

void credential_management_list_ssh_keys(void *context) {
    AccountRequest *request = context;
    account_store_queue_list_ssh_keys(async_request_begin_transaction(&request->async),
                                      request->client->account_id);
    async_request_run_transaction(&request->async, on_keys_read);
}

static void on_credentials_changed(void *context) {
    AccountRequest *request = context;
    if (account_store_has_matched(&request->async.transaction))
        account_request_complete(request, RESPONSE_OK);
    else if (request->type == REQUEST_ADD_KEY)
        account_request_complete(request, RESPONSE_TOO_MANY_KEYS);
    else
        account_request_complete(request, request->type == REQUEST_REMOVE_KEYS
                                              ? RESPONSE_PASSWORD_REQUIRED
                                              : RESPONSE_FAILED);
}

static void store_password(void *context) {
    AccountRequest *request = context;
    account_store_queue_set_password(async_request_begin_transaction(&request->async),
                                     request->client->account_id, request->hash_task.hash);
    async_request_run_transaction(&request->async, on_credentials_changed);
}

static void hash_new_password(void *context) {
    AccountRequest *request = context;
    password_queue_hash(request, request->text, store_password);
}

static void add_ssh_key(void *context) {
    AccountRequest *request = context;
    Buffer ssh_key = {};
    if (ssh_public_key_parse(request->text, &ssh_key)) {
        account_store_queue_add_ssh_key(async_request_begin_transaction(&request->async),
                                        request->client->account_id, buffer_get_text(&ssh_key));
        async_request_run_transaction(&request->async, on_credentials_changed);
    } else {
        account_request_complete(request, RESPONSE_MALFORMED_KEY);
    }
    buffer_free(&ssh_key);
}

static void remove_ssh_keys(void *context) {
    AccountRequest *request = context;
    account_store_queue_remove_ssh_keys(async_request_begin_transaction(&request->async),
                                        request->client->account_id);
    async_request_run_transaction(&request->async, on_credentials_changed);
}

// Allowed only over a secure transport, which proves that the player can still log in afterwards.
static void require_secure_transport(void *context) {
    AccountRequest *request = context;
    if (!request->client->peer.is_secure_transport) {
        account_request_complete(request, RESPONSE_INSECURE_TRANSPORT);
        return;
    }
    account_store_queue_require_secure_transport(async_request_begin_transaction(&request->async),
                                                 request->client->account_id);
    async_request_run_transaction(&request->async, on_credentials_changed);
}

static void authorize_change(void *context) {
    AccountRequest *request = context;
    static AsyncStep *const changes[] = {
        [REQUEST_SET_PASSWORD] = hash_new_password,
        [REQUEST_ADD_KEY] = add_ssh_key,
        [REQUEST_REMOVE_KEYS] = remove_ssh_keys,
        [REQUEST_REQUIRE_SECURE_TRANSPORT] = require_secure_transport,
    };
    const char *password_hash = account_request_get_account(request).password_hash;
    // SSH cannot ask for a key again within a connection, so a recent login is the proof.
    uint64_t login_age_ms = uv_now(request->service->loop) - request->client->login_time_ms;
    if (password_hash)
        password_queue_verify(request, password_hash, changes[request->type]);
    else if (login_age_ms <= KEY_LOGIN_VALID_MINUTES * 60'000ULL)
        changes[request->type](request);
    else
        account_request_complete(request, RESPONSE_KEY_LOGIN_EXPIRED);
}

void credential_management_start_update(void *context) {
    AccountRequest *request = context;
    account_request_find_account(request, request->client->folded_name, nullptr, authorize_change);
}
