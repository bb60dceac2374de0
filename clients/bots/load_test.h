// Logs in all bots, runs them concurrently and prints the report.
#pragma once

typedef struct {
    const char *host, *port;
    const char *name_prefix, *password;
    int bot_count, chat_percent;
    double keys_per_second, duration_seconds;
} LoadTestSettings;

// Prints the report, or an error. Returns true if every bot stayed connected to the end.
[[nodiscard]] bool load_test_run(const LoadTestSettings *settings);
