#include "bench_fixture.h"

#include <stdio.h>

#include "content/world_loader.h"
#include "cpu_timer.h"
#include "game/state/action_queue.h"
#include "game/state/level.h"
#include "game/turns/turn_scheduler.h"

static void count_output_bytes(void *context, const char *, size_t length, bool) {
    ((BenchPlayer *)context)->fixture->timing.output_byte_count += length;
}

static bool return_false(void *) {
    return false;
}

static void ignore_flag(void *, bool) {
}

static void record_request(void *context, const SessionRequest *request) {
    ((BenchPlayer *)context)->is_commit_requested |= request->type == REQUEST_COMMIT;
}

BenchFixture *bench_fixture_open(const char *level_text) {
    static const SessionCallbacks callbacks = {.send_output = count_output_bytes,
                                               .is_congested = return_false,
                                               .set_input_hidden = ignore_flag,
                                               .is_gmcp_enabled = return_false,
                                               .send_request = record_request,
                                               .close_connection = ignore_flag};
    Buffer errors = {};
    BenchFixture *fixture = NEW(BenchFixture);
    fixture->world = level_text ? world_loader_load_level_text("levels", level_text, &errors)
                                : world_loader_load_path(nullptr, &errors);
    if (!fixture->world) {
        fputs(buffer_get_text(&errors), stderr);
        exit(EXIT_FAILURE);
    }
    fixture->game = game_create(
        fixture->world, (GameSettings){.seed = 1, .turn_timeout_ms = DEFAULT_TURN_TIMEOUT_MS});
    fixture->session_manager = session_manager_new(&fixture->game, &callbacks, (SessionSettings){});
    fixture->now_ms = 1;
    save_batch_encode_changes(fixture->game, &fixture->save_batch);
    return fixture;
}

BenchFixture *bench_fixture_open_rooms(int side, int monster_count) {
    static constexpr int ROOM_WIDTH = 17;
    static constexpr int ROOM_HEIGHT = 11;
    Rng rng = {(uint64_t)side};
    Buffer level_text = {};
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            bool is_edge = x % (side - 1) == 0 || y % (side - 1) == 0;
            bool is_wall = x % ROOM_WIDTH == 0 || y % ROOM_HEIGHT == 0;
            bool is_doorway = x % ROOM_WIDTH == 1 + y / ROOM_HEIGHT % 3 ||
                              y % ROOM_HEIGHT == 1 + x / ROOM_WIDTH % 3;
            char floor_code = rng_roll_below(&rng, side * side) < monster_count ? 'r' : '.';
            if (x == 1 && y == 1)
                buffer_append_byte(&level_text, '@');
            else if (x == side - 2 && y == x)
                buffer_append_byte(&level_text, '>');
            else if (is_edge || is_wall)
                buffer_append_byte(&level_text, is_edge || !is_doorway ? '#' : "+."[x % 2]);
            else
                buffer_append_byte(&level_text, floor_code);
        }
        buffer_append_byte(&level_text, '\n');
    }
    BenchFixture *fixture = bench_fixture_open(buffer_get_text(&level_text));
    buffer_free(&level_text);
    return fixture;
}

void bench_fixture_close(BenchFixture *fixture) {
    VEC_EACH (player, fixture->players) {
        session_close((*player)->session, fixture->now_ms);
        free(*player);
    }
    VEC_FREE(fixture->players);
    session_manager_free(fixture->session_manager);
    save_batch_free(&fixture->save_batch);
    game_free(fixture->game);
    world_loader_free_world(fixture->world);
    free(fixture);
}

static void finish_iteration(BenchPlayer *player, double start_time_us) {
    BenchFixture *fixture = player->fixture;
    game_advance_time(fixture->game, fixture->now_ms);
    save_batch_clear(&fixture->save_batch);
    save_batch_encode_changes(fixture->game, &fixture->save_batch);
    if (player->is_commit_requested)
        session_handle_response(player->session,
                                (SessionResponse){REQUEST_COMMIT, RESPONSE_OK, .hero = nullptr},
                                fixture->now_ms);
    player->is_commit_requested = false;
    session_manager_flush(fixture->session_manager, fixture->now_ms);

    double elapsed_us = cpu_timer_read_us() - start_time_us;
    fixture->timing.iteration_count++;
    fixture->timing.total_us += elapsed_us;
    if (elapsed_us > fixture->timing.longest_us)
        fixture->timing.longest_us = elapsed_us;
}

static TerminalCapabilities make_terminal(int columns, int rows) {
    return (TerminalCapabilities){.columns = columns,
                                  .rows = rows ? rows : 24,
                                  .is_character_mode = rows > 0,
                                  .supports_full_screen = rows > 0,
                                  .supports_utf8 = true,
                                  .palette = PALETTE_256};
}

BenchPlayer *bench_fixture_add_player(BenchFixture *fixture, int depth, Point cell, int columns,
                                      int rows) {
    double start_time_us = cpu_timer_read_us();
    BenchPlayer *player = NEW(BenchPlayer);
    VEC_PUSH(fixture->players, player);
    char name[ACCOUNT_NAME_SIZE];
    snprintf(name, sizeof name, "bot%d", fixture->players.count);
    TerminalCapabilities terminal = make_terminal(columns, rows);
    player->fixture = fixture;
    player->session = session_open(fixture->session_manager, player, &terminal,
                                   (LoginContext){.name = name}, fixture->now_ms);

    Hero *hero = game_create_hero(fixture->game, fixture->players.count, name, name,
                                  fixture->world->definitions.classes.items);
    VEC_EACH (level, fixture->game->level_cache.levels)
        if ((*level)->level_template->depth == depth)
            hero->record.layout_hash = (*level)->layout_hash;
    hero->record.depth = depth;
    hero->creature.position = cell;
    player->hero = hero;
    session_handle_response(player->session,
                            (SessionResponse){REQUEST_LOG_IN, RESPONSE_OK, .hero = hero},
                            fixture->now_ms);
    finish_iteration(player, start_time_us);
    return player;
}

Point bench_fixture_pick_walkable_cell(BenchFixture *fixture, int level_index) {
    const Level *level = fixture->game->level_cache.levels.items[level_index];
    for (;;) {
        Point cell = {.x = rng_roll_below(&fixture->rng, level->level_template->width)};
        cell.y = rng_roll_below(&fixture->rng, level->level_template->height);
        if (level_get_tile(level, cell)->is_walkable)
            return cell;
    }
}

// Advances the clock so that each player acts about twice per second, or at the maximum action rate
// if there is only one. Returns the CPU time in microseconds.
static double begin_iteration(BenchFixture *fixture) {
    int player_count = fixture->players.count;
    fixture->now_ms += player_count == 1
                           ? ACTION_INTERVAL_MS + 2
                           : (500 + rng_roll_below(&fixture->rng, player_count)) / player_count;
    return cpu_timer_read_us();
}

void bench_player_send_input(BenchPlayer *player, const char *bytes) {
    double start_time_us = begin_iteration(player->fixture);
    if (*bytes)
        session_handle_input(player->session, bytes, strlen(bytes), player->fixture->now_ms);
    finish_iteration(player, start_time_us);
}

void bench_fixture_advance_time(BenchFixture *fixture, int duration_ms) {
    for (int i = 0; i < duration_ms; i++) {
        fixture->now_ms++;
        finish_iteration(fixture->players.items[0], cpu_timer_read_us());
    }
}

void bench_player_resize(BenchPlayer *player, int columns, int rows) {
    double start_time_us = begin_iteration(player->fixture);
    TerminalCapabilities terminal = make_terminal(columns, rows);
    session_set_terminal(player->session, &terminal);
    finish_iteration(player, start_time_us);
}

void bench_player_finish_auto_action(BenchPlayer *player) {
    while (player->hero->turn.auto_action.type || player->hero->turn.action_queue.count)
        bench_player_send_input(player, "");
}

IterationTiming bench_fixture_reset_timing(BenchFixture *fixture) {
    IterationTiming timing = fixture->timing;
    fixture->timing = (IterationTiming){};
    return timing;
}
