#include "net/net_log.h"

#include <stdarg.h>
#include <stdio.h>

#include "net/net_internal.h"

// One token per line.
static constexpr RateLimit LOG_LIMIT = {.interval = 1, .burst = 10};
static constexpr size_t LOG_LINE_SIZE = 256;

void net_log(Net *net, const char *format, ...) {
    NetLog *log = &net->log;
    int64_t window_time =
        net_get_minute_window_time(LOG_LIMIT, uv_now(net->loop) - log->start_time_ms);
    if (!rate_limiter_try_consume(&log->limiter, LOG_LIMIT, window_time)) {
        log->suppressed_count++;
        return;
    }
    char line[LOG_LINE_SIZE];
    if (log->suppressed_count > 0) {
        snprintf(line, sizeof line, "suppressed %d log lines about connection errors",
                 log->suppressed_count);
        net->handler.on_log(net->handler.context, line);
        log->suppressed_count = 0;
    }

    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    // The arguments may contain text that the peer sent.
    for (char *c = line; *c; c++)
        if (*c < ' ' || *c > '~')
            *c = '?';
    net->handler.on_log(net->handler.context, line);
}
