// Loads evicted levels that the game requests, one at a time. Event-loop thread only.
#pragma once

#include "persistence/commit_scheduler.h"
#include "runtime/log.h"

// Set the first three fields, which are borrowed, and zero the rest.
typedef struct {
    uv_loop_t *loop;
    Log *log;
    CommitScheduler *commit_scheduler;

    Transaction transaction;
    LevelKey level_key;
    bool is_in_flight;
    uint64_t retry_time_ms; // by uv_now(); the game repeats a request that has failed
} LevelLoader;

// Starts the next requested load, unless one is in flight. Call it once per loop iteration.
void level_loader_run(LevelLoader *loader);
