#include "daemon/world_reload.h"

#include "content/world_loader.h"
#include "daemon/certificate_reload.h"
#include "daemon/event_loop.h"
#include "game/api/memory_residency.h"
#include "persistence/game_loader.h"
#include "persistence/hero_loader.h"
#include "runtime/background_task.h"
#include "world_tools/reachability_check.h"

// The steps run from the bottom of this file upwards.

typedef struct {
    int64_t id;
    Hero *hero; // in the new game; null once a session has it
} ReloadedHero;

// Passed between the event loop, a background task and the database thread; one uses it at a time.
typedef struct {
    Server *server;
    bool is_forced;
    ServerOperationCallback *on_finished;
    void *context;

    // The new ones until swap_games(), and then the old ones.
    World *world;
    Game *game;
    SaveBatch open_batch;

    VEC(ReloadedHero) heroes; // those online, sorted by id
    Buffer message, error;
    bool is_game_loaded, has_world_problems, has_certificate_failed;
} WorldReload;

static void finish_reload(WorldReload *reload, bool has_succeeded) {
    reload->on_finished(reload->context, has_succeeded, buffer_get_text(&reload->message));
    if (reload->game)
        game_free(reload->game);
    world_loader_free_world(reload->world);
    save_batch_free(&reload->open_batch);
    VEC_FREE(reload->heroes);
    buffer_free(&reload->message);
    buffer_free(&reload->error);
    free(reload);
}

static void abandon_reload(WorldReload *reload, const char *cause) {
    buffer_format(&reload->message, "keeping the old world: %s\n%s", cause,
                  buffer_get_text(&reload->error));
    finish_reload(reload, false);
}

static int compare_hero_ids(const void *left, const void *right) {
    const ReloadedHero *a = left, *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

static Hero *claim_reloaded_hero(void *context, const Hero *old_hero) {
    WorldReload *reload = context;
    ReloadedHero *entry =
        bsearch(&(ReloadedHero){.id = game_get_hero_summary(old_hero).id}, reload->heroes.items,
                (size_t)reload->heroes.count, sizeof *entry, compare_hero_ids);
    Hero *hero = entry->hero;
    entry->hero = nullptr;
    return hero;
}

static void swap_games(WorldReload *reload) {
    Server *server = reload->server;
    World *old_world = server->world;
    Game *old_game = server->game;
    server->world = reload->world;
    server->game = reload->game;
    server->has_world_problems = reload->has_world_problems;
    reload->world = old_world;
    reload->game = old_game;
    commit_scheduler_swap_open_batch(&server->commit_scheduler, &reload->open_batch);

    session_manager_replace_game(server->clients.session_manager, claim_reloaded_hero, reload,
                                 server_get_time(server));
    VEC_EACH (entry, reload->heroes)
        if (entry->hero)
            game_discard_hero(server->game, entry->hero);
}

static void on_game_loaded(void *context) {
    WorldReload *reload = context;
    Server *server = reload->server;
    if (reload->is_game_loaded) {
        swap_games(reload);
        session_manager_broadcast(server->clients.session_manager,
                                  &(Message){.id = LABEL_WORLD_RELOADED}, server_get_time(server));
        const char *path = server->settings->world_path;
        buffer_format(&reload->message, "reloaded %s", path ? path : "the built-in world");
        finish_reload(reload, !reload->has_certificate_failed);
    } else {
        abandon_reload(reload, "cannot load the database with the new world");
    }
    event_loop_resume(server);
}

// Runs on the database thread.
static void load_game(Database *db, void *context) {
    WorldReload *reload = context;
    reload->game = game_create(reload->world, reload->server->game_settings);
    if (!game_loader_load_world(db, reload->game, &reload->open_batch, &reload->error))
        return;
    VEC_EACH (entry, reload->heroes) {
        entry->hero = hero_loader_load_blocking(db, reload->game, entry->id, &reload->open_batch,
                                                &reload->error);
        if (!entry->hero)
            return;
    }
    reload->is_game_loaded = true;
}

static void on_commit_finished(void *context, bool is_saved) {
    WorldReload *reload = context;
    Server *server = reload->server;
    if (!is_saved) {
        abandon_reload(reload, "cannot save the game: the commit failed");
        event_loop_resume(server);
        return;
    }
    server->phase = SERVER_RELOADING;
    for (int i = 0; i < game_get_online_count(server->game); i++)
        VEC_PUSH(reload->heroes, (ReloadedHero){.id = game_get_online_entry(server->game, i).id});
    VEC_SORT(reload->heroes, compare_hero_ids);
    db_worker_submit_call(server->commit_scheduler.worker, load_game, on_game_loaded, reload);
}

// Runs in a background task.
static void read_world(void *context) {
    WorldReload *reload = context;
    reload->world = world_loader_load_path(reload->server->settings->world_path, &reload->error);
    reload->has_world_problems =
        reload->world && reachability_check_world(reload->world, &reload->error) > 0;
}

static void on_world_read(void *context) {
    WorldReload *reload = context;
    if (!reload->world)
        abandon_reload(reload, "the new world has errors");
    else if (reload->has_world_problems && !reload->is_forced)
        abandon_reload(reload, "the new world has problems; to use it anyway, give --force");
    else if (reload->server->is_stop_requested)
        abandon_reload(reload, "the server is stopping");
    else
        event_loop_pause(reload->server, (CommitWaiter){on_commit_finished, reload});
}

// The certificate and the world are independent, so an error in one does not block the other.
static void on_certificate_reloaded(void *context, const char *error) {
    WorldReload *reload = context;
    reload->has_certificate_failed = error != nullptr;
    if (error)
        buffer_format(&reload->message, "keeping the old certificate: %s\n", error);
    else if (reload->server->settings->net.tls_certificate_path)
        buffer_append_text(&reload->message, "reloaded the certificate\n");
    background_task_start(reload->server->loop, read_world, on_world_read, reload);
}

void world_reload_start(Server *server, bool is_forced, ServerOperationCallback *on_finished,
                        void *context) {
    WorldReload *reload = NEW(WorldReload);
    *reload = (WorldReload){
        .server = server, .is_forced = is_forced, .on_finished = on_finished, .context = context};
    certificate_reload_start(server, on_certificate_reloaded, reload);
}
