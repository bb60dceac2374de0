#include "daemon/metrics.h"

#include <errno.h>
#include <inttypes.h>

#include "base/count_of.h"
#include "net/address.h"

static double to_seconds(uint64_t duration_ms) {
    return (double)duration_ms / 1000;
}

void metrics_collect(const Server *server, Metric metrics[METRIC_COUNT]) {
    const ClientList *clients = &server->clients;
    NetStatistics net = net_get_statistics(server->net);
    Time now_ms = server_get_time(server);
    const Metric collected[] = {
        {"uptime_seconds", "Time since this program started",
         to_seconds((uint64_t)(now_ms - server->start_time_ms))},
        {"players", "Heroes online", game_get_online_count(server->game)},
        {"connections", "Open connections on all transports", net.connection_count},
        {"logins_waiting", "Passwords waiting to be hashed",
         clients->account_service.hash_queue.count},
        {"saving_fails", "1 while commits fail", server->commit_scheduler.is_failing},
        {"commit_age_seconds", "Age of the oldest uncommitted change",
         to_seconds((uint64_t)commit_scheduler_get_lag_ms(&server->commit_scheduler, now_ms))},
        {"commit_max_seconds", "Longest commit duration",
         to_seconds(server->commit_scheduler.commit_durations.maximum_ms)},
        {"loop_delay_max_seconds", "Longest event-loop iteration",
         to_seconds(server->iteration_durations.maximum_ms)},
        {"actions_total", "Game commands received",
         (double)session_manager_get_command_count(clients->session_manager)},
        {"frames_total", "Writes to players", (double)clients->frame_count},
        {"received_bytes_total", "Bytes received from players", (double)net.bytes_received},
        {"sent_bytes_total", "Bytes sent to players", (double)net.bytes_sent},
        {"refusals_total", "Connections and logins rejected by a limit or a ban",
         (double)(net.rejection_count + clients->account_service.rejection_count)},
        {"wrong_passwords_total", "Wrong passwords on all transports",
         (double)clients->account_service.wrong_password_count},
    };
    static_assert(COUNT_OF(collected) == METRIC_COUNT, "METRIC_COUNT must match the table");
    memcpy(metrics, collected, sizeof collected);
}

static void append_header(Buffer *output, const char *name, const char *help, const char *type) {
    buffer_format(output, "# HELP gloam_%s %s.\n# TYPE gloam_%s %s\n", name, help, name, type);
}

// Prometheus buckets are cumulative, and those of `histogram` are not.
static void append_histogram(Buffer *output, const char *name, const char *help,
                             const Histogram *histogram) {
    append_header(output, name, help, "histogram");
    uint64_t count = 0;
    for (int i = 0; i < HISTOGRAM_BUCKET_COUNT; i++) {
        count += histogram->buckets[i];
        buffer_format(output, "gloam_%s_bucket{le=\"", name);
        if (i < HISTOGRAM_BUCKET_COUNT - 1)
            buffer_format(output, "%g", to_seconds(1U << i));
        else
            buffer_append_text(output, "+Inf");
        buffer_format(output, "\"} %" PRIu64 "\n", count);
    }
    buffer_format(output, "gloam_%s_sum %.15g\ngloam_%s_count %" PRIu64 "\n", name,
                  to_seconds(histogram->sum_ms), name, count);
}

static void append_metrics(const Server *server, Buffer *output) {
    Metric metrics[METRIC_COUNT];
    metrics_collect(server, metrics);
    for (const Metric *metric = metrics; metric < metrics + METRIC_COUNT; metric++) {
        append_header(output, metric->name, metric->help,
                      strstr(metric->name, "_total") ? "counter" : "gauge");
        buffer_format(output, "gloam_%s %.15g\n", metric->name, metric->value);
    }
    append_histogram(output, "loop_delay_seconds", "Duration of event-loop iterations",
                     &server->iteration_durations);
    append_histogram(output, "commit_seconds", "Duration of commits",
                     &server->commit_scheduler.commit_durations);
}

static void on_http_request(void *context, RequestConnection *connection, Buffer *request) {
    static const char expected_prefix[] = "GET /metrics";
    const char *line = buffer_get_text(request);
    bool is_found = strncmp(line, expected_prefix, strlen(expected_prefix)) == 0 &&
                    strspn(line + strlen(expected_prefix), " ?");
    Buffer body = {}, response = {};
    if (is_found)
        append_metrics(context, &body);
    else
        buffer_append_text(&body, "Not found: the only path is /metrics.\n");
    buffer_format(&response,
                  "HTTP/1.1 %s\r\nContent-Type: text/plain; version=0.0.4\r\n"
                  "Content-Length: %zu\r\nConnection: close\r\n\r\n",
                  is_found ? "200 OK" : "404 Not Found", body.length);
    buffer_append(&response, body.bytes, body.length);
    buffer_free(&body);
    request_server_send_response(connection, &response);
}

bool metrics_listen(Server *server, Buffer *error) {
    Address address;
    const char *error_message = nullptr;
    int socket = address_resolve(server->settings->metrics_address, &address, 1, &error_message)
                     ? address_listen(&address)
                     : -1;
    if (socket >= 0)
        server->metrics_server = request_server_open(
            server->loop, socket, (RequestHandler){"\r\n\r\n", on_http_request, server});
    if (!server->metrics_server) {
        buffer_append_text(error, error_message ? error_message : strerror(errno));
        return false;
    }
    Buffer name = {};
    address_format_with_port(&address, &name);
    log_line(server->log, LOG_INFO, "metrics are at http://%s/metrics", buffer_get_text(&name));
    buffer_free(&name);
    return true;
}
