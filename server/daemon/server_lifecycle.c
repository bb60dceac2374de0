#include "daemon/server_lifecycle.h"

#include <sodium.h>

#include "accounts/confusables.h"
#include "content/world_loader.h"
#include "daemon/event_loop.h"
#include "persistence/game_loader.h"
#include "world_tools/reachability_check.h"

// Returns whether there are any. They do not prevent a start, so that a draft can be played.
static bool log_world_problems(Log *log, const World *world) {
    Buffer problems = {};
    int problem_count = reachability_check_world(world, &problems);
    const char *text = buffer_get_text(&problems);
    if (problem_count > 0)
        log_line(log, LOG_WARNING,
                 "problems in the world: %d (--check-world lists them); first: %.*s", problem_count,
                 (int)strcspn(text, "\n"), text);
    buffer_free(&problems);
    return problem_count > 0;
}

static void on_commit_status_changed(void *context, const char *error) {
    Server *server = context;
    if (error)
        log_line(server->log, LOG_ERROR, "cannot save: commit failed, retrying every %d ms: %s",
                 COMMIT_RETRY_DELAY_MS, error);
    else
        log_line(server->log, LOG_NOTICE, "saving works again: commit succeeded");
    session_manager_set_commits_failing(server->clients.session_manager, error != nullptr);
}

void server_init(Server *server, uv_loop_t *loop, const ServerSettings *settings, Log *log,
                 World *world) {
    *server = (Server){
        .loop = loop,
        .settings = settings,
        .log = log,
        .world = world,
        .has_world_problems = log_world_problems(log, world),
        .game_settings = settings->game,
        .clock = loop_clock_start(loop),
        .commit_scheduler = {.game = &server->game,
                             .on_status_changed = on_commit_status_changed,
                             .context = server},
        .level_loader = {.loop = loop, .log = log, .commit_scheduler = &server->commit_scheduler},
        .handoff_fd = -1,
    };
    client_list_init(&server->clients, loop, &server->clock, log, &server->commit_scheduler);
    server->clients.are_clients_builders = settings->is_builder_mode;
    AccountService *accounts = &server->clients.account_service;
    accounts->rate_limiter = login_rate_limiter_create(settings->max_sign_ups_per_hour);
    accounts->requires_invitation = settings->requires_invitation;
}

static bool load_sanctions(Database *db, SanctionCache *cache, Buffer *error) {
    Transaction transaction = {};
    sanction_store_queue_load(&transaction);
    bool is_loaded = db_run_or_get_error(db, &transaction, error);
    if (is_loaded)
        sanction_store_update_cache(cache, &transaction);
    transaction_free(&transaction);
    return is_loaded;
}

bool server_load_game(Server *server, Database *db, Buffer *error) {
    server->db = db;
    uint64_t *seed = &server->game_settings.seed;
    if (!server->settings->has_seed)
        randombytes_buf(seed, sizeof *seed);
    if (!game_loader_load_seed(db, seed, server->settings->has_seed, error))
        return false;
    server->game = game_create(server->world, server->game_settings);
    return game_loader_load_world(db, server->game, &server->commit_scheduler.open_batch, error) &&
           load_sanctions(db, &server->clients.account_service.sanctions, error) &&
           confusables_rebuild_index(db, error);
}

bool server_start_network(Server *server, int max_connections, Handoff *handoff, Buffer *error) {
    NetHandler handler = client_list_get_net_handler(&server->clients);
    handler.on_socket_handled = event_loop_on_socket_served;
    NetSettings settings = server->settings->net;
    settings.max_connections = max_connections;
    settings.inherited_listeners = handoff ? &handoff->listeners : nullptr;
    server->net = net_start(server->loop, &settings, &handler, error);
    return server->net != nullptr;
}

void server_create_session_manager(Server *server) {
    const ServerSettings *settings = server->settings;
    SessionSettings manager_settings = {.defaults_to_line_mode = settings->defaults_to_line_mode,
                                        .secure_transports =
                                            buffer_get_text(&server->secure_transports),
                                        .server_name = settings->net.server_name,
                                        .greeting = settings->net.server_description,
                                        .requires_invitation = settings->requires_invitation};
    server->clients.session_manager =
        session_manager_new(&server->game, &client_session_callbacks, manager_settings);
}

void server_free(Server *server) {
    if (server->clients.session_manager)
        session_manager_free(server->clients.session_manager);
    client_list_free(&server->clients);
    commit_scheduler_free(&server->commit_scheduler);
    if (server->game)
        game_free(server->game);
    world_loader_free_world(server->world);
    buffer_free(&server->secure_transports);
}
