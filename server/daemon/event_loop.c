#include "daemon/event_loop.h"

#include <signal.h>
#include <unistd.h>

#include "base/int_math.h"
#include "base/process_limits.h"
#include "daemon/certificate_reload.h"

// How long a stopping server keeps retrying its final commit.
static constexpr Time FINAL_COMMIT_TIMEOUT_MS = 5000;
static constexpr int MAX_SOCKETS_PER_ITERATION = 24; // see event_loop_on_socket_served()
static constexpr int SCHEDULER_SLICE_US = 100;       // the minimum that Linux accepts

static const int handled_signals[SERVER_SIGNAL_COUNT] = {SIGINT, SIGTERM, SIGHUP};

void event_loop_pause(Server *server, CommitWaiter waiter) {
    server->phase = SERVER_COMMITTING;
    server->clients.is_paused = server->clients.account_service.is_paused = true;
    commit_scheduler_await(&server->commit_scheduler, waiter);
}

void event_loop_resume(Server *server) {
    server->phase = SERVER_RUNNING;
    account_service_resume(&server->clients.account_service);
    client_list_resume(&server->clients);
}

void event_loop_close(Server *server) {
    server->phase = SERVER_CLOSING;
    commit_scheduler_stop(&server->commit_scheduler);
    net_stop(server->net);
    server->net = nullptr;
    client_list_cancel_requests(&server->clients);
    account_service_resume(&server->clients.account_service);
    if (server->admin_server)
        unlink(server->settings->control_path);
    request_server_close(server->admin_server);
    request_server_close(server->metrics_server);
}

static void on_final_commit(void *context, bool is_saved) {
    Server *server = context;
    Time now_ms = server_get_time(server);
    if (!is_saved && now_ms < server->final_commit_deadline_ms) {
        commit_scheduler_await(&server->commit_scheduler, (CommitWaiter){on_final_commit, server});
        return;
    }
    if (is_saved)
        log_line(server->log, LOG_NOTICE, "everything is saved");
    else
        log_line(server->log, LOG_ERROR,
                 "final commit failed: changes since the last successful commit are lost");
    server->is_saved = is_saved;
    session_manager_shut_down(server->clients.session_manager, is_saved, now_ms);
    event_loop_close(server);
}

static void begin_shutdown(Server *server) {
    log_line(server->log, LOG_NOTICE, "stopping");
    server->final_commit_deadline_ms = server_get_time(server) + FINAL_COMMIT_TIMEOUT_MS;
    event_loop_pause(server, (CommitWaiter){on_final_commit, server});
}

bool event_loop_is_finished(const Server *server) {
    const ClientList *clients = &server->clients;
    return server->phase == SERVER_CLOSING && !clients->first &&
           clients->account_service.active_request_count == 0 &&
           clients->account_service.new_requests.count == 0 &&
           !server->commit_scheduler.is_in_flight && !server->level_loader.is_in_flight &&
           server->admin_request_count == 0;
}

// Considers only the work that event_loop_run_iteration() does in the current phase.
static Time get_next_deadline(const Server *server, Time now_ms) {
    const ClientList *clients = &server->clients;
    if (clients->account_service.new_requests.count ||
        (server->is_stop_requested && server->phase == SERVER_RUNNING))
        return now_ms;
    if (server->phase == SERVER_RELOADING)
        return TIME_NEVER;
    Time deadline_ms = commit_scheduler_get_deadline(&server->commit_scheduler);
    if (clients->is_paused)
        return deadline_ms;
    deadline_ms = min_int64(deadline_ms, game_get_next_deadline_ms(server->game));
    return min_int64(deadline_ms, session_manager_get_next_deadline(clients->session_manager));
}

// The game advances before the commit scheduler runs, so that a batch includes the changes of those
// who wait for it. Frames go last, so that each player gets one write for the whole iteration.
Time event_loop_run_iteration(Server *server) {
    ClientList *clients = &server->clients;
    Time now_ms = server_get_time(server);

    if (server->is_stop_requested && server->phase == SERVER_RUNNING)
        begin_shutdown(server);
    if (!clients->is_paused)
        game_advance_time(server->game, now_ms);
    account_service_start_requests(&clients->account_service);
    if (!clients->is_paused) {
        resume_token_expire_all(&clients->resume_tokens, now_ms);
        level_loader_run(&server->level_loader);
    }
    if (server->phase != SERVER_RELOADING)
        commit_scheduler_run(&server->commit_scheduler, now_ms);
    if (!clients->is_paused) { // a commit waiter may have resumed play
        net_begin_batch(server->net);
        session_manager_flush(clients->session_manager, now_ms);
        net_end_batch(server->net);
    }
    return get_next_deadline(server, now_ms);
}

// Waking the loop is enough, since an iteration runs before the next poll.
static void on_wakeup_timer(uv_timer_t *) {
}

static void schedule_wakeup(Server *server, Time deadline_ms) {
    if (deadline_ms == TIME_NEVER) {
        uv_timer_stop(&server->wakeup_timer);
        return;
    }
    Time now_ms = server_get_time(server);
    uint64_t delay_ms = deadline_ms > now_ms ? (uint64_t)(deadline_ms - now_ms) : 0;
    uv_timer_start(&server->wakeup_timer, on_wakeup_timer, delay_ms, 0);
}

// These are the last handles, so uv_run() then returns.
static void close_handles(Server *server) {
    db_worker_stop(server->commit_scheduler.worker);
    uv_close((uv_handle_t *)&server->prepare_handle, nullptr);
    uv_close((uv_handle_t *)&server->check_handle, nullptr);
    uv_close((uv_handle_t *)&server->wakeup_timer, nullptr);
    uv_close((uv_handle_t *)&server->shutdown_timer, nullptr);
    for (int i = 0; i < SERVER_SIGNAL_COUNT; i++)
        uv_close((uv_handle_t *)&server->signals[i], nullptr);
}

static void run_timed_iteration(Server *server) {
    uv_update_time(server->loop);
    Time deadline_ms = event_loop_run_iteration(server);
    uv_update_time(server->loop);
    histogram_add(&server->iteration_durations, uv_now(server->loop) - server->wake_time_ms);
    server->served_socket_count = 0;
    if (event_loop_is_finished(server))
        close_handles(server);
    else
        schedule_wakeup(server, deadline_ms);
}

static void on_before_poll(uv_prepare_t *handle) {
    run_timed_iteration(handle->data);
}

// Splits a backlog of input into several iterations. If all of it were read before any frame was
// sent, each session's data would leave the CPU cache in between, and an overloaded server would
// slow down further.
void event_loop_on_socket_served(void *clients) {
    Server *server = (void *)((char *)clients - offsetof(Server, clients));
    if (server->served_socket_count++ == 0)
        server->wake_time_ms = uv_now(server->loop);
    if (server->served_socket_count >= MAX_SOCKETS_PER_ITERATION && server->phase == SERVER_RUNNING)
        run_timed_iteration(server);
}

// The sockets have been served by now, but the loop's cached time is still that of its wakeup.
static void on_after_poll(uv_check_t *handle) {
    Server *server = handle->data;
    server->wake_time_ms = uv_now(handle->loop);
}

static void on_signal(uv_signal_t *handle, int signal_number) {
    Server *server = handle->data;
    if (signal_number != SIGHUP)
        server->is_stop_requested = true;
    else if (server->net)
        certificate_reload_start(server, nullptr, nullptr);
}

void event_loop_start(Server *server) {
    uv_loop_t *loop = server->loop;
    server->commit_scheduler.worker = db_worker_start(loop, server->db);
    process_set_time_slice(SCHEDULER_SLICE_US);
    uv_update_time(loop); // or the first iteration's duration would include loading the game
    server->start_time_ms = server_get_time(server);
    server->wake_time_ms = uv_now(loop);

    server->prepare_handle.data = server->check_handle.data = server->shutdown_timer.data = server;
    uv_prepare_init(loop, &server->prepare_handle);
    uv_prepare_start(&server->prepare_handle, on_before_poll);
    uv_check_init(loop, &server->check_handle);
    uv_check_start(&server->check_handle, on_after_poll);
    uv_timer_init(loop, &server->wakeup_timer);
    uv_timer_init(loop, &server->shutdown_timer);
    for (int i = 0; i < SERVER_SIGNAL_COUNT; i++) {
        server->signals[i].data = server;
        uv_signal_init(loop, &server->signals[i]);
        uv_signal_start(&server->signals[i], on_signal, handled_signals[i]);
    }
}
