#include "net/input_limiter.h"

#include <sys/param.h>

#include "net/connection.h"

// One token per byte.
static constexpr RateLimit FLOOD_LIMIT = {.interval = 1, .burst = 4 * 1024 * 1024};

// One token per millisecond that the fastest typist would need. Nobody sustains more than 8 KB or
// 125 reads per second.
static constexpr RateLimit PACING_LIMIT = {.interval = 1, .burst = 2000};
static constexpr int64_t TYPED_BYTES_PER_MS = 8;
static constexpr int64_t MIN_READ_COST_MS = 8;

// All paused connections share one read per millisecond, so that any number of them costs the other
// players no more than one does.
static constexpr RateLimit PAUSED_READ_LIMIT = {.interval = 1, .burst = 0};
static constexpr int64_t PAUSED_READ_BYTES = 4096;

static void set_paused(Connection *connection, bool is_paused) {
    connection->input_limiter.is_paused = is_paused;
    if (connection->transport->set_paused)
        connection->transport->set_paused(connection, is_paused);
    connection_update_poll(connection);
}

static void on_resume_timer(uv_timer_t *timer) {
    set_paused(timer->data, false);
}

static void pace_input(Connection *connection, int64_t length, int64_t now_ms) {
    InputLimiter *limiter = &connection->input_limiter;
    rate_limiter_consume(&limiter->pacing, PACING_LIMIT,
                         MAX(length / TYPED_BYTES_PER_MS, MIN_READ_COST_MS), now_ms);
    if (rate_limiter_count_used(limiter->pacing, PACING_LIMIT, now_ms) <= PACING_LIMIT.burst)
        return;
    rate_limiter_cap_used(&limiter->pacing, PACING_LIMIT, PACING_LIMIT.burst, now_ms);
    if (limiter->is_paused)
        return;

    RateLimiter *shared = &connection->net->paused_read_limiter;
    rate_limiter_consume(shared, PAUSED_READ_LIMIT, MAX(length / PAUSED_READ_BYTES, 1), now_ms);
    int64_t delay_ms = rate_limiter_count_used(*shared, PAUSED_READ_LIMIT, now_ms);
    uv_timer_start(&limiter->resume_timer, on_resume_timer, (uint64_t)delay_ms, 0);
    set_paused(connection, true);
}

bool input_limiter_record_read(Connection *connection, size_t length) {
    InputLimiter *limiter = &connection->input_limiter;
    uint64_t now_ms = uv_now(connection->net->loop);
    connection->net->statistics.bytes_received += length;

    int64_t window_time = net_get_minute_window_time(FLOOD_LIMIT, now_ms - limiter->start_time_ms);
    rate_limiter_consume(&limiter->flood, FLOOD_LIMIT, (int64_t)length, window_time);
    if (rate_limiter_count_used(limiter->flood, FLOOD_LIMIT, window_time) > FLOOD_LIMIT.burst)
        connection_drop(connection, "received more than 4 MiB in one minute");
    if (length > 0 && connection->state != CONNECTION_CLOSED)
        pace_input(connection, (int64_t)length, (int64_t)now_ms);
    return connection_is_live(connection);
}
