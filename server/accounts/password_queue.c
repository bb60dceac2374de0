#include "accounts/password_queue.h"

#include "base/int_math.h"
#include "net/address.h"

// Each hash occupies a core and 19 MiB. One core is left for the event loop.
static int get_max_concurrent_hashes(void) {
    return clamp_int((int)uv_available_parallelism() - 1, 1, 2);
}

static const char *get_rate_limit_name(const AccountRequest *request) {
    return request->folded_name ? request->folded_name : "";
}

static int get_delay_ms(const AccountRequest *request) {
    const LoginRateLimiter *limiter = request->service->rate_limiter;
    return limiter ? login_rate_limiter_get_delay_ms(limiter, request->address,
                                                     get_rate_limit_name(request),
                                                     uv_now(request->service->loop))
                   : 0;
}

static void deny_request(void *context) {
    AccountRequest *request = context;
    account_request_complete(request, RESPONSE_DENIED);
}

// Clients behind an untrusted local proxy all share the loopback address, so there the delay
// applies only to wrong passwords, after verification.
static void handle_wrong_password(AccountRequest *request) {
    AccountService *service = request->service;
    int delay_ms = address_text_is_loopback(request->address) ? get_delay_ms(request) : 0;
    service->wrong_password_count++;
    if (service->rate_limiter)
        login_rate_limiter_record_failure(service->rate_limiter, request->address,
                                          get_rate_limit_name(request),
                                          uv_now(request->service->loop));
    if (log_try_consume_login_token(service->log))
        log_line(service->log, LOG_INFO, "wrong password for '%s' from %s",
                 get_rate_limit_name(request), request->address);
    async_request_sleep(&request->async, request->service->loop, delay_ms, deny_request);
}

static void start_queued_hashes(AccountService *service);

static void on_hashed(void *context) {
    AccountRequest *request = context;
    AccountService *service = request->service;
    service->active_hash_count--;
    start_queued_hashes(service);
    if (request->hash_task.has_succeeded)
        async_request_resume(&request->async);
    else if (request->new_password) // hashing fails only when out of memory
        account_request_complete(request, RESPONSE_BUSY);
    else
        handle_wrong_password(request);
}

static void start_queued_hashes(AccountService *service) {
    while (service->hash_queue.count > 0 &&
           service->active_hash_count < get_max_concurrent_hashes()) {
        AccountRequest *request = service->hash_queue.items[0];
        VEC_REMOVE(service->hash_queue, 0);
        request->is_in_hash_queue = false;
        service->active_hash_count++;
        request->hash_task = (PasswordTask){.on_finished = on_hashed, .context = request};
        if (request->new_password)
            password_hash(request->service->loop, &request->hash_task, request->new_password);
        else
            password_check(request->service->loop, &request->hash_task, request->password,
                           request->stored_hash);
    }
    if (service->hash_queue.count == 0)
        VEC_FREE(service->hash_queue);
}

static void enqueue_request(void *context) {
    AccountRequest *request = context;
    AccountService *service = request->service;
    if (service->active_hash_count + service->hash_queue.count >= ACCOUNT_SERVICE_MAX_HASHES) {
        account_request_complete(request, RESPONSE_BUSY);
        return;
    }
    request->async.next_step = request->step_after_hash;
    request->is_in_hash_queue = true;
    VEC_PUSH(service->hash_queue, request);
    start_queued_hashes(service);
}

void password_queue_hash(AccountRequest *request, const char *password, AsyncStep *next_step) {
    request->new_password = password;
    request->step_after_hash = next_step;
    enqueue_request(request);
}

void password_queue_verify(AccountRequest *request, const char *hash, AsyncStep *next_step) {
    if (!hash || !request->password) {
        deny_request(request);
        return;
    }
    request->new_password = nullptr;
    request->stored_hash = hash;
    request->step_after_hash = next_step;
    async_request_sleep(&request->async, request->service->loop,
                        address_text_is_loopback(request->address) ? 0 : get_delay_ms(request),
                        enqueue_request);
}
