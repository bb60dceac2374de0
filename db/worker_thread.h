// The thread that owns the database while the server runs. Tasks run in submission order, and their
// callbacks run on the event loop in the same order. Event-loop thread only.
#pragma once

#include <uv.h>

#include "db/database.h"

typedef struct DbWorker DbWorker;

// The worker has exclusive use of `db` until db_worker_stop() returns.
[[nodiscard]] DbWorker *db_worker_start(uv_loop_t *loop, Database *db);
// The worker owns `transaction` until it calls `on_complete`, which never happens during this call.
// The queue has no limit of its own: each caller must bound its outstanding tasks.
void db_worker_submit_transaction(DbWorker *worker, Transaction *transaction,
                                  void (*on_complete)(void *context), void *context);
// Queues a call of `work` on the worker thread, in order with the transactions.
void db_worker_submit_call(DbWorker *worker, void (*work)(Database *db, void *context),
                           void (*on_complete)(void *context), void *context);
// Every task must have completed. The event loop frees `worker` in its next iteration.
void db_worker_stop(DbWorker *worker);
