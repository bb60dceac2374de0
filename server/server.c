#include "server.h"

#include <signal.h>
#include <sodium.h>

#include "admin/command_dispatch.h"
#include "base/int_math.h"
#include "base/process_limits.h"
#include "content/world_loader.h"
#include "daemon/event_loop.h"
#include "daemon/hot_restart.h"
#include "daemon/listener_log.h"
#include "daemon/metrics.h"
#include "daemon/server_lifecycle.h"

// For the database, the listeners, and connections that are being rejected.
static constexpr int RESERVED_FD_COUNT = 100;

// Raises the limit on open files, and returns how many of `max_connections` fit within it.
static int fit_connection_limit(Log *log, int max_connections) {
    int fd_limit = process_fit_descriptor_limit((rlim_t)max_connections + RESERVED_FD_COUNT);
    if (fd_limit >= max_connections + RESERVED_FD_COUNT)
        return max_connections;
    int reduced_limit =
        min_int(max_connections, max_int(fd_limit - RESERVED_FD_COUNT, fd_limit / 2));
    log_line(log, LOG_NOTICE, "the limit of %d open files reduces --max-connections from %d to %d",
             fd_limit, max_connections, reduced_limit);
    return reduced_limit;
}

// A failure is only a warning, since the game can run without these.
static void start_admin_endpoints(Server *server) {
    const ServerSettings *settings = server->settings;
    Buffer error = {};
    if (settings->control_path && !command_dispatch_listen(server, &error))
        log_line(server->log, LOG_WARNING, "cannot listen on --control socket %s: %s",
                 settings->control_path, buffer_get_text(&error));
    error.length = 0;
    if (settings->metrics_address && !metrics_listen(server, &error))
        log_line(server->log, LOG_WARNING, "cannot listen on --metrics address %s: %s",
                 settings->metrics_address, buffer_get_text(&error));
    buffer_free(&error);
}

// `handoff` is null unless the program is restarting.
static void run_event_loop(Server *server, Handoff *handoff) {
    start_admin_endpoints(server);
    event_loop_start(server);
    listener_log_print_listeners(server);
    server->log->minimum_level = server->settings->log_level;
    server_create_session_manager(server);
    if (handoff)
        hot_restart_adopt_handoff(server, handoff);
    uv_run(server->loop, UV_RUN_DEFAULT);
}

static bool serve(uv_loop_t *loop, const ServerSettings *settings, Log *log, World *world) {
    int max_connections = fit_connection_limit(log, settings->net.max_connections);
    signal(SIGXFSZ, SIG_IGN); // exceeding the file size limit then fails the commit
    Handoff imported = {};
    Handoff *handoff = handoff_import(&imported) ? &imported : nullptr;

    Server server;
    server_init(&server, loop, settings, log, world);
    Buffer error = {};
    Database *db = db_open(settings->database_path, db_migrations, &error);
    if (!db || !server_load_game(&server, db, &error))
        log_line(log, LOG_ERROR, "cannot use %s: %s", settings->database_path,
                 buffer_get_text(&error));
    else if (!server_start_network(&server, max_connections, handoff, &error))
        log_line(log, LOG_ERROR, "%s", buffer_get_text(&error));
    else
        run_event_loop(&server, handoff);

    server_free(&server);
    if (db)
        db_close(db);
    handoff_free(&imported);
    buffer_free(&error);
    if (server.handoff_fd < 0 || server.is_stop_requested)
        return server.is_saved;
    hot_restart_exec(settings->arguments, server.handoff_fd, log);
    return false;
}

bool server_run(const ServerSettings *settings, World *world) {
    uv_loop_t *loop = uv_default_loop();
    Log log = log_open(loop);
    bool has_succeeded = false;
    if (sodium_init() >= 0) {
        has_succeeded = serve(loop, settings, &log, world);
    } else {
        log_line(&log, LOG_ERROR, "cannot initialize libsodium");
        world_loader_free_world(world);
    }
    uv_run(loop, UV_RUN_DEFAULT); // flushes the log
    uv_loop_close(loop);
    return has_succeeded;
}
