#include "admin/maintenance_commands.h"

#include "daemon/hot_restart.h"
#include "daemon/metrics.h"
#include "daemon/world_reload.h"
#include "runtime/background_task.h"

static constexpr Time FINAL_WARNING_MS = 10'000; // before a scheduled shutdown

// A whole value has no fraction in JSON, so that a count is an integer there.
static json_t *make_json_number(double value) {
    json_int_t integer = (json_int_t)value;
    return (double)integer == value ? json_integer(integer) : json_real(value);
}

void maintenance_report_status(AdminRequest *request) {
    Metric metrics[METRIC_COUNT];
    metrics_collect(request->server, metrics);
    buffer_format(&request->text_output, "%-23s %s", "version", GLOAM_VERSION);
    admin_request_set_json(request, "version", json_string(GLOAM_VERSION));
    for (const Metric *metric = metrics; metric < metrics + METRIC_COUNT; metric++) {
        buffer_format(&request->text_output, "\n%-23s %.15g", metric->name, metric->value);
        admin_request_set_json(request, metric->name, make_json_number(metric->value));
    }
    admin_request_send_output(request);
}

// Runs in a background task, with its own database connection, which reads a snapshot and blocks no
// commit.
static void copy_database(void *context) {
    AdminRequest *request = context;
    Database *db =
        db_open_read_only(request->server->settings->database_path, db_migrations, &request->error);
    if (!db)
        return;
    db_write_backup(db, request->command.subject, &request->error);
    db_close(db);
}

static void on_database_copied(void *context) {
    AdminRequest *request = context;
    const char *path = request->command.subject;
    admin_request_set_json(request, "file", admin_protocol_make_json_string(path));
    if (request->error.length)
        admin_request_fail(request, "cannot back up to %s: %s", path,
                           buffer_get_text(&request->error));
    else
        admin_request_succeed(request, "backed up to %s", path);
}

static void start_backup(void *context) {
    AdminRequest *request = context;
    background_task_start(request->server->loop, copy_database, on_database_copied, request);
}

// A server whose commits fail needs a backup most, so the backup proceeds.
static void on_backup_commit_failed(void *context, AsyncError) {
    start_backup(context);
}

void maintenance_back_up(AdminRequest *request) {
    request->async.on_error = on_backup_commit_failed;
    async_request_await_commit(&request->async, start_backup);
}

static void on_operation_finished(void *request, bool has_succeeded, const char *message) {
    if (has_succeeded)
        admin_request_succeed(request, "%s", message);
    else
        admin_request_fail(request, "%s", message);
}

void maintenance_reload(AdminRequest *request) {
    world_reload_start(request->server, request->command.is_forced, on_operation_finished, request);
}

static int detach_socket(void *context) {
    AdminRequest *request = context;
    int socket = request_server_duplicate_socket(request->connection);
    admin_request_discard(request);
    return socket;
}

void maintenance_restart(AdminRequest *request) {
    RestartRequester requester = {.on_failed = on_operation_finished,
                                  .detach_socket = detach_socket,
                                  .context = request,
                                  .wants_json = request->command.wants_json};
    hot_restart_start(request->server, request->command.is_forced, requester);
}

static void on_shutdown_timer(uv_timer_t *timer);

static int get_seconds_left(const Server *server) {
    return (int)((server->shutdown_time_ms - server_get_time(server) + 999) / 1000);
}

static void advance_countdown(Server *server, const char *reason) {
    Time now_ms = server_get_time(server), remaining_ms = server->shutdown_time_ms - now_ms;
    if (remaining_ms <= 0) {
        server->is_stop_requested = true;
        return;
    }
    Message warning = {.id = LABEL_SHUTDOWN_SOON, .n = get_seconds_left(server), .text = reason};
    session_manager_broadcast(server->clients.session_manager, &warning, now_ms);
    uv_timer_start(&server->shutdown_timer, on_shutdown_timer,
                   (uint64_t)(remaining_ms > FINAL_WARNING_MS ? remaining_ms - FINAL_WARNING_MS
                                                              : remaining_ms),
                   0);
}

static void on_shutdown_timer(uv_timer_t *timer) {
    advance_countdown(timer->data, "");
}

void maintenance_shut_down(AdminRequest *request) {
    Server *server = request->server;
    int delay_seconds = request->command.seconds;
    const char *reason = buffer_get_text(&request->sanitized_text);
    bool is_counting_down = server->shutdown_time_ms != 0;
    // Any misspelling of "cancel" arrives as a reason.
    if (is_counting_down && delay_seconds == 0 && *reason && !request->command.is_text_literal) {
        admin_request_fail(
            request,
            "a shutdown is due in %d s and '%s' is not a command: use shutdown cancel, "
            "shutdown now or shutdown --in TIME",
            get_seconds_left(server), reason);
        return;
    }
    if (*reason)
        buffer_format(&request->text_output, " (%s)", reason);
    if (is_counting_down)
        buffer_format(&request->text_output, ", instead of in %d s", get_seconds_left(server));
    server->shutdown_time_ms = server_get_time(server) + (Time)delay_seconds * 1000;
    session_manager_set_shutdown_reason(server->clients.session_manager, reason);
    advance_countdown(server, reason);
    admin_request_succeed(request, "shutting down in %d s%s", delay_seconds,
                          buffer_get_text(&request->text_output));
}

void maintenance_cancel_shutdown(AdminRequest *request) {
    Server *server = request->server;
    if (!server->shutdown_time_ms) {
        admin_request_fail(request, "no shutdown is scheduled");
        return;
    }
    int seconds_left = get_seconds_left(server);
    uv_timer_stop(&server->shutdown_timer);
    server->shutdown_time_ms = 0;
    session_manager_set_shutdown_reason(server->clients.session_manager, "");
    session_manager_broadcast(server->clients.session_manager,
                              &(Message){.id = LABEL_SHUTDOWN_CANCELLED}, server_get_time(server));
    admin_request_succeed(request, "cancelled the shutdown that was due in %d s", seconds_left);
}
