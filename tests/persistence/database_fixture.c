#include "database_fixture.h"

#include <glob.h>
#include <sqlite3.h>
#include <stdio.h>
#include <unistd.h>

#include "accounts/account_store.h"
#include "cmocka_include.h"
#include "content/world_loader.h"

static void ignore_message(void *, const Message *) {
}

static void ignore_view_change(void *, ViewChange) {
}

static void ignore_detach(void *, DetachReason) {
}

static void ignore_event(void *) {
}

const GameListener db_fixture_null_listener = {ignore_message, ignore_view_change, ignore_event,
                                               ignore_event, ignore_detach};

DatabaseFixture db_fixture_create(const char *sql) {
    // On tmpfs, because these tests commit often and do not need fsync().
    DatabaseFixture fixture = {.path = "/dev/shm/gloam-save-XXXXXX", .now_ms = 1'700'000'000'000};
    close(mkstemp(fixture.path));
    if (sql) {
        sqlite3 *sqlite = nullptr;
        sqlite3_open(fixture.path, &sqlite);
        assert_int_equal(sqlite3_exec(sqlite, sql, nullptr, nullptr, nullptr), SQLITE_OK);
        sqlite3_close(sqlite);
    }
    Buffer error = {};
    fixture.db = db_open(fixture.path, db_migrations, &error);
    if (!fixture.db)
        fail_msg("%s", buffer_get_text(&error));
    return fixture;
}

void db_fixture_free(DatabaseFixture *fixture) {
    if (fixture->game)
        game_free(fixture->game);
    world_loader_free_world(fixture->world);
    save_batch_free(&fixture->open_batch);
    db_close(fixture->db);
    // A migration leaves a backup beside the database.
    char pattern[sizeof fixture->path + 1];
    snprintf(pattern, sizeof pattern, "%s*", fixture->path);
    glob_t files = {};
    glob(pattern, 0, nullptr, &files);
    for (size_t i = 0; i < files.gl_pathc; i++)
        unlink(files.gl_pathv[i]);
    globfree(&files);
}

World *db_fixture_load_world(const char *level_text) {
    Buffer errors = {};
    World *world = level_text ? world_loader_load_level_text("levels.txt", level_text, &errors)
                              : world_loader_load_path(nullptr, &errors);
    if (!world)
        fail_msg("%s", buffer_get_text(&errors));
    return world;
}

bool db_fixture_try_start_game(DatabaseFixture *fixture, World *world, Buffer *error) {
    if (fixture->game)
        game_free(fixture->game);
    if (world && fixture->world)
        world_loader_free_world(fixture->world);
    if (world)
        fixture->world = world;
    GameSettings settings = {.seed = 7, .turn_timeout_ms = DEFAULT_TURN_TIMEOUT_MS};
    assert_true(game_loader_load_seed(fixture->db, &settings.seed, false, error));
    fixture->game = game_create(fixture->world, settings);
    save_batch_clear(&fixture->open_batch);
    return game_loader_load_world(fixture->db, fixture->game, &fixture->open_batch, error);
}

void db_fixture_start_game(DatabaseFixture *fixture, World *world) {
    Buffer error = {};
    if (!db_fixture_try_start_game(fixture, world, &error))
        fail_msg("%s", buffer_get_text(&error));
    while (fixture->game->level_cache.unloaded_keys.count)
        assert_true(
            db_fixture_load_level(fixture, fixture->game->level_cache.unloaded_keys.items[0]));
}

static void run_transaction(DatabaseFixture *fixture, Transaction *transaction) {
    if (!db_run_transaction(fixture->db, transaction))
        fail_msg("%s", buffer_get_text(&transaction->error));
}

void db_fixture_commit(DatabaseFixture *fixture) {
    save_batch_encode_changes(fixture->game, &fixture->open_batch);
    run_transaction(fixture, &fixture->open_batch.transaction);
    save_batch_clear(&fixture->open_batch);
}

void db_fixture_reload_world(DatabaseFixture *fixture, const char *records, const char *level) {
    static const char base_records[] =
        "[world]\nendless = yes\nrooms_name = Rooms\ncaves_name = Caves\n"
        "[tile.wall]\ncode = #\nname = wall\nopaque = yes\n"
        "[tile.floor]\ncode = .\nname = floor\nwalkable = yes\n"
        "[tile.up]\ncode = <\nname = up\nwalkable = yes\nstairs = up\n"
        "[tile.down]\ncode = >\nname = down\nwalkable = yes\nstairs = down\n"
        "[monster.rat]\nname = rat\nglyph = r\nhealth = 1\nmelee.damage = 1\n";
    const EmbeddedFile files[] = {{"base.ini", base_records, strlen(base_records)},
                                  {"records.ini", records, strlen(records)},
                                  {"levels/room.txt", level, strlen(level)},
                                  {}};
    Buffer errors = {};
    World *world = world_loader_load_embedded(files, &errors);
    assert_string_equal(buffer_get_text(&errors), "");
    buffer_free(&errors);
    if (fixture->game)
        db_fixture_commit(fixture);
    db_fixture_start_game(fixture, world);
}

bool db_fixture_load_level(DatabaseFixture *fixture, int depth) {
    Transaction transaction = {};
    game_loader_queue_level_queries(&transaction, depth);
    run_transaction(fixture, &transaction);
    bool is_valid = game_loader_decode_level(&transaction, fixture->game, depth,
                                             &fixture->open_batch, &transaction.error);
    transaction_free(&transaction);
    return is_valid;
}

int64_t db_fixture_run_sql(DatabaseFixture *fixture, const char *sql) {
    Transaction transaction = {};
    transaction_add_statement(&transaction, sql, nullptr, 0);
    run_transaction(fixture, &transaction);
    int64_t first_value = transaction_get_row_count(&transaction, 0)
                              ? transaction_get_result(&transaction, 0, 0, 0).integer
                              : 0;
    transaction_free(&transaction);
    return first_value;
}

int64_t db_fixture_create_account(DatabaseFixture *fixture, const char *name,
                                  const char *class_id) {
    Transaction transaction = {};
    account_store_queue_create(&transaction, name, name, class_id, "no hash", nullptr);
    run_transaction(fixture, &transaction);
    int64_t hero_id = account_store_get_created_id(&transaction);
    transaction_free(&transaction);
    return hero_id;
}

Hero *db_fixture_load_hero(DatabaseFixture *fixture, int64_t hero_id) {
    Transaction transaction = {};
    Buffer error = {};
    game_loader_queue_hero_queries(&transaction, hero_id);
    run_transaction(fixture, &transaction);
    Hero *hero = game_loader_decode_hero(&transaction, fixture->game, &fixture->open_batch, &error);
    assert_true(hero || error.length > 0);
    buffer_free(&error);
    transaction_free(&transaction);
    return hero;
}

Hero *db_fixture_enter_hero(DatabaseFixture *fixture, int64_t hero_id) {
    Hero *hero = db_fixture_load_hero(fixture, hero_id);
    assert_non_null(hero);
    game_enter(fixture->game, hero, &db_fixture_null_listener, fixture, fixture->now_ms);
    return hero;
}

Hero *db_fixture_sign_up(DatabaseFixture *fixture, const char *name, const char *class_id) {
    return db_fixture_enter_hero(fixture, db_fixture_create_account(fixture, name, class_id));
}

void db_fixture_run_command(DatabaseFixture *fixture, Hero *hero, Command command) {
    fixture->now_ms += 1000;
    game_advance_time(fixture->game, fixture->now_ms);
    game_submit_command(fixture->game, hero, &command, fixture->now_ms);
}

void db_fixture_log_out(DatabaseFixture *fixture, Hero *hero) {
    int64_t hero_id = hero->id;
    game_disconnect_player(fixture->game, hero, fixture->now_ms);
    game_advance_time(fixture->game, fixture->now_ms += DISCONNECT_GRACE_MS);
    db_fixture_commit(fixture);
    assert_null(game_find_hero(fixture->game, hero_id));
}

void db_fixture_add_to_party(DatabaseFixture *fixture, Hero *member, Hero *newcomer) {
    db_fixture_run_command(fixture, member,
                           (Command){COMMAND_INVITE, .folded_name = newcomer->folded_name});
    db_fixture_run_command(fixture, newcomer,
                           (Command){COMMAND_ACCEPT, .folded_name = member->folded_name});
    assert_non_null(newcomer->social.party);
    assert_ptr_equal(newcomer->social.party, member->social.party);
}
