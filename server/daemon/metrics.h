// The server's metrics, and the HTTP endpoint that serves them to Prometheus. Event-loop thread
// only.
#pragma once

#include "daemon/server_state.h"

static constexpr int METRIC_COUNT = 14;

// A counter if `name` ends in "_total", and otherwise a gauge. The strings are static.
typedef struct {
    const char *name, *help;
    double value;
} Metric;

// The server must not be closing.
void metrics_collect(const Server *server, Metric metrics[METRIC_COUNT]);
// Opens the server's `metrics_server`. On failure, `error` has the cause.
[[nodiscard]] bool metrics_listen(Server *server, Buffer *error);
