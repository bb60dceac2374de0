#include "db/worker_thread.h"

#include <assert.h>

#include "base/process_limits.h"

// On a core shared with a saturated event loop, the thread still gets a quarter of the CPU time.
// With only the tenth that it needs on average, commits fall seconds behind.
static constexpr int NICE_INCREMENT = 5;
// About the time that db_run_transaction() runs between yields, each of which forfeits the rest of
// a time slice.
static constexpr uint64_t TIME_SLICE_US = 200;

typedef struct {
    Transaction *transaction; // if null, `work` is called instead
    void (*work)(Database *db, void *context);
    void (*on_complete)(void *context);
    void *context;
} DbTask;

typedef VEC(DbTask) DbTaskList;

struct DbWorker {
    Database *db;
    uv_thread_t thread;
    uv_async_t completion_async;
    uv_cond_t pending_condition;
    uv_mutex_t mutex; // guards the members below
    DbTaskList pending, completed;
    bool is_stopping;
};

// The caller holds the mutex.
static DbTaskList drain_tasks(DbTaskList *tasks) {
    DbTaskList drained = *tasks;
    *tasks = (DbTaskList){};
    return drained;
}

// Blocks until tasks are pending, and returns them. Returns none if the thread must stop.
static DbTaskList wait_for_tasks(DbWorker *worker) {
    uv_mutex_lock(&worker->mutex);
    while (worker->pending.count == 0 && !worker->is_stopping)
        uv_cond_wait(&worker->pending_condition, &worker->mutex);
    DbTaskList tasks = drain_tasks(&worker->pending);
    uv_mutex_unlock(&worker->mutex);
    return tasks;
}

static void run_worker(void *argument) {
    DbWorker *worker = argument;
    process_lower_priority(NICE_INCREMENT);
    process_set_time_slice(TIME_SLICE_US);
    for (DbTaskList tasks = wait_for_tasks(worker); tasks.count; tasks = wait_for_tasks(worker)) {
        VEC_EACH (task, tasks) {
            if (task->transaction)
                db_run_transaction(worker->db, task->transaction);
            else
                task->work(worker->db, task->context);
            uv_mutex_lock(&worker->mutex);
            VEC_PUSH(worker->completed, *task);
            uv_mutex_unlock(&worker->mutex);
            uv_async_send(&worker->completion_async);
        }
        VEC_FREE(tasks);
    }
}

static void on_tasks_completed(uv_async_t *handle) {
    DbWorker *worker = handle->data;
    uv_mutex_lock(&worker->mutex);
    DbTaskList tasks = drain_tasks(&worker->completed);
    uv_mutex_unlock(&worker->mutex);
    VEC_EACH (task, tasks)
        task->on_complete(task->context);
    VEC_FREE(tasks);
}

DbWorker *db_worker_start(uv_loop_t *loop, Database *db) {
    DbWorker *worker = NEW(DbWorker);
    worker->db = db;
    worker->completion_async.data = worker;
    // Like out of memory, failure to create these at startup is unrecoverable.
    if (uv_mutex_init(&worker->mutex) || uv_cond_init(&worker->pending_condition) ||
        uv_async_init(loop, &worker->completion_async, on_tasks_completed) ||
        uv_thread_create(&worker->thread, run_worker, worker)) {
        fputs("cannot start the database worker thread\n", stderr);
        abort();
    }
    return worker;
}

static void enqueue_task(DbWorker *worker, DbTask task) {
    uv_mutex_lock(&worker->mutex);
    VEC_PUSH(worker->pending, task);
    uv_cond_signal(&worker->pending_condition);
    uv_mutex_unlock(&worker->mutex);
}

void db_worker_submit_transaction(DbWorker *worker, Transaction *transaction,
                                  void (*on_complete)(void *context), void *context) {
    enqueue_task(worker, (DbTask){transaction, nullptr, on_complete, context});
}

void db_worker_submit_call(DbWorker *worker, void (*work)(Database *db, void *context),
                           void (*on_complete)(void *context), void *context) {
    enqueue_task(worker, (DbTask){nullptr, work, on_complete, context});
}

static void on_async_closed(uv_handle_t *handle) {
    free(handle->data);
}

void db_worker_stop(DbWorker *worker) {
    uv_mutex_lock(&worker->mutex);
    worker->is_stopping = true;
    uv_cond_signal(&worker->pending_condition);
    uv_mutex_unlock(&worker->mutex);
    uv_thread_join(&worker->thread);

    assert(worker->pending.count == 0 && worker->completed.count == 0);
    uv_cond_destroy(&worker->pending_condition);
    uv_mutex_destroy(&worker->mutex);
    uv_close((uv_handle_t *)&worker->completion_async, on_async_closed);
}
