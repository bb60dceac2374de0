// What a player sees, and can do, while a shared round waits.
#include "game/state/game_state.h"
#include "pair_fixture.h"

static bool is_awaited(const MockClient *client) {
    return session_get_hero(client->session)->turn.round_deadline_ms != 0;
}

// Both heroes fight one rat that outlasts the test. Nobody has acted in the current round.
static ClientPair set_up_fight(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, "#####\n#@r.#\n#...#\n#####\n");
    Level *level = session_get_hero(pair.ann->session)->creature.level;
    Creature *rat = level_find_creature(level, (Point){2, 1});
    rat->health = rat->stats[STAT_HEALTH] = 1000;
    mock_client_run_command(pair.ann, "attack");
    mock_client_run_command(pair.bob, "attack");
    assert_true(is_awaited(pair.ann));
    mock_client_run_command(pair.ann, "attack");
    assert_false(is_awaited(pair.ann) || is_awaited(pair.bob));
    return pair;
}

static void assert_no_frames(MockClient *client, int duration_ms) {
    int send_count = client->send_count;
    session_fixture_advance(client->fixture, duration_ms);
    assert_int_equal(client->send_count, send_count);
}

static void test_countdown_sends_one_frame_a_second(void **state) {
    ClientPair pair = set_up_fight(state);
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "wait"), "Waiting for Bob. (10 s)");
    int send_count = pair.ann->send_count;
    session_fixture_advance(pair.fixture, 7000);
    assert_int_equal(pair.ann->send_count - send_count, 7);
    ASSERT_CONTAINS(mock_client_get_screen(pair.ann), "Waiting for Bob. (3 s)");
    mock_client_run_command(pair.bob, "wait");
    ASSERT_NOT_CONTAINS(mock_client_get_screen(pair.ann), "Waiting for");
}

static void test_countdown_is_printed_once_per_round(void **state) {
    ClientPair pair = set_up_fight(state);
    for (int round = 0; round < 2; round++) {
        ASSERT_CONTAINS(mock_client_run_command(pair.ann, "wait"), "Waiting for Bob. (10 s)");
        ASSERT_CONTAINS(mock_client_get_output(pair.bob), "Your move. (10 s)");
        assert_no_frames(pair.ann, 8000);
        mock_client_run_command(pair.bob, "wait");
    }
}

static void test_no_frames_are_scheduled_while_no_round_waits(void **state) {
    ClientPair pair = set_up_fight(state);
    assert_int_equal(session_manager_get_next_deadline(pair.fixture->manager), TIME_NEVER);
    assert_no_frames(pair.ann, 20'000);
}

static void test_countdown_starts_at_the_party_pace(void **state) {
    ClientPair pair = set_up_fight(state);
    mock_client_run_command(pair.ann, "pace slow");
    mock_client_run_command(pair.bob, "wait");
    ASSERT_CONTAINS(mock_client_get_text(pair.ann), "Your move. (60 s)");
}

static void test_missed_round_shows_the_pause(void **state) {
    ClientPair pair = set_up_fight(state);
    mock_client_run_command(pair.bob, "wait");
    session_fixture_advance(pair.fixture, 10'000);
    ASSERT_CONTAINS(mock_client_get_text(pair.ann), "The round went on without you");
    ASSERT_CONTAINS(mock_client_get_text(pair.ann), "Paused");
    ASSERT_CONTAINS(mock_client_run_command(pair.bob, "party"), "paused");
    ASSERT_NOT_CONTAINS(mock_client_run_command(pair.ann, "wait"), "Paused");
}

static void test_chat_and_menus_do_not_end_the_round(void **state) {
    ClientPair pair = set_up_fight(state);
    mock_client_run_command(pair.bob, "wait");
    mock_client_run_command(pair.ann, "say one moment");
    ASSERT_CONTAINS(mock_client_get_output(pair.bob), "Ann says: one moment");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "inventory"), "torch");
    ASSERT_CONTAINS(mock_client_run_command(pair.bob, "look rat"), "candle ends");
    assert_true(is_awaited(pair.ann));
}

static void test_countdown_stays_visible_in_menus_and_look_mode(void **state) {
    ClientPair pair = set_up_fight(state);
    mock_client_run_command(pair.bob, "wait");
    mock_client_type_text(pair.ann, "?");
    ASSERT_CONTAINS(mock_client_get_screen(pair.ann), "Your move. (9 s)");
    mock_client_type_text(pair.ann, "qx");
    ASSERT_CONTAINS(mock_client_get_screen(pair.ann), "q back (8 s)");
    session_fixture_advance(pair.fixture, 3000);
    ASSERT_CONTAINS(mock_client_get_screen(pair.ann), "q back (5 s)");
    mock_client_type_text(pair.ann, "qthalf a sen");
    session_fixture_advance(pair.fixture, 1000);
    ASSERT_CONTAINS(mock_client_get_screen(pair.ann), "Your move. (3 s)");
    ASSERT_CONTAINS(mock_client_get_screen(pair.ann), "half a sen");
}

static void test_new_action_replaces_the_queued_action(void **state) {
    ClientPair pair = set_up_fight(state);
    const Hero *hero = session_get_hero(pair.ann->session);
    mock_client_run_command(pair.ann, "wait");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "drop potion"), "next action is ready");
    mock_client_run_command(pair.ann, "light");
    mock_client_run_command(pair.ann, "say ready");
    int stack_count = hero->record.inventory_count, potion_count = hero->record.inventory[0].count;
    assert_false(hero->record.is_light_out);
    mock_client_run_command(pair.bob, "wait");
    assert_true(hero->record.is_light_out);
    assert_int_equal(hero->turn.action_queue.count, 0);
    assert_int_equal(hero->record.inventory_count, stack_count);
    assert_int_equal(hero->record.inventory[0].count, potion_count);
}

static void test_stop_cancels_the_queued_action(void **state) {
    ClientPair pair = set_up_fight(state);
    mock_client_run_command(pair.ann, "wait");
    mock_client_run_command(pair.ann, "light");
    ASSERT_NOT_CONTAINS(mock_client_run_command(pair.ann, "stop"), "next action is ready");
    mock_client_run_command(pair.bob, "wait");
    assert_false(session_get_hero(pair.ann->session)->record.is_light_out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FULL_SCREEN_TEST(test_countdown_sends_one_frame_a_second),
        LINE_MODE_TESTS(test_countdown_is_printed_once_per_round),
        ALL_MODE_TESTS(test_no_frames_are_scheduled_while_no_round_waits),
        ALL_MODE_TESTS(test_countdown_starts_at_the_party_pace),
        ALL_MODE_TESTS(test_missed_round_shows_the_pause),
        ALL_MODE_TESTS(test_chat_and_menus_do_not_end_the_round),
        FULL_SCREEN_TEST(test_countdown_stays_visible_in_menus_and_look_mode),
        ALL_MODE_TESTS(test_new_action_replaces_the_queued_action),
        ALL_MODE_TESTS(test_stop_cancels_the_queued_action),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
