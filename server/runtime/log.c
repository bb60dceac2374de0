#include "runtime/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static constexpr size_t MESSAGE_SIZE = 1024;            // a longer message is truncated
static constexpr size_t QUEUE_MAX_BYTES = 256UL * 1024; // further lines are counted and dropped
static constexpr RateLimit LOGIN_LINE_LIMIT = {.interval = 50, .burst = 200}; // 200 per 10 s
static constexpr int64_t SUMMARY_DELAY_MS = 10'000;

const char *const log_level_names[] = {"info", "notice", "warning", "error", nullptr};

// JOURNAL_STREAM identifies the stream that systemd connected, which a wrapper script may have
// replaced.
static bool is_stderr_journal(void) {
    const char *journal = getenv("JOURNAL_STREAM");
    struct stat status;
    char name[2 * sizeof "18446744073709551615"];
    if (!journal || fstat(STDERR_FILENO, &status) != 0)
        return false;
    snprintf(name, sizeof name, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    return strcmp(name, journal) == 0;
}

Log log_open(uv_loop_t *loop) {
    return (Log){.loop = loop, .is_journal = is_stderr_journal(), .is_rate_limited = true};
}

static void append_line(Log *log, LogLevel level, const char *message) {
    constexpr int SYSLOG_INFO = 6; // syslog priorities decrease with severity
    Buffer *lines = &log->queued_lines;
    if (log->is_journal) {
        buffer_format(lines, "<%d>", SYSLOG_INFO - (int)level);
    } else {
        char timestamp[sizeof "2000-01-01T00:00:00Z"];
        time_t now_seconds = time(nullptr);
        strftime(timestamp, sizeof timestamp, "%FT%TZ", gmtime_r(&now_seconds, &(struct tm){}));
        buffer_format(lines, "%s %s ", timestamp, log_level_names[level]);
    }
    for (const unsigned char *c = (const unsigned char *)message; *c; c++)
        buffer_append_byte(lines, *c < ' ' || *c == 0x7f ? '?' : *c);
    buffer_append_byte(lines, '\n');
}

static void start_next_write(Log *log);

static void on_written(uv_fs_t *request) {
    Log *log = request->data;
    // There is nowhere to report a failure, so the rest of these lines is dropped.
    log->written_length = request->result > 0 ? log->written_length + (size_t)request->result
                                              : log->active_lines.length;
    uv_fs_req_cleanup(request);
    start_next_write(log);
}

static void start_next_write(Log *log) {
    if (log->written_length == log->active_lines.length) {
        if (log->dropped_count) {
            char message[MESSAGE_SIZE];
            snprintf(message, sizeof message, "log queue overflow: dropped %d lines",
                     log->dropped_count);
            append_line(log, LOG_WARNING, message);
        }
        buffer_free(&log->active_lines);
        log->active_lines = log->queued_lines;
        log->queued_lines = (Buffer){};
        log->written_length = 0;
        log->dropped_count = 0;
        log->write_request.data = log;
    }
    uv_buf_t remaining = {.base = log->active_lines.bytes,
                          .len = log->active_lines.length - log->written_length};
    if (remaining.len > 0) {
        remaining.base += log->written_length;
        uv_fs_write(log->loop, &log->write_request, STDERR_FILENO, &remaining, 1, -1, on_written);
    }
}

void log_line(Log *log, LogLevel level, const char *format, ...) {
    if (level < log->minimum_level)
        return;
    if (log->queued_lines.length > QUEUE_MAX_BYTES) {
        log->dropped_count++;
        return;
    }
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    append_line(log, level, message);
    if (log->active_lines.length == 0)
        start_next_write(log);
}

bool log_try_consume_login_token(Log *log) {
    int64_t now_ms = (int64_t)uv_now(log->loop);
    if (log->suppressed_count > 0 && now_ms >= log->summary_time_ms) {
        log_line(log, LOG_INFO, "rate limit: suppressed %d lines about logins",
                 log->suppressed_count);
        log->suppressed_count = 0;
    }
    if (!log->is_rate_limited ||
        rate_limiter_try_consume(&log->login_limiter, LOGIN_LINE_LIMIT, now_ms))
        return true;
    if (log->suppressed_count++ == 0)
        log->summary_time_ms = now_ms + SUMMARY_DELAY_MS;
    return false;
}
