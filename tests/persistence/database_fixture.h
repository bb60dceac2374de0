// A game and its temporary database, saved and loaded synchronously. Unless a function returns a
// status, an error fails the test.
#pragma once

#include "game/api/restore.h"
#include "persistence/game_loader.h"

typedef struct {
    char path[64];
    Database *db;
    World *world;
    Game *game;
    SaveBatch open_batch;
    Time now_ms;
} DatabaseFixture;

// Ignores every event.
extern const GameListener db_fixture_null_listener;

// Creates a database, runs `sql` on it unless that is null, and migrates it. Starts no game.
DatabaseFixture db_fixture_create(const char *sql);
void db_fixture_free(DatabaseFixture *fixture);
// Loads a world from the contents of a level file, or the built-in world if `level_text` is null.
World *db_fixture_load_world(const char *level_text);
// Discards the game without saving, and loads a new one. Takes ownership of `world`; null keeps the
// current world. On failure, `error` has the cause.
bool db_fixture_try_start_game(DatabaseFixture *fixture, World *world, Buffer *error);
// As db_fixture_try_start_game(), and also loads every stored level.
void db_fixture_start_game(DatabaseFixture *fixture, World *world);
// Commits, and restarts with a world of `records`, the level file `level`, four tiles and a rat.
void db_fixture_reload_world(DatabaseFixture *fixture, const char *records, const char *level);
// Returns false if the stored level at `depth` is corrupt.
bool db_fixture_load_level(DatabaseFixture *fixture, int depth);
void db_fixture_commit(DatabaseFixture *fixture);
// `sql` must be a string literal. Returns the first column of its first row, or 0 if it has no
// rows.
int64_t db_fixture_run_sql(DatabaseFixture *fixture, const char *sql);

int64_t db_fixture_create_account(DatabaseFixture *fixture, const char *name, const char *class_id);
// Returns null if the hero cannot be loaded.
Hero *db_fixture_load_hero(DatabaseFixture *fixture, int64_t hero_id);
// Loads the hero and enters it into the game.
Hero *db_fixture_enter_hero(DatabaseFixture *fixture, int64_t hero_id);
// Creates an account and enters its hero into the game.
Hero *db_fixture_sign_up(DatabaseFixture *fixture, const char *name, const char *class_id);
// Disconnects the player, waits until the hero has left play, and commits, which frees the hero.
void db_fixture_log_out(DatabaseFixture *fixture, Hero *hero);
void db_fixture_add_to_party(DatabaseFixture *fixture, Hero *member, Hero *newcomer);
// Advances the clock by one second, then submits `command`.
void db_fixture_run_command(DatabaseFixture *fixture, Hero *hero, Command command);
