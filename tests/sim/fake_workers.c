// Replaces the database thread, background tasks, password hashing, the preflight process and the
// log. Tasks run in order, after random delays, and transactions use the real SQLite. Running a
// task and delivering its completion are separate steps.
#include <stdarg.h>
#include <stdio.h>

#include "accounts/password_hash.h"
#include "daemon/restart_preflight_process.h"
#include "oracle.h"
#include "runtime/background_task.h"

SPY_ON(background_task_start);
SPY_ON(db_worker_submit_call);
SPY_ON(db_worker_submit_transaction);
SPY_ON(log_line);
SPY_ON(password_check);
SPY_ON(password_hash);
SPY_ON(preflight_process_start);
SPY_ON(uv_available_parallelism);

static const char outage_error[] = "simulated database outage";

typedef struct {
    void (*on_finished)(void *context, bool has_passed);
    void *context;
} FakePreflight;

static void queue_task(FakeTask task) {
    VEC_PUSH(current_sim->workers.tasks, task);
}

void spy_log_line(Log *, LogLevel level, const char *format, ...) {
    char line[sizeof current_sim->result.detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (level == LOG_ERROR && !strstr(line, outage_error))
        sim_report_violation(current_sim, INVARIANT_NO_SERVER_ERRORS, "%s", line);
}

// The number of concurrent password hashes, and so the output, must not depend on the machine.
unsigned spy_uv_available_parallelism(void) {
    return 2;
}

void spy_db_worker_submit_transaction(DbWorker *, Transaction *transaction,
                                      void (*on_complete)(void *context), void *context) {
    const CommitScheduler *scheduler = &current_sim->server.commit_scheduler;
    bool is_retry = scheduler->is_failing;
    if (transaction == &scheduler->submitted_batch.transaction && !is_retry)
        oracle_record_batch(current_sim);
    queue_task(
        (FakeTask){.transaction = transaction, .on_complete = on_complete, .context = context});
}

void spy_db_worker_submit_call(DbWorker *, void (*work)(Database *db, void *context),
                               void (*on_complete)(void *context), void *context) {
    if (current_sim->server.phase == SERVER_RELOADING) {
        oracle_end_tracking(current_sim);
        oracle_record_heroes_in_play(current_sim);
    }
    queue_task((FakeTask){.database_work = work, .on_complete = on_complete, .context = context});
}

void spy_background_task_start(uv_loop_t *, void (*work)(void *context),
                               void (*on_finished)(void *context), void *context) {
    queue_task((FakeTask){.work = work, .on_complete = on_finished, .context = context});
}

void spy_password_check(uv_loop_t *, PasswordTask *task, const char *password, const char *hash) {
    task->has_succeeded = strcmp(password, hash) == 0;
    queue_task((FakeTask){.on_complete = task->on_finished, .context = task->context});
}

// The hash is the password itself.
void spy_password_hash(uv_loop_t *loop, PasswordTask *task, const char *password) {
    snprintf(task->hash, sizeof task->hash, "%s", password);
    spy_password_check(loop, task, password, task->hash);
}

static void pass_preflight(void *context) {
    FakePreflight *preflight = context;
    preflight->on_finished(preflight->context, true);
    free(preflight);
}

void spy_preflight_process_start(uv_loop_t *, const ServerSettings *, bool, Buffer *,
                                 void (*on_finished)(void *context, bool has_passed),
                                 void *context) {
    FakePreflight *preflight = NEW(FakePreflight);
    *preflight = (FakePreflight){on_finished, context};
    queue_task((FakeTask){.on_complete = pass_preflight, .context = preflight});
}

static void run_transaction(Sim *sim, Transaction *transaction) {
    if (sim->workers.has_crashed || sim->now_ms < sim->workers.outage_end_time_ms) {
        transaction->status = TRANSACTION_FAILED;
        transaction->error.length = 0;
        buffer_append_text(&transaction->error, outage_error);
    } else if (db_run_transaction(sim->database.db, transaction)) {
        sim->result.counts[COUNT_LEVELS_LOADED] +=
            transaction == &sim->server.level_loader.transaction;
        if (transaction == &sim->server.commit_scheduler.submitted_batch.transaction)
            oracle_record_commit(sim);
    } else if (transaction->status == TRANSACTION_FAILED) {
        sim_report_violation(sim, INVARIANT_NO_SERVER_ERRORS, "%s",
                             buffer_get_text(&transaction->error));
    }
}

static void run_task(Sim *sim, FakeTask *task) {
    task->has_run = true;
    if (task->transaction)
        run_transaction(sim, task->transaction);
    else if (task->database_work)
        task->database_work(sim->database.db, task->context);
    else if (task->work)
        task->work(task->context);
}

// Completes the first task, or runs the next one: a worker may be ahead of the event loop.
static void step_once(Sim *sim) {
    FakeWorkers *workers = &sim->workers;
    FakeTask first = workers->tasks.items[0];
    if (first.has_run && (workers->has_crashed || !sim_roll_one_in(sim, 3))) {
        VEC_REMOVE(workers->tasks, 0);
        first.on_complete(first.context);
        return;
    }
    VEC_EACH (task, workers->tasks) {
        if (!task->has_run) {
            run_task(sim, task);
            return;
        }
    }
}

void fake_workers_step(Sim *sim) {
    FakeWorkers *workers = &sim->workers;
    while (workers->tasks.count && sim->now_ms >= workers->next_step_time_ms) {
        step_once(sim);
        if (!sim_roll_one_in(sim, 6))
            continue;
        int max_delay_ms = sim_roll_one_in(sim, 20) ? 900 : 20;
        workers->next_step_time_ms = sim->now_ms + rng_roll_range(&sim->rng, 1, max_delay_ms);
    }
}

void fake_workers_crash(Sim *sim) {
    CommitScheduler *scheduler = &sim->server.commit_scheduler;
    AccountService *accounts = &sim->server.clients.account_service;
    sim->workers.has_crashed = true;
    commit_scheduler_stop(scheduler);
    do {
        while (sim->workers.tasks.count)
            step_once(sim);
        account_service_start_requests(accounts);
        commit_scheduler_run(scheduler, sim->now_ms);
    } while (sim->workers.tasks.count || accounts->new_requests.count);
    VEC_FREE(sim->workers.tasks);
    sim->workers = (FakeWorkers){};
}
