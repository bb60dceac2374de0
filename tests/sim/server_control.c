// Starts, crashes, reloads and restarts the server, in place of server.c and the admin commands.
#include <fcntl.h>
#include <sodium.h>
#include <unistd.h>

#include "daemon/event_loop.h"
#include "daemon/hot_restart.h"
#include "daemon/server_lifecycle.h"
#include "daemon/world_reload.h"
#include "oracle.h"
#include "world_tools/reachability_check.h"

SPY_ON(reachability_check_world);
SPY_ON(session_manager_replace_game);

// From a restart until every hero must be back in play.
static constexpr Time RESUME_TIMEOUT_MS = 20'000;

// The world never changes, and checking it at each start and reload would dominate a short run.
int spy_reachability_check_world(const World *, Buffer *) {
    return 0;
}

// `handoff` is null unless this is a restart.
static void start_server(Sim *sim, Handoff *handoff) {
    Server *server = &sim->server;
    if (sodium_init() < 0)
        abort();
    server_init(server, &sim->loop, &sim->server_settings, &sim->log, sim_load_world(sim));
    server->clock.offset_ms = 0;
    sim->loop.time = (uint64_t)sim->now_ms;
    // Its hash key is random, and its delays need a running loop.
    free(server->clients.account_service.rate_limiter);
    server->clients.account_service.rate_limiter = nullptr;

    Buffer error = {};
    if (!server_load_game(server, sim->database.db, &error))
        sim_report_violation(sim, INVARIANT_SAVE_ROUND_TRIP, "%s", buffer_get_text(&error));
    if (!server_start_network(server, sim->settings.client_count, handoff, &error))
        abort();
    buffer_free(&error);
    server_create_session_manager(server);
    if (handoff)
        hot_restart_adopt_handoff(server, handoff);
}

void server_control_start(Sim *sim) {
    start_server(sim, nullptr);
    // Before the first commit, the only items are those that the levels are generated with.
    if (!sim->result.counts[COUNT_COMMITS])
        sim->committed_item_totals = item_totals_count_game(sim->server.game);
    sim->item_totals = sim->committed_item_totals;
}

static void free_server(Sim *sim) {
    server_free(&sim->server);
    sim->server.game = nullptr;
    oracle_audit_items(sim);
}

void server_control_crash(Sim *sim) {
    oracle_end_tracking(sim);
    for (SimClient *client = sim->clients; client < sim_get_clients_end(sim); client++)
        sim_client_disconnect(client);
    fake_workers_crash(sim);
    if (sim->server.handoff_fd >= 0)
        close(sim->server.handoff_fd);
    sim->operation = OPERATION_NONE;
    free_server(sim);
    model_reset(sim);
}

// Only a database outage or a crash may make a reload or restart fail.
static void on_operation_finished(void *context, bool has_succeeded, const char *message) {
    Sim *sim = context;
    sim->operation = OPERATION_NONE;
    if (sim->workers.has_crashed)
        return;
    if (!has_succeeded && !strstr(message, "the commit failed"))
        sim_report_violation(sim, INVARIANT_NO_SERVER_ERRORS, "%s", message);
    sim->result.counts[has_succeeded ? COUNT_RELOADS : COUNT_ABANDONED_OPERATIONS]++;
    oracle_check_heroes_resumed(sim, true);
}

// A round that a timer has ended since the reload's commit is discarded with the old game.
void spy_session_manager_replace_game(SessionManager *manager, HeroRemapper *remap_hero,
                                      void *context, Time now_ms) {
    current_sim->item_totals = current_sim->resumed_item_totals;
    real_session_manager_replace_game(manager, remap_hero, context, now_ms);
}

void server_control_begin_reload(Sim *sim) {
    sim->operation = OPERATION_RELOAD;
    world_reload_start(&sim->server, false, on_operation_finished, sim);
}

// Called just before the sessions are suspended. The next server's response is discarded.
static int detach_admin_socket(void *context) {
    oracle_record_heroes_in_play(context);
    return open("/dev/null", O_WRONLY | O_CLOEXEC);
}

void server_control_begin_restart(Sim *sim) {
    sim->operation = OPERATION_RESTART;
    hot_restart_start(&sim->server, false,
                      (RestartRequester){.on_failed = on_operation_finished,
                                         .detach_socket = detach_admin_socket,
                                         .context = sim});
}

// Stands in for exec(). Unlike a crash, a restart must preserve the uncommitted item totals.
static void replace_server(Sim *sim) {
    handoff_export(sim->server.handoff_fd);
    free_server(sim);
    Handoff handoff = {};
    if (!handoff_import(&handoff))
        sim_report_violation(sim, INVARIANT_NO_SERVER_ERRORS, "cannot import the handoff");
    // With nothing to commit, a restart can succeed in an outage, which would fail its logins.
    sim->workers.outage_end_time_ms = 0;
    start_server(sim, &handoff);
    sim->item_totals = sim->resumed_item_totals;
    sim->operation = OPERATION_RESUME;
    sim->resume_deadline_ms = sim->now_ms + RESUME_TIMEOUT_MS;
    sim->result.counts[COUNT_RESTARTS]++;
}

void server_control_run_iteration(Sim *sim) {
    event_loop_run_iteration(&sim->server);
    if (event_loop_is_finished(&sim->server))
        replace_server(sim);
    else if (sim->operation == OPERATION_RESUME &&
             oracle_check_heroes_resumed(sim, sim->now_ms >= sim->resume_deadline_ms))
        sim->operation = OPERATION_NONE;
}
