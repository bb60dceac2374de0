#include "accounts/account_request.h"

static constexpr RateLimit ERROR_LOG_LIMIT = {.interval = 1000, .burst = 1};

static char *copy_optional(const char *text) {
    return text ? alloc_string(text) : nullptr;
}

static void on_async_error(void *context, AsyncError error) {
    AccountRequest *request = context;
    if (error == ASYNC_TRANSACTION_FAILED)
        account_request_fail(request, buffer_get_text(&request->async.transaction.error));
    else
        account_request_complete(request,
                                 error == ASYNC_COMMIT_FAILED ? RESPONSE_FAILED : RESPONSE_DENIED);
}

AccountRequest *account_request_create(AccountClient *client, const SessionRequest *parameters,
                                       AsyncStep *first_step) {
    AccountService *service = client->service;
    AccountRequest *request = NEW(AccountRequest);
    *request = (AccountRequest){
        .async = {.commit_scheduler = service->commit_scheduler,
                  .on_error = on_async_error,
                  .context = request,
                  .next_step = first_step},
        .service = service,
        .client = client,
        .type = parameters->type,
        .name = copy_optional(parameters->name),
        .folded_name = copy_optional(parameters->folded_name),
        .password = copy_optional(parameters->password),
        .text = copy_optional(parameters->text),
        .class_id = parameters->class ? alloc_string(parameters->class->id) : nullptr,
    };
    memcpy(request->address, client->peer.address, sizeof request->address);
    VEC_PUSH(client->requests, request);
    VEC_PUSH(service->new_requests, request);
    return request;
}

static void free_request(AccountRequest *request) {
    free(request->name);
    free(request->folded_name);
    free(request->class_id);
    password_free(request->password);
    password_free(request->text);
    async_request_free(&request->async);
    free(request);
}

void account_request_respond(AccountRequest *request, SessionResponse response) {
    ResponseStatus status = response.status;
    response.type = request->type;
    AccountService *service = request->service;
    AccountClient *client = request->client;
    if (client) {
        VEC_REMOVE_VALUE(client->requests, request);
        if (request->is_ssh_authentication)
            service->on_auth_result(client->context,
                                    status == RESPONSE_OK ? AUTH_ACCEPTED : AUTH_REJECTED);
        else
            service->on_response(client->context, response);
        service->rejection_count += status == RESPONSE_BUSY || status == RESPONSE_BANNED ||
                                    status == RESPONSE_TOO_MANY_SIGN_UPS;
    }
    service->active_request_count--;
    free_request(request);
}

void account_request_complete(AccountRequest *request, ResponseStatus status) {
    account_request_respond(request, (SessionResponse){.status = status});
}

void account_request_fail(AccountRequest *request, const char *error) {
    AccountService *service = request->service;
    int64_t now_ms = (int64_t)uv_now(service->loop);
    if (request->client &&
        rate_limiter_try_consume(&service->error_log_limiter, ERROR_LOG_LIMIT, now_ms))
        log_line(service->log, LOG_ERROR, "request for account '%s' failed: %s",
                 request->folded_name ? request->folded_name : request->client->folded_name, error);
    account_request_complete(request, RESPONSE_FAILED);
}

// A client that is already authenticated, or whose hero has died or quit, has only one such
// request.
static bool is_exempt_from_limit(const AccountRequest *request) {
    return request->type == REQUEST_COMMIT ||
           (request->type == REQUEST_LOG_IN && request->client && request->client->account_id);
}

void account_request_start(AccountRequest *request) {
    if (request->service->active_request_count++ < ACCOUNT_SERVICE_MAX_REQUESTS ||
        is_exempt_from_limit(request))
        async_request_resume(&request->async);
    else
        account_request_complete(request, RESPONSE_BUSY);
}

void account_request_cancel(AccountRequest *request) {
    request->client = nullptr;
    async_request_cancel(&request->async);
    // Dequeued at once, or clients that submit and disconnect could fill the queue.
    if (request->is_in_hash_queue) {
        VEC_REMOVE_VALUE(request->service->hash_queue, request);
        account_request_complete(request, RESPONSE_DENIED);
    }
}

void account_request_find_account(AccountRequest *request, const char *folded_name,
                                  const char *ssh_key, AsyncStep *next_step) {
    account_store_queue_find(async_request_begin_transaction(&request->async), folded_name,
                             ssh_key);
    async_request_run_transaction(&request->async, next_step);
}

StoredAccount account_request_get_account(const AccountRequest *request) {
    return account_store_get_found(&request->async.transaction);
}

void account_request_suspend(AccountRequest *request, AsyncStep *next_step) {
    request->async.next_step = next_step;
    request->service->active_request_count--;
    VEC_PUSH(request->service->suspended_requests, request);
}
