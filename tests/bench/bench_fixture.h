// Runs the game, sessions and save encoding without sockets or a database, and measures the CPU
// time of each simulated event-loop iteration.
#pragma once

#include "game/state/game_state.h"
#include "persistence/save_batch.h"
#include "session/api/session.h"

typedef struct BenchFixture BenchFixture;

// Owned by its fixture.
typedef struct {
    BenchFixture *fixture;
    Session *session;
    Hero *hero;
    bool is_commit_requested;
} BenchPlayer;

typedef struct {
    int iteration_count;
    double total_us, longest_us;
    size_t output_byte_count;
} IterationTiming;

struct BenchFixture {
    World *world;
    Game *game;
    SessionManager *session_manager;
    SaveBatch save_batch;
    Time now_ms;
    VEC(BenchPlayer *) players;
    Rng rng;
    IterationTiming timing;
};

// Opens one square level of rooms joined by doors and gaps, with about `monster_count` rats. The
// start is at the top left, and the stairs down are at the bottom right.
[[nodiscard]] BenchFixture *bench_fixture_open_rooms(int side, int monster_count);
// Opens the built-in world if `level_text` is null. Exits if the world does not load.
[[nodiscard]] BenchFixture *bench_fixture_open(const char *level_text);
void bench_fixture_close(BenchFixture *fixture);

// Logs in a new hero at `cell` of the level at `depth`: in line mode if `rows` is 0, and otherwise
// in full-screen mode.
BenchPlayer *bench_fixture_add_player(BenchFixture *fixture, int depth, Point cell, int columns,
                                      int rows);
// Returns a random walkable cell. `level_index` 0 is the shallowest level.
Point bench_fixture_pick_walkable_cell(BenchFixture *fixture, int level_index);
// Runs one iteration per millisecond, with no input.
void bench_fixture_advance_time(BenchFixture *fixture, int duration_ms);
// Returns the timing accumulated since the previous call, and resets it.
IterationTiming bench_fixture_reset_timing(BenchFixture *fixture);

// Advances the clock and runs one iteration, in which the session receives `bytes`.
void bench_player_send_input(BenchPlayer *player, const char *bytes);
void bench_player_resize(BenchPlayer *player, int columns, int rows);
// Runs iterations until the hero has no auto action and no queued action.
void bench_player_finish_auto_action(BenchPlayer *player);
