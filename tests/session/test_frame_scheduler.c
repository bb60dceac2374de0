// The frame budget, with more clients than one loop iteration may serve.
#include "session_fixture.h"

#include <stdio.h>

static constexpr int CLIENT_COUNT = 400;
static constexpr int ACTIVE_CLIENT_COUNT = 100;

typedef struct {
    Session *session;
    int frame_count;
    bool has_received_shout;
} CountingClient;

typedef struct {
    World *world;
    Game *game;
    SessionManager *manager;
    Time now_ms;
    CountingClient clients[CLIENT_COUNT];
} CrowdFixture;

static void count_frame(void *context, const char *bytes, size_t length, bool) {
    CountingClient *client = context;
    client->frame_count++;
    client->has_received_shout |= memmem(bytes, length, "AHOY", 4) != nullptr;
}

static bool return_false(void *) {
    return false;
}

static void ignore_request(void *, const SessionRequest *) {
}

// Runs the loop iteration of one millisecond, and returns how many frames it sent.
static int run_iteration(CrowdFixture *crowd) {
    for (int i = 0; i < CLIENT_COUNT; i++)
        crowd->clients[i].frame_count = 0;
    game_advance_time(crowd->game, crowd->now_ms);
    session_manager_flush(crowd->manager, crowd->now_ms);
    assert_true(session_manager_get_next_deadline(crowd->manager) > crowd->now_ms++);
    int frame_count = 0;
    for (int i = 0; i < CLIENT_COUNT; i++)
        frame_count += crowd->clients[i].frame_count;
    return frame_count;
}

static void type_keys(CrowdFixture *crowd, int index, const char *keys) {
    session_handle_input(crowd->clients[index].session, keys, strlen(keys), crowd->now_ms);
}

static int set_up_crowd(void **state) {
    static const SessionCallbacks callbacks = {.send_output = count_frame,
                                               .is_congested = return_false,
                                               .is_gmcp_enabled = return_false,
                                               .send_request = ignore_request};
    CrowdFixture *crowd = *state = NEW(CrowdFixture);
    Buffer diagnostics = {};
    crowd->world = world_loader_load_path(nullptr, &diagnostics);
    crowd->game = game_create(crowd->world, (GameSettings){});
    crowd->manager = session_manager_new(&crowd->game, &callbacks, (SessionSettings){});
    crowd->now_ms = 1;
    for (int i = 0; i < CLIENT_COUNT; i++) {
        char name[16];
        snprintf(name, sizeof name, "bot%d", i);
        CountingClient *client = &crowd->clients[i];
        client->session = session_open(crowd->manager, client, &full_screen_terminal,
                                       (LoginContext){.name = name}, crowd->now_ms);
        Hero *hero = game_create_hero(crowd->game, i + 1, name, name,
                                      crowd->world->definitions.classes.items);
        session_handle_response(client->session,
                                (SessionResponse){REQUEST_LOG_IN, RESPONSE_OK, .hero = hero},
                                crowd->now_ms);
    }
    while (crowd->now_ms < 2000)
        run_iteration(crowd);
    return 0;
}

static int tear_down_crowd(void **state) {
    CrowdFixture *crowd = *state;
    for (int i = 0; i < CLIENT_COUNT; i++)
        session_close(crowd->clients[i].session, crowd->now_ms);
    session_manager_free(crowd->manager);
    game_free(crowd->game);
    world_loader_free_world(crowd->world);
    free(crowd);
    return 0;
}

static int count_shout_recipients(const CrowdFixture *crowd) {
    int count = 0;
    for (int i = 0; i < CLIENT_COUNT; i++)
        count += crowd->clients[i].has_received_shout;
    return count;
}

static void test_shout_reaches_all_clients_within_frame_budget(void **state) {
    CrowdFixture *crowd = *state;
    type_keys(crowd, CLIENT_COUNT - 1, "/shout AHOY\r");
    for (int i = 0; i < 30; i++) {
        assert_in_range(run_iteration(crowd), 0, 70);
        assert_true(crowd->clients[CLIENT_COUNT - 1].has_received_shout);
    }
    assert_int_equal(count_shout_recipients(crowd), CLIENT_COUNT);
}

static void test_input_frames_are_immediate_and_observers_are_not_starved(void **state) {
    CrowdFixture *crowd = *state;
    type_keys(crowd, 0, "/shout AHOY\r");
    for (int i = 0; count_shout_recipients(crowd) < CLIENT_COUNT; i++) {
        assert_in_range(i, 0, CLIENT_COUNT);
        // A fifth of the active clients send a key each time, which exceeds the refill rate.
        for (int index = i % 5; index < ACTIVE_CLIENT_COUNT; index += 5)
            type_keys(crowd, index, "\f");
        assert_in_range(run_iteration(crowd), ACTIVE_CLIENT_COUNT / 5,
                        i < 5 ? 100 : ACTIVE_CLIENT_COUNT / 5 + 2);
        for (int index = i % 5; index < ACTIVE_CLIENT_COUNT; index += 5)
            assert_int_equal(crowd->clients[index].frame_count, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(test_shout_reaches_all_clients_within_frame_budget,
                                        set_up_crowd, tear_down_crowd),
        cmocka_unit_test_setup_teardown(
            test_input_frames_are_immediate_and_observers_are_not_starved, set_up_crowd,
            tear_down_crowd),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
