// /warp and /spawn, which exist only for a builder.
#include "game/state/game_state.h"
#include "session_fixture.h"

static const char levels[] = "level|1|First\n@.........#1.\nlegend|1|marker|Closet\n"
                             "level|7|Seventh\nid|crypt\n<..\n"
                             "level|9|Ninth\n<\n";

static MockClient *sign_up_builder(SessionFixture *fixture) {
    MockClient *client = session_fixture_connect_with(
        fixture, line_mode_terminal,
        (LoginContext){.is_builder = true, .name = "Ann", .is_new_account = true});
    mock_client_enter_line(client, "yes");
    mock_client_enter_line(client, "1");
    assert_non_null(session_get_hero(client->session));
    return client;
}

static void test_other_players_have_no_builder_commands(void **state) {
    MockClient *client = session_fixture_sign_up(session_fixture_set_up(state, levels),
                                                 line_mode_terminal, "Bob", "1");
    ASSERT_NOT_CONTAINS(mock_client_enter_line(client, "/warp 7"), "Seventh");
    ASSERT_NOT_CONTAINS(mock_client_enter_line(client, "/spawn rat"), "giant rat");
    ASSERT_NOT_CONTAINS(mock_client_enter_line(client, "/help more"), "Building");
    assert_int_equal(game_get_hero_summary(session_get_hero(client->session)).depth, 1);
}

static void test_warp_goes_to_a_level_or_a_marker(void **state) {
    MockClient *client = sign_up_builder(session_fixture_set_up(state, levels));
    ASSERT_CONTAINS(mock_client_enter_line(client, "/help more"), "Building");
    mock_client_enter_line(client, "/warp closet");
    assert_int_equal(session_get_hero(client->session)->creature.position.x, 11);
    ASSERT_CONTAINS(mock_client_enter_line(client, "/warp Crypt"), "Seventh");
    ASSERT_CONTAINS(mock_client_enter_line(client, "/warp 9"), "Ninth");
    ASSERT_CONTAINS(mock_client_enter_line(client, "/warp closet"), "is named closet.");
    ASSERT_CONTAINS(mock_client_enter_line(client, "/warp 8"), "is named 8.");
    ASSERT_CONTAINS(mock_client_enter_line(client, "/warp"), "Use /warp LEVEL");
}

static int count_monsters(const MockClient *client) {
    return session_get_hero(client->session)->creature.level->sectors->monsters.count;
}

static void test_spawn_creates_monsters_and_items(void **state) {
    MockClient *client = sign_up_builder(session_fixture_set_up(state, levels));
    ASSERT_CONTAINS(mock_client_enter_line(client, "/spawn Lantern"), "lantern");
    ASSERT_CONTAINS(mock_client_enter_line(client, "/spawn 250 item.gold"), "250 gold");
    ASSERT_CONTAINS(mock_client_enter_line(client, "/spawn item.rat"), "has the id item.rat.");
    ASSERT_CONTAINS(mock_client_enter_line(client, "/spawn giant rat"), "/spawn [N] ID");
    assert_int_equal(count_monsters(client), 0);
    ASSERT_CONTAINS(mock_client_enter_line(client, "/spawn 2 rat"), "giant rat");
    assert_int_equal(count_monsters(client), 2);
    mock_client_enter_line(client, "/warp 9");
    ASSERT_CONTAINS(mock_client_enter_line(client, "/spawn rat"), "no free cell");
}

int main() {
    const struct CMUnitTest tests[] = {
        SESSION_TEST(test_other_players_have_no_builder_commands),
        SESSION_TEST(test_warp_goes_to_a_level_or_a_marker),
        SESSION_TEST(test_spawn_creates_monsters_and_items),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
