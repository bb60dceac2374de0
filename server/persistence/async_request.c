#include "persistence/async_request.h"

#include "base/alloc.h"

void async_request_resume(AsyncRequest *request) {
    if (request->is_cancelled)
        request->on_error(request->context, ASYNC_CANCELLED);
    else
        request->next_step(request->context);
}

Transaction *async_request_begin_transaction(AsyncRequest *request) {
    transaction_clear(&request->transaction);
    return &request->transaction;
}

static void on_transaction_finished(void *context) {
    AsyncRequest *request = context;
    TransactionStatus status = request->transaction.status;
    if (status == TRANSACTION_COMMITTED)
        async_request_resume(request);
    else
        request->on_error(request->context, status == TRANSACTION_CONFLICT
                                                ? ASYNC_CONFLICT
                                                : ASYNC_TRANSACTION_FAILED);
}

void async_request_run_transaction(AsyncRequest *request, AsyncStep *next_step) {
    request->next_step = next_step;
    db_worker_submit_transaction(request->commit_scheduler->worker, &request->transaction,
                                 on_transaction_finished, request);
}

static void on_commit_finished(void *context, bool is_saved) {
    AsyncRequest *request = context;
    if (is_saved)
        async_request_resume(request);
    else
        request->on_error(request->context, ASYNC_COMMIT_FAILED);
}

void async_request_await_commit(AsyncRequest *request, AsyncStep *next_step) {
    request->next_step = next_step;
    commit_scheduler_await(request->commit_scheduler, (CommitWaiter){on_commit_finished, request});
}

static void on_timer_closed(uv_handle_t *timer) {
    AsyncRequest *request = timer->data;
    free(timer);
    async_request_resume(request);
}

static void end_sleep(uv_timer_t *timer) {
    AsyncRequest *request = timer->data;
    request->timer = nullptr;
    uv_close((uv_handle_t *)timer, on_timer_closed);
}

void async_request_sleep(AsyncRequest *request, uv_loop_t *loop, int delay_ms,
                         AsyncStep *next_step) {
    request->next_step = next_step;
    if (delay_ms == 0 || request->is_cancelled) {
        async_request_resume(request);
        return;
    }
    request->timer = NEW(uv_timer_t);
    request->timer->data = request;
    uv_timer_init(loop, request->timer);
    uv_timer_start(request->timer, end_sleep, (uint64_t)delay_ms, 0);
}

void async_request_cancel(AsyncRequest *request) {
    request->is_cancelled = true;
    if (request->timer)
        end_sleep(request->timer);
}

void async_request_free(AsyncRequest *request) {
    transaction_free(&request->transaction);
}
