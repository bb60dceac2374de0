// The server's log on standard error: one line per event, as "time level message", or under
// journald as "<priority>message". The libuv thread pool does the writing, so a slow disk or a full
// pipe never blocks the event loop. Event-loop thread only.
#pragma once

#include <uv.h>

#include "base/buffer.h"
#include "base/rate_limiter.h"

typedef enum { LOG_INFO, LOG_NOTICE, LOG_WARNING, LOG_ERROR } LogLevel;

// Indexed by LogLevel, and terminated by a null pointer.
extern const char *const log_level_names[];

// Owns no memory once its loop has no more work. Fields after `is_rate_limited` are private.
typedef struct {
    uv_loop_t *loop;
    LogLevel minimum_level;
    bool is_journal;
    bool is_rate_limited; // if false, log_try_consume_login_token() always succeeds

    uv_fs_t write_request;
    Buffer active_lines, queued_lines; // being written, and waiting for that write
    size_t written_length;             // of `active_lines`
    int dropped_count;                 // lines that did not fit `queued_lines`
    RateLimiter login_limiter;
    int suppressed_count;    // lines that `login_limiter` rejected
    int64_t summary_time_ms; // when `suppressed_count` may be logged
} Log;

Log log_open(uv_loop_t *loop);
// Control characters in the message become '?'.
[[gnu::format(printf, 3, 4)]] void log_line(Log *log, LogLevel level, const char *format, ...);
// Call before logging a login event, which any remote client can cause. Returns false if the line
// must be suppressed; a later line reports how many were.
[[nodiscard]] bool log_try_consume_login_token(Log *log);
