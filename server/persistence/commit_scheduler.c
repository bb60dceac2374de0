#include "persistence/commit_scheduler.h"

#include <assert.h>

#include "base/int_math.h"
#include "game/api/commit_tracking.h"

// Dirty records are encoded as soon as there are this many, so that no batch stalls the loop.
static constexpr int COMMIT_ENCODE_THRESHOLD = 32;
// Above this size of the open batch, changes remain dirty flags until it is submitted.
static constexpr int COMMIT_MAX_BATCH_ROWS = 100'000;
// Each commit rewrites pages that the previous one wrote, so even an awaited commit follows a large
// one only after a cooldown of 1 ms per this many rows.
static constexpr int COMMIT_ROWS_PER_COOLDOWN_MS = 8;

static CommitWaiterList detach_waiters(CommitWaiterList *waiters) {
    CommitWaiterList detached = *waiters;
    *waiters = (CommitWaiterList){};
    return detached;
}

// A waiter that a callback adds stays in `waiters`, for a later commit.
static void notify_waiters(CommitWaiterList *waiters, bool is_saved) {
    CommitWaiterList detached = detach_waiters(waiters);
    VEC_EACH (waiter, detached)
        waiter->on_finished(waiter->context, is_saved);
    VEC_FREE(detached);
}

static void on_attempt_finished(void *context) {
    CommitScheduler *scheduler = context;
    bool is_saved = scheduler->submitted_batch.transaction.status == TRANSACTION_COMMITTED,
         was_failing = scheduler->is_failing;
    scheduler->is_in_flight = false;
    histogram_add(&scheduler->commit_durations,
                  (uv_hrtime() - scheduler->attempt_time_ns) / 1'000'000);
    scheduler->is_failing = !is_saved;
    if (scheduler->is_failing != was_failing)
        scheduler->on_status_changed(
            scheduler->context,
            is_saved ? nullptr : buffer_get_text(&scheduler->submitted_batch.transaction.error));
    if (is_saved) {
        save_batch_clear(&scheduler->submitted_batch);
        game_on_batch_committed(*scheduler->game, scheduler->submitted_batch.sequence);
    } else {
        notify_waiters(&scheduler->open_batch_waiters, false);
    }
    notify_waiters(&scheduler->submitted_batch_waiters, is_saved);
}

static void attempt_commit(CommitScheduler *scheduler, Time now_ms) {
    scheduler->is_in_flight = true;
    scheduler->attempt_time_ns = uv_hrtime();
    scheduler->retry_time_ms = now_ms + COMMIT_RETRY_DELAY_MS;
    db_worker_submit_transaction(scheduler->worker, &scheduler->submitted_batch.transaction,
                                 on_attempt_finished, scheduler);
}

static void submit_open_batch(CommitScheduler *scheduler, Time now_ms) {
    save_batch_encode_changes(*scheduler->game, &scheduler->open_batch);
    SaveBatch empty_batch = scheduler->submitted_batch;
    scheduler->submitted_batch = scheduler->open_batch;
    scheduler->open_batch = empty_batch;
    scheduler->submitted_batch_waiters = detach_waiters(&scheduler->open_batch_waiters);
    scheduler->oldest_change_time_ms = scheduler->submit_deadline_ms - COMMIT_DELAY_MS;
    scheduler->submit_deadline_ms = 0;
    scheduler->cooldown_end_time_ms =
        now_ms + min_int(scheduler->submitted_batch.transaction.statements.count /
                             COMMIT_ROWS_PER_COOLDOWN_MS,
                         COMMIT_DELAY_MS);
    attempt_commit(scheduler, now_ms);
}

static bool has_unsubmitted_changes(const CommitScheduler *scheduler) {
    return save_batch_has_pending_changes(*scheduler->game) ||
           scheduler->open_batch.transaction.statements.count > 0;
}

void commit_scheduler_run(CommitScheduler *scheduler, Time now_ms) {
    if (!scheduler->submit_deadline_ms && has_unsubmitted_changes(scheduler))
        scheduler->submit_deadline_ms = now_ms + COMMIT_DELAY_MS;
    if (save_batch_count_pending_records(*scheduler->game) >= COMMIT_ENCODE_THRESHOLD &&
        !scheduler->is_failing && !scheduler->is_stopped &&
        scheduler->open_batch.transaction.statements.count < COMMIT_MAX_BATCH_ROWS)
        save_batch_encode_changes(*scheduler->game, &scheduler->open_batch);
    if (now_ms < commit_scheduler_get_deadline(scheduler))
        return;
    if (scheduler->is_stopped)
        notify_waiters(&scheduler->open_batch_waiters, false);
    else if (scheduler->is_failing)
        attempt_commit(scheduler, now_ms);
    else if (scheduler->submit_deadline_ms)
        submit_open_batch(scheduler, now_ms);
    else
        notify_waiters(&scheduler->open_batch_waiters, true);
}

Time commit_scheduler_get_deadline(const CommitScheduler *scheduler) {
    bool has_waiters = scheduler->open_batch_waiters.count > 0;
    if (scheduler->is_stopped)
        return has_waiters ? 0 : TIME_NEVER;
    if (scheduler->is_in_flight)
        return TIME_NEVER;
    if (scheduler->is_failing)
        return scheduler->retry_time_ms;
    if (has_waiters)
        return scheduler->submit_deadline_ms
                   ? min_int64(scheduler->cooldown_end_time_ms, scheduler->submit_deadline_ms)
                   : 0;
    return scheduler->submit_deadline_ms || has_unsubmitted_changes(scheduler)
               ? scheduler->submit_deadline_ms
               : TIME_NEVER;
}

void commit_scheduler_await(CommitScheduler *scheduler, CommitWaiter waiter) {
    VEC_PUSH(scheduler->open_batch_waiters, waiter);
}

bool commit_scheduler_has_uncommitted_rows(const CommitScheduler *scheduler, int64_t hero_id) {
    return save_batch_has_pending_mail(*scheduler->game, hero_id) ||
           save_batch_has_departed_hero(&scheduler->open_batch, hero_id) ||
           save_batch_has_departed_hero(&scheduler->submitted_batch, hero_id);
}

Time commit_scheduler_get_lag_ms(const CommitScheduler *scheduler, Time now_ms) {
    if (scheduler->is_in_flight || scheduler->is_failing)
        return now_ms - scheduler->oldest_change_time_ms;
    return scheduler->submit_deadline_ms
               ? now_ms - (scheduler->submit_deadline_ms - COMMIT_DELAY_MS)
               : 0;
}

void commit_scheduler_swap_open_batch(CommitScheduler *scheduler, SaveBatch *batch) {
    assert(!scheduler->is_in_flight && !scheduler->is_failing);
    SaveBatch old_batch = scheduler->open_batch;
    scheduler->open_batch = *batch;
    *batch = old_batch;
}

void commit_scheduler_stop(CommitScheduler *scheduler) {
    scheduler->is_stopped = true;
}

void commit_scheduler_free(CommitScheduler *scheduler) {
    assert(!scheduler->is_in_flight && scheduler->open_batch_waiters.count == 0);
    save_batch_free(&scheduler->open_batch);
    save_batch_free(&scheduler->submitted_batch);
}
