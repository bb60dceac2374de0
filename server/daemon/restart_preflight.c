#include "daemon/restart_preflight.h"

#include <errno.h>
#include <unistd.h>

#include "base/file_access.h"
#include "daemon/restart_handoff.h"
#include "db/file_probe.h"
#include "persistence/game_loader.h"
#include "world_tools/reachability_check.h"

// Lines of the description. A server of the first release writes neither.
#define DATABASE_PREFIX "database at "
#define REJECT_WORLD_PROBLEMS "reject world problems\n"

static void describe_database(const ServerSettings *settings, Buffer *output) {
    char *real_path = realpath(settings->database_path, nullptr);
    buffer_format(output, DATABASE_PREFIX "%s\n", real_path ? real_path : settings->database_path);
    free(real_path);
}

static void describe_listener(const ServerSettings *settings, TransportType transport,
                              Buffer *output) {
    if (settings->net.endpoints[transport])
        buffer_format(output, "%s at %s\n", net_get_transport_name(transport),
                      settings->net.endpoints[transport]);
}

void preflight_describe_server(const ServerSettings *settings, bool allows_world_problems,
                               Buffer *output) {
    buffer_append_text(output, HANDOFF_FORMAT);
    describe_database(settings, output);
    if (!allows_world_problems)
        buffer_append_text(output, REJECT_WORLD_PROBLEMS);
    for (TransportType transport = 0; transport < TRANSPORT_COUNT; transport++)
        describe_listener(settings, transport, output);
}

// In these checks, `running_server` is the value of PREFLIGHT_VARIABLE, or null outside a restart.
static bool check_format(const char *running_server, Buffer *error) {
    bool is_compatible = !running_server || handoff_is_compatible(running_server);
    if (!is_compatible)
        buffer_append_text(error,
                           "this release cannot read the handoff format of the running server; "
                           "stop the server and start it again");
    return is_compatible;
}

// The connections that a restart keeps are logged in by account id, which in another database would
// identify a different account.
static bool check_same_database(const ServerSettings *settings, const char *running_server,
                                Buffer *error) {
    if (!running_server)
        return true;
    Buffer line = {};
    describe_database(settings, &line);
    bool is_same = db_probe_is_in_use(settings->database_path) &&
                   (!strstr(running_server, DATABASE_PREFIX) ||
                    strstr(running_server, buffer_get_text(&line)));
    buffer_free(&line);
    if (!is_same)
        buffer_format(error,
                      "db = %s is not the file that the server has open; to change the database, "
                      "stop the server and start it again",
                      settings->database_path);
    return is_same;
}

static bool check_world(const World *world, const char *running_server, Buffer *warnings,
                        Buffer *error) {
    // The server reads a bounded amount of output, and PREFLIGHT_PASSED must fit within it.
    if (running_server && !strstr(running_server, REJECT_WORLD_PROBLEMS))
        return true;
    if (reachability_check_world(world, warnings) == 0 || !running_server)
        return true;
    buffer_append_text(error, "the world has the problems above; to use it anyway, give --force");
    return false;
}

static bool load_stored_world(const ServerSettings *settings, const World *world, Buffer *error) {
    Database *db = db_open_read_only(settings->database_path, db_migrations, error);
    if (!db)
        return false;
    Game *game = game_create(world, settings->game);
    SaveBatch writes = {};
    bool is_loaded = game_loader_load_world(db, game, &writes, error);
    save_batch_free(&writes);
    game_free(game);
    db_close(db);
    return is_loaded;
}

static bool check_database(const ServerSettings *settings, const World *world, Buffer *warnings,
                           Buffer *error) {
    Buffer database_error = {};
    bool exists = access(settings->database_path, F_OK) == 0;
    bool is_usable = db_probe_is_writable(settings->database_path, &database_error) &&
                     (!exists || load_stored_world(settings, world, &database_error));
    if (!is_usable)
        buffer_format(error, "cannot use %s: %s", settings->database_path,
                      buffer_get_text(&database_error));
    else if (!exists)
        buffer_format(warnings, "note: %s does not exist, so the server would create it empty\n",
                      settings->database_path);
    buffer_free(&database_error);
    return is_usable;
}

static bool check_can_create(const char *description, const char *path, Buffer *error) {
    if (file_access_can_create(path))
        return true;
    buffer_format(error, "cannot create %s %s: %s", description, path, strerror(errno));
    return false;
}

static bool check_created_files(const ServerSettings *settings, Buffer *error) {
    const char *host_key = settings->net.ssh_host_key_path;
    bool creates_host_key = settings->net.endpoints[TRANSPORT_SSH] && access(host_key, F_OK) != 0;
    return (!creates_host_key || check_can_create("the SSH host key", host_key, error)) &&
           (!settings->control_path ||
            check_can_create("the control socket", settings->control_path, error));
}

// Whether the server that has the database open may be listening at the address of `transport`.
static bool is_port_held(const ServerSettings *settings, TransportType transport,
                         const char *running_server) {
    if (!running_server)
        return db_probe_is_in_use(settings->database_path);
    Buffer line = {};
    describe_listener(settings, transport, &line);
    bool is_held = strstr(running_server, buffer_get_text(&line)) != nullptr;
    buffer_free(&line);
    return is_held;
}

// Port 0 replaces a port that is held, so that the host name, keys and lists are still checked.
static bool check_listeners(const ServerSettings *settings, const char *running_server,
                            Buffer *error) {
    NetSettings net_settings = settings->net;
    net_settings.is_dry_run = true;
    Buffer substitutes[TRANSPORT_COUNT] = {};
    for (TransportType transport = 0; transport < TRANSPORT_COUNT; transport++) {
        const char *address = net_settings.endpoints[transport];
        if (!address || !is_port_held(settings, transport, running_server))
            continue;
        buffer_format(&substitutes[transport], "%.*s:0", (int)(strrchr(address, ':') - address),
                      address);
        net_settings.endpoints[transport] = buffer_get_text(&substitutes[transport]);
    }
    uv_loop_t loop;
    uv_loop_init(&loop);
    Net *net = net_start(&loop, &net_settings, &(NetHandler){}, error);
    bool is_started = net != nullptr;
    if (is_started)
        net_stop(net);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    for (TransportType transport = 0; transport < TRANSPORT_COUNT; transport++)
        buffer_free(&substitutes[transport]);
    return is_started;
}

bool preflight_run(const ServerSettings *settings, const World *world, Buffer *warnings,
                   Buffer *error) {
    const char *running_server = getenv(PREFLIGHT_VARIABLE);
    return check_format(running_server, error) &&
           check_same_database(settings, running_server, error) &&
           check_world(world, running_server, warnings, error) &&
           check_database(settings, world, warnings, error) &&
           check_created_files(settings, error) && check_listeners(settings, running_server, error);
}
