// An asynchronous operation as a chain of steps on the event loop. A step ends either by completing
// the operation, or with exactly one call below that names the next step. That call may continue
// or fail the chain before it returns, so the step must not use the request afterwards.
// Event-loop thread only.
#pragma once

#include "persistence/commit_scheduler.h"

// `context` is that of the AsyncRequest: the struct that embeds it.
typedef void AsyncStep(void *context);

typedef enum {
    ASYNC_CANCELLED,
    ASYNC_CONFLICT, // the transaction violated a uniqueness constraint
    ASYNC_TRANSACTION_FAILED,
    ASYNC_COMMIT_FAILED, // of the game's changes
} AsyncError;

// Set the first three fields and zero the rest.
typedef struct {
    CommitScheduler *commit_scheduler;
    // Called in place of the next step. A step may replace it for the rest of the chain.
    void (*on_error)(void *context, AsyncError error);
    void *context;

    AsyncStep *next_step;
    Transaction transaction; // holds its results or its error until the next one begins
    uv_timer_t *timer;       // null unless the request is sleeping
    bool is_cancelled;
} AsyncRequest;

// Empties the request's transaction and returns it, to be filled with statements.
Transaction *async_request_begin_transaction(AsyncRequest *request);
// Runs the transaction on the database thread.
void async_request_run_transaction(AsyncRequest *request, AsyncStep *next_step);
// Waits until every change to the game so far is committed.
void async_request_await_commit(AsyncRequest *request, AsyncStep *next_step);
// Continues at once if `delay_ms` is 0.
void async_request_sleep(AsyncRequest *request, uv_loop_t *loop, int delay_ms,
                         AsyncStep *next_step);
// Calls `next_step` unless the request is cancelled. For waits that the owner implements itself.
void async_request_resume(AsyncRequest *request);

// No further step runs: `on_error` is called when the current wait ends, never from inside this
// call. A sleep ends early, but a submitted transaction still runs.
void async_request_cancel(AsyncRequest *request);
// The request must not be waiting.
void async_request_free(AsyncRequest *request);
