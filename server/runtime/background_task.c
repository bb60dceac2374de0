#include "runtime/background_task.h"

#include "base/alloc.h"
#include "base/process_limits.h"

static constexpr int NICENESS = 10;

typedef struct {
    uv_work_t request;
    void (*work)(void *context);
    void (*on_finished)(void *context);
    void *context;
} BackgroundTask;

static void run_at_low_priority(void *argument) {
    const BackgroundTask *task = argument;
    process_lower_priority(NICENESS);
    task->work(task->context);
}

// The work gets its own thread because niceness cannot be lowered again, and the threads of the
// libuv pool also write the log.
static void run_on_new_thread(uv_work_t *request) {
    BackgroundTask *task = request->data;
    uv_thread_t thread;
    if (uv_thread_create(&thread, run_at_low_priority, task) == 0)
        uv_thread_join(&thread);
    else
        task->work(task->context);
}

static void on_work_finished(uv_work_t *request, int) {
    BackgroundTask *task = request->data;
    task->on_finished(task->context);
    free(task);
}

void background_task_start(uv_loop_t *loop, void (*work)(void *context),
                           void (*on_finished)(void *context), void *context) {
    BackgroundTask *task = NEW(BackgroundTask);
    *task = (BackgroundTask){
        .request.data = task, .work = work, .on_finished = on_finished, .context = context};
    uv_queue_work(loop, &task->request, run_on_new_thread, on_work_finished);
}
