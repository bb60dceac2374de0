// Decides when the game's changes are encoded and committed, and keeps each batch until its commit
// succeeds. One batch is open while the previous one is written. If the disk is slow or failing,
// changes accumulate as dirty flags in the game, so memory stays bounded. Event-loop thread only.
#pragma once

#include "db/worker_thread.h"
#include "persistence/save_batch.h"
#include "runtime/histogram.h"

// From a change to the submission of its batch, unless there is a waiter.
static constexpr int COMMIT_DELAY_MS = 400;
// Between attempts at a commit that has failed.
static constexpr int COMMIT_RETRY_DELAY_MS = 1000;

typedef struct {
    void (*on_finished)(void *context, bool is_saved);
    void *context;
} CommitWaiter;
typedef VEC(CommitWaiter) CommitWaiterList;

// Set the first four fields, which are borrowed, and zero the rest.
typedef struct {
    GameRef game;
    DbWorker *worker;
    // Called with the error when commits start to fail, and with null when they succeed again.
    void (*on_status_changed)(void *context, const char *error);
    void *context;

    SaveBatch open_batch;      // encoded changes, and the writes that loaders require
    SaveBatch submitted_batch; // no longer dirty in the game, and not yet committed
    CommitWaiterList open_batch_waiters, submitted_batch_waiters;
    bool is_in_flight, is_failing, is_stopped;
    Time submit_deadline_ms; // 0 while there is nothing to submit
    Time retry_time_ms;
    Time cooldown_end_time_ms;
    Time oldest_change_time_ms; // in `submitted_batch`
    uint64_t attempt_time_ns;
    Histogram commit_durations;
} CommitScheduler;

// Encodes, submits or retries whatever is due. Call it once per loop iteration.
void commit_scheduler_run(CommitScheduler *scheduler, Time now_ms);
// When commit_scheduler_run() next has work, or TIME_NEVER.
Time commit_scheduler_get_deadline(const CommitScheduler *scheduler);
// Calls `waiter` once, never from inside this call: when every change made before the next
// commit_scheduler_run() is committed, or when an attempt at that commit fails.
void commit_scheduler_await(CommitScheduler *scheduler, CommitWaiter waiter);
// Whether mail for the hero, or its record as it left the game, has yet to be committed.
bool commit_scheduler_has_uncommitted_rows(const CommitScheduler *scheduler, int64_t hero_id);
// The age of the oldest uncommitted change, or 0 if there is none.
Time commit_scheduler_get_lag_ms(const CommitScheduler *scheduler, Time now_ms);
// For a replaced game: exchanges the old game's open batch with `batch`, which holds the writes
// that loading the new game required. No commit may be in flight or failing.
void commit_scheduler_swap_open_batch(CommitScheduler *scheduler, SaveBatch *batch);
// From the next commit_scheduler_run() on, submits nothing and fails every waiter.
void commit_scheduler_stop(CommitScheduler *scheduler);
// Requires that no commit is in flight and that there is no waiter.
void commit_scheduler_free(CommitScheduler *scheduler);
