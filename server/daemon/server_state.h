// The state of the running server, shared by the daemon and admin modules. Event-loop thread only.
#pragma once

#include "config/settings.h"
#include "daemon/client.h"
#include "net/request_server.h"
#include "persistence/level_loader.h"
#include "runtime/histogram.h"
#include "runtime/loop_clock.h"

typedef enum {
    SERVER_RUNNING,
    SERVER_COMMITTING, // play is paused, and a commit of every change is pending
    SERVER_RELOADING,  // a new game is being read from the database, so nothing may be committed
    SERVER_CLOSING,    // the players are notified, and connections and requests are ending
} ServerPhase;

static constexpr int SERVER_SIGNAL_COUNT = 3;

// Its members point to each other, so it must not move after server_init().
typedef struct {
    // Borrowed.
    uv_loop_t *loop;
    const ServerSettings *settings;
    Log *log;
    Database *db;

    // Owned. A reload replaces both, so other objects hold only a GameRef to `game`.
    World *world;
    Game *game;
    bool has_world_problems; // the reachability check fails on `world`
    GameSettings game_settings;

    LoopClock clock;
    CommitScheduler commit_scheduler;
    LevelLoader level_loader;
    ClientList clients;
    Net *net;                                     // null from SERVER_CLOSING on
    RequestServer *admin_server, *metrics_server; // null if disabled or unable to listen
    Buffer secure_transports;                     // for players, as "SSH 2222, TLS 4443"

    ServerPhase phase;
    Time start_time_ms, final_commit_deadline_ms;
    Time shutdown_time_ms; // 0 unless a shutdown is scheduled
    bool is_stop_requested;
    bool is_saved;  // the final commit succeeded
    int handoff_fd; // a file with the Handoff for the next program, or -1

    int admin_request_count;       // in progress
    const char *exclusive_command; // the name of the exclusive admin command in progress, or null

    uv_prepare_t prepare_handle;
    uv_check_t check_handle;
    uv_timer_t wakeup_timer, shutdown_timer;
    uv_signal_t signals[SERVER_SIGNAL_COUNT];
    uint64_t wake_time_ms;   // by uv_now(): when the work of the current iteration began
    int served_socket_count; // since the last iteration
    Histogram iteration_durations;
} Server;

// Reports the result of a reload or restart. `message` is for the operator, may have several lines,
// and is valid only during the call.
typedef void ServerOperationCallback(void *context, bool has_succeeded, const char *message);

static inline Time server_get_time(const Server *server) {
    return loop_clock_get_time(&server->clock);
}
