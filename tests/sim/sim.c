// The simulation's main loop: advances the clock, causes disruptions and runs the periodic checks.
#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/int_math.h"
#include "content/world_loader.h"
#include "game/turns/turn_scheduler.h"
#include "oracle.h"

static constexpr int MAX_ITERATION_MS = 30;
static constexpr int TRACKING_ITERATION_COUNT = 20;
static constexpr int VIEWS_PER_INSPECTION = 2;
// Outages are short, so reloads and restarts are more frequent in them, to cover abandoning one.
static constexpr int OUTAGE_RELOAD_INTERVAL = 100;

bool sim_report_violation(Sim *sim, Invariant invariant, const char *format, ...) {
    if (sim->result.violated_invariant)
        return false;
    char *detail = sim->result.detail;
    int prefix_length =
        snprintf(detail, sizeof sim->result.detail, "iteration %ld: ", sim->iteration_count);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail + prefix_length, sizeof sim->result.detail - (size_t)prefix_length, format,
              arguments);
    va_end(arguments);
    sim->result.violated_invariant = invariant;
    return false;
}

Hero *sim_pick_hero(Sim *sim) {
    const HeroList *online = &sim->server.game->heroes.online;
    return online->count ? online->items[rng_roll_below(&sim->rng, online->count)] : nullptr;
}

const FieldDefinition *sim_find_field(const Sim *sim, const char *id) {
    const FieldDefinition *field = sim->server.world->definitions.fields.items;
    while (strcmp(field->id, id) != 0)
        field++;
    return field;
}

World *sim_load_world(const Sim *sim) {
    Buffer errors = {};
    World *world = world_loader_load_path(sim->server_settings.world_path, &errors);
    if (!world) {
        fputs(buffer_get_text(&errors), stderr);
        abort();
    }
    assert(world->definitions.items.count <= SIM_MAX_ITEM_TYPES);
    return world;
}

static int count_instances(const Game *game) {
    int count = 0;
    VEC_EACH (level, game->level_cache.levels)
        VEC_EACH (instance, (*level)->instances)
            count += *instance != nullptr;
    return count;
}

// Most clients disconnect, for long enough that levels are evicted and monsters respawn.
static void skip_idle_period(Sim *sim) {
    Time end_time_ms =
        sim->now_ms + rng_roll_range(&sim->rng, AWAY_TIMEOUT_MS, 20 * AWAY_TIMEOUT_MS);
    for (SimClient *client = sim->clients; client < sim_get_clients_end(sim); client++) {
        if (!sim_roll_one_in(sim, 4))
            sim_client_disconnect(client);
        client->next_action_time_ms = end_time_ms + rng_roll_below(&sim->rng, 1000);
    }
    sim->now_ms = end_time_ms - 1000;
}

// Only a crash may begin during a reload or restart. The server allows one of those at a time, and
// an outage or an idle period would legitimately keep clients from resuming.
static void roll_disruption(Sim *sim) {
    const SimSettings *settings = &sim->settings;
    if (settings->disrupts_only_with_instance && !count_instances(sim->server.game))
        return;
    if (sim_roll_one_in(sim, settings->disruption_interval)) {
        server_control_crash(sim);
        server_control_start(sim);
        sim->result.counts[COUNT_CRASHES]++;
        sim->result.counts[COUNT_INSTANCES_RESTORED] += count_instances(sim->server.game);
        return;
    }
    if (sim->operation != OPERATION_NONE)
        return;
    int reload_interval = settings->reload_interval;
    if (sim->now_ms < sim->workers.outage_end_time_ms)
        reload_interval = min_int(reload_interval, OUTAGE_RELOAD_INTERVAL);
    if (sim_roll_one_in(sim, settings->disruption_interval))
        skip_idle_period(sim);
    else if (sim_roll_one_in(sim, settings->disruption_interval))
        sim->workers.outage_end_time_ms =
            sim->now_ms + rng_roll_below(&sim->rng, 2 * COMMIT_RETRY_DELAY_MS);
    else if (reload_interval && sim_roll_one_in(sim, reload_interval))
        server_control_begin_reload(sim);
    else if (reload_interval && sim_roll_one_in(sim, reload_interval))
        server_control_begin_restart(sim);
}

// Delivers what a poll would, and then runs the server's iteration.
static void run_iteration(Sim *sim) {
    sim->now_ms += rng_roll_range(&sim->rng, 1, MAX_ITERATION_MS);
    sim->loop.time = (uint64_t)sim->now_ms;
    fake_workers_step(sim);
    for (SimClient *client = sim->clients; client < sim_get_clients_end(sim); client++) {
        fake_net_step(client);
        sim_client_step(client);
    }
    server_control_run_iteration(sim);
    oracle_check_frames(sim);
}

static void inspect_state(Sim *sim) {
    if (sim->tracked_hero.hero && --sim->tracked_hero.iterations_left == 0)
        oracle_end_tracking(sim);
    // No hero is tracked across a reload or restart, since those free it.
    if (sim->server.phase != SERVER_RUNNING) {
        oracle_end_tracking(sim);
        return;
    }
    if (sim->iteration_count % sim->settings.inspection_interval != 0 ||
        !sim->server.game->heroes.online.count)
        return;
    oracle_check_creatures(sim);
    for (int i = 0; i < VIEWS_PER_INSPECTION; i++)
        oracle_check_view(sim, sim_pick_hero(sim));
    oracle_check_screen(&sim->clients[rng_roll_below(&sim->rng, sim->settings.client_count)]);
    if (!sim->tracked_hero.hero && sim_roll_one_in(sim, TRACKING_ITERATION_COUNT))
        oracle_begin_tracking(sim, sim_pick_hero(sim), TRACKING_ITERATION_COUNT);
}

// Loading a world is a large part of a short run, so the runs of one process share the audit's.
static World *get_audit_world(const Sim *sim) {
    static World *builtin_world, *mechanics_world;
    World **world = sim->settings.uses_mechanics_world ? &mechanics_world : &builtin_world;
    if (!*world)
        *world = sim_load_world(sim);
    return *world;
}

static Sim *create_sim(SimSettings settings) {
    static char *arguments[] = {"gloamd", nullptr};
    Sim *sim = NEW(Sim);
    sim->settings = settings;
    sim->decoded_level_key = LEVEL_KEY_NONE;
    sim->rng = (Rng){settings.seed};
    sim->server_settings = (ServerSettings){
        .game = {.seed = settings.seed,
                 .fov_algorithm = (FovAlgorithm)(settings.seed % (FOV_PERMISSIVE + 1)),
                 .turn_timeout_ms = DEFAULT_TURN_TIMEOUT_MS},
        .has_seed = true,
        .world_path = settings.uses_mechanics_world ? MECHANICS_WORLD_DIRECTORY : nullptr,
        .max_sign_ups_per_hour = settings.client_count,
        .arguments = arguments};
    sim->log = (Log){.loop = &sim->loop};
    sim->database = db_fixture_create(nullptr);
    sim->database.world = get_audit_world(sim);
    sim->now_ms = sim->database.now_ms;
    sim->clients = NEW_ARRAY(SimClient, settings.client_count);
    sim->hero_models = NEW_ARRAY(HeroModel, settings.client_count);
    for (int i = 0; i < settings.client_count; i++)
        sim->clients[i] = (SimClient){.sim = sim, .index = i};
    return sim;
}

static void free_sim(Sim *sim) {
    sim->database.world = nullptr;
    db_fixture_free(&sim->database);
    VEC_FREE(sim->snapshot.level_keys);
    VEC_FREE(sim->snapshot.hero_ids);
    buffer_free(&sim->snapshot.state_dump);
    VEC_FREE(sim->round.moved_monsters);
    model_free_encounter(&sim->round.encounter);
    free(sim->hero_models);
    view_free(&sim->view);
    free(sim->clients);
    free(sim);
}

// A reload or restart that is in progress at the last action is completed, so that it is checked.
static bool is_run_finished(const Sim *sim) {
    return sim->result.violated_invariant ||
           (sim->result.counts[COUNT_ACTIONS] >= sim->settings.action_count &&
            sim->operation == OPERATION_NONE);
}

SimResult sim_run(SimSettings settings) {
    Sim *sim = current_sim = create_sim(settings);
    server_control_start(sim);
    for (; !is_run_finished(sim); sim->iteration_count++) {
        roll_disruption(sim);
        run_iteration(sim);
        if (settings.inject_fault)
            settings.inject_fault(sim);
        inspect_state(sim);
    }
    server_control_crash(sim);
    SimResult result = sim->result;
    free_sim(sim);
    return result;
}
