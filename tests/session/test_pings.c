// Pings: their commands, and their display on the map, in the panel and in line mode.
#include "pair_fixture.h"

static constexpr int PING_LIFETIME_MS = 60'000;

static void assert_cell(MockClient *client, Point cell, char glyph, bool is_reverse) {
    // The terminal's cursor rests on the hero.
    Point cursor = emulator_get_cursor(client->emulator), hero = mock_client_get_position(client);
    VTermScreenCell actual = emulator_get_cell(
        client->emulator, (Point){cursor.x + cell.x - hero.x, cursor.y + cell.y - hero.y});
    assert_int_equal(actual.chars[0] ? actual.chars[0] : ' ', glyph);
    assert_int_equal(actual.attrs.reverse, is_reverse);
}

static void test_ping_is_drawn_until_it_expires(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    Point cell = {mock_client_get_position(pair.bob).x + 20, mock_client_get_position(pair.bob).y};
    mock_client_run_command(pair.bob, "ping 20 east");
    session_fixture_advance(pair.fixture, PING_LIFETIME_MS - 1000);
    assert_cell(pair.ann, cell, 'X', true);
    ASSERT_CONTAINS(mock_client_get_screen(pair.ann), "Bob's mark");
    session_fixture_advance(pair.fixture, 1000);
    assert_cell(pair.ann, cell, ' ', false);
    ASSERT_NOT_CONTAINS(mock_client_get_screen(pair.ann), "Bob's mark");
    assert_int_equal(session_manager_get_next_deadline(pair.fixture->manager), TIME_NEVER);
}

static void test_ping_is_visible_in_monochrome_and_keeps_other_glyphs(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    mock_client_run_command(pair.ann, "colour off");
    mock_client_run_command(pair.ann, "ping 3 east");
    assert_cell(pair.ann, (Point){4, 1}, 'X', true);
    mock_client_run_command(pair.ann, "ping 1 north");
    assert_cell(pair.ann, (Point){4, 1}, '.', false);
    assert_cell(pair.ann, (Point){1, 0}, '#', true);
}

static void test_ping_key_marks_the_hero_or_the_cursor(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    mock_client_type_text(pair.ann, "!");
    assert_cell(pair.ann, (Point){1, 1}, '@', true);
    mock_client_type_text(pair.ann, "mlll!");
    assert_cell(pair.ann, (Point){4, 1}, 'X', true);
}

static void test_panel_does_not_truncate_ping(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    mock_client_run_command(pair.ann, "travel 2 south");
    mock_client_run_command(pair.ann, "lang bg");
    mock_client_run_command(pair.ann, "ping 3 east 3 north");
    ASSERT_CONTAINS(mock_client_get_screen(pair.ann), "│ знак от Ann");
    ASSERT_CONTAINS(mock_client_get_screen(pair.ann), "  3 североизток");
}

static void test_ping_is_listed_until_it_expires(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    mock_client_run_command(pair.bob, "ping 20 east");
    ASSERT_CONTAINS(mock_client_get_output(pair.ann), "Bob marks a spot 2");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "look"), "Bob's mark");
    session_fixture_advance(pair.fixture, PING_LIFETIME_MS);
    ASSERT_NOT_CONTAINS(mock_client_run_command(pair.ann, "look"), "Bob's mark");
}

static void test_travel_reaches_ping_on_unexplored_cell(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "travel ping"), "You know of no \"ping\"");
    mock_client_run_command(pair.bob, "ping 20 east");
    mock_client_run_command(pair.ann, "travel ping");
    session_fixture_advance(pair.fixture, 2000);
    assert_int_equal(mock_client_get_position(pair.ann).x,
                     mock_client_get_position(pair.bob).x + 20);
}

static void test_travel_prefers_companion_named_like_the_ping_word(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    MockClient *mark = session_fixture_sign_up(pair.fixture, line_mode_terminal, "Mark", "");
    mock_client_run_command(pair.ann, "invite Mark");
    mock_client_run_command(mark, "accept");
    mock_client_run_command(pair.bob, "ping 20 east");
    mock_client_run_command(pair.ann, "travel mark");
    assert_in_range(
        point_count_steps(mock_client_get_position(pair.ann), mock_client_get_position(mark)), 1,
        1);
}

static void test_invalid_ping_marks_nothing(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, TWO_LEVELS);
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "ping 9 north"), "outside this level");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "ping throne"), "You know of no \"throne\"");
    mock_client_run_command(pair.bob, "travel stairs");
    ASSERT_CONTAINS(mock_client_run_command(pair.bob, "down"), "Bottom");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "ping Bob"), "You know of no \"Bob\"");
    mock_client_run_command(pair.bob, "ping");
    ASSERT_NOT_CONTAINS(mock_client_get_text(pair.ann), "mark");
}

static void test_ping_is_hidden_from_strangers_and_spectators(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    MockClient *eve = session_fixture_sign_up(pair.fixture, pair.ann->terminal, "Eve", "");
    mock_client_run_command(pair.bob, "ping 3 east");
    assert_string_equal(mock_client_get_output(eve), "");
    mock_client_run_command(pair.ann, "watchable on");
    ASSERT_NOT_CONTAINS(mock_client_run_command(eve, "watch Ann"), "mark");
    mock_client_run_command(pair.bob, "ping 4 east");
    assert_string_equal(mock_client_get_output(eve), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FULL_SCREEN_TEST(test_ping_is_drawn_until_it_expires),
        FULL_SCREEN_TEST(test_ping_is_visible_in_monochrome_and_keeps_other_glyphs),
        FULL_SCREEN_TEST(test_ping_key_marks_the_hero_or_the_cursor),
        FULL_SCREEN_TEST(test_panel_does_not_truncate_ping),
        LINE_MODE_TESTS(test_ping_is_listed_until_it_expires),
        ALL_MODE_TESTS(test_travel_reaches_ping_on_unexplored_cell),
        ALL_MODE_TESTS(test_travel_prefers_companion_named_like_the_ping_word),
        ALL_MODE_TESTS(test_invalid_ping_marks_nothing),
        ALL_MODE_TESTS(test_ping_is_hidden_from_strangers_and_spectators),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
