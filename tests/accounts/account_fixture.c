#include "account_fixture.h"

#include <sodium.h>
#include <unistd.h>

#include "content/world_loader.h"

static void ignore_message(void *, const Message *) {
}

static void ignore_change(void *, ViewChange) {
}

static void ignore_event(void *) {
}

static void on_left(void *client, DetachReason) {
    ((TestClient *)client)->hero = nullptr;
}

static void on_account_response(void *context, SessionResponse response) {
    static const GameListener listener = {ignore_message, ignore_change, ignore_event, ignore_event,
                                          on_left};
    ResponseStatus status = response.status;
    Hero *hero = response.hero;
    TestClient *client = context;
    client->status = (int)status;
    client->busy_count += status == RESPONSE_BUSY;
    if (hero) {
        game_enter(client->fixture->game, hero, &listener, client, client->fixture->now_ms);
        client->hero = hero;
    }
}

static void on_auth_result(void *context, AuthResult result) {
    ((TestClient *)context)->status = (int)result;
}

static void on_commit_status_changed(void *context, const char *error) {
    AccountFixture *fixture = context;
    ++*(error ? &fixture->failure_count : &fixture->recovery_count);
}

int set_up(void **state) {
    AccountFixture *fixture = *state = NEW(AccountFixture);
    *fixture = (AccountFixture){
        .path = P_tmpdir "/gloam-accounts-XXXXXX", .now_ms = 1000000, .log.loop = &fixture->loop};
    close(mkstemp(fixture->path));
    uv_loop_init(&fixture->loop);
    Buffer error = {};
    fixture->world =
        world_loader_load_level_text("room.txt", "##########\n#@.......#\n##########\n", &error);
    fixture->db = db_open(fixture->path, db_migrations, &error);
    fixture->game = game_create(fixture->world, (GameSettings){.turn_timeout_ms = 1500});
    fixture->commit_scheduler =
        (CommitScheduler){.game = &fixture->game,
                          .worker = db_worker_start(&fixture->loop, fixture->db),
                          .on_status_changed = on_commit_status_changed,
                          .context = fixture};
    fixture->service = (AccountService){.loop = &fixture->loop,
                                        .log = &fixture->log,
                                        .commit_scheduler = &fixture->commit_scheduler,
                                        .on_response = on_account_response,
                                        .on_auth_result = on_auth_result};
    return sodium_init() < 0;
}

// Advances the clock only when a failed commit is waiting for its retry.
void run_iteration(AccountFixture *fixture) {
    account_service_start_requests(&fixture->service);
    if (fixture->commit_scheduler.is_failing && !fixture->commit_scheduler.is_in_flight)
        fixture->now_ms += COMMIT_RETRY_DELAY_MS;
    commit_scheduler_run(&fixture->commit_scheduler, fixture->now_ms);
    uv_run(&fixture->loop, UV_RUN_NOWAIT);
    uv_sleep(1);
}

void run_until_idle(AccountFixture *fixture) {
    while (fixture->service.new_requests.count || fixture->service.active_request_count ||
           fixture->commit_scheduler.is_in_flight)
        run_iteration(fixture);
}

int tear_down(void **state) {
    AccountFixture *fixture = *state;
    for (int i = 0; i < fixture->client_count; i++)
        account_service_disconnect(&fixture->clients[i].account_client);
    run_until_idle(fixture);
    db_worker_stop(fixture->commit_scheduler.worker);
    uv_run(&fixture->loop, UV_RUN_DEFAULT);
    int failed = uv_loop_close(&fixture->loop);
    commit_scheduler_free(&fixture->commit_scheduler);
    game_free(fixture->game);
    world_loader_free_world(fixture->world);
    db_close(fixture->db);
    unlink(fixture->path);
    free(fixture);
    return failed;
}

TestClient *connect_client(AccountFixture *fixture, TransportSecurity security) {
    assert_true(fixture->client_count < MAX_CLIENTS);
    TestClient *client = &fixture->clients[fixture->client_count++];
    *client = (TestClient){
        .fixture = fixture,
        .account_client = {.service = &fixture->service,
                           .context = client,
                           .peer = {.address = "::1", .is_secure_transport = security == SECURE}}};
    return client;
}

void submit_request(TestClient *client, SessionRequest request) {
    client->status = STATUS_PENDING;
    account_service_submit(&client->account_client, &request);
}

int wait_for_status(TestClient *client) {
    while (client->status == STATUS_PENDING)
        run_iteration(client->fixture);
    return client->status;
}

int run_request(TestClient *client, SessionRequest request) {
    submit_request(client, request);
    return wait_for_status(client);
}

int authenticate_ssh(TestClient *client, Credentials credentials) {
    client->status = STATUS_PENDING;
    account_service_authenticate_ssh(&client->account_client, &credentials);
    return wait_for_status(client);
}

SessionRequest make_ann_request(RequestType type, const char *password) {
    return (SessionRequest){
        .type = type, .name = "Ann", .folded_name = "ann", .password = password};
}

TestClient *sign_up(AccountFixture *fixture, TransportSecurity security) {
    TestClient *client = connect_client(fixture, security);
    assert_int_equal(run_request(client, make_ann_request(REQUEST_SIGN_UP, "secret")), RESPONSE_OK);
    return client;
}

void step_east(TestClient *client) {
    AccountFixture *fixture = client->fixture;
    fixture->now_ms += 50;
    game_submit_command(fixture->game, client->hero,
                        &(Command){.type = COMMAND_MOVE, .direction = EAST}, fixture->now_ms);
}

void disconnect_client(TestClient *client) {
    if (client->hero)
        game_disconnect_player(client->fixture->game, client->hero, client->fixture->now_ms);
    client->hero = nullptr;
    account_service_disconnect(&client->account_client);
}

sqlite3 *open_second_connection(const AccountFixture *fixture, const char *sql) {
    sqlite3 *other = nullptr;
    sqlite3_open(fixture->path, &other);
    assert_int_equal(sqlite3_exec(other, sql, nullptr, nullptr, nullptr), SQLITE_OK);
    return other;
}

int count_rows(const AccountFixture *fixture, const char *sql) {
    sqlite3 *other = open_second_connection(fixture, "");
    char **table = nullptr;
    int rows = -1;
    sqlite3_get_table(other, sql, &table, &rows, nullptr, nullptr);
    sqlite3_free_table(table);
    sqlite3_close(other);
    return rows;
}
