// The account service and the commit scheduler with a real event loop, database thread and game,
// but no sockets.
#pragma once

#include <sqlite3.h>

#include "accounts/account_service.h"
#include "cmocka_include.h"
#include "game/state/game_state.h"

static constexpr int STATUS_PENDING = -1;
static constexpr int MAX_CLIENTS = 6;

typedef struct AccountFixture AccountFixture;

typedef struct {
    AccountFixture *fixture;
    AccountClient account_client;
    int status, busy_count; // `status` is a request status or an SSH result
    Hero *hero;
} TestClient;

struct AccountFixture {
    char path[64];
    uv_loop_t loop;
    Log log;
    World *world;
    Game *game;
    Database *db;
    CommitScheduler commit_scheduler;
    AccountService service;
    Time now_ms;
    int failure_count, recovery_count;
    TestClient clients[MAX_CLIENTS];
    int client_count;
};

typedef enum { INSECURE, SECURE } TransportSecurity;

int set_up(void **state);
void run_iteration(AccountFixture *fixture);
void run_until_idle(AccountFixture *fixture);
int tear_down(void **state);
TestClient *connect_client(AccountFixture *fixture, TransportSecurity security);
void submit_request(TestClient *client, SessionRequest request);
int wait_for_status(TestClient *client);
int run_request(TestClient *client, SessionRequest request);
int authenticate_ssh(TestClient *client, Credentials credentials);
SessionRequest make_ann_request(RequestType type, const char *password);
TestClient *sign_up(AccountFixture *fixture, TransportSecurity security);
void step_east(TestClient *client);
void disconnect_client(TestClient *client);
sqlite3 *open_second_connection(const AccountFixture *fixture, const char *sql);
int count_rows(const AccountFixture *fixture, const char *sql);

#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
