#include "base/count_of.h"
#include "session_fixture.h"

#define SHOP                                                                                       \
    "level|1|Shop\n###\n#@#\n#1#\n#2#\n###\nlegend|1|gold|500|0\nlegend|2|person|chandler\nend\n"
#define TWO_TARGETS "#########\n#@...r..#\n#.......#\n#....g..#\n#########\n"

static void test_auto_repeated_key_buys_nothing(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, SHOP);
    MockClient *bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    for (int i = 0; i < 60; i++) {
        mock_client_send(bob, "2", 1);
        session_fixture_advance(fixture, 40);
    }
    ASSERT_CONTAINS(mock_client_get_screen(bob), "Show me your wares");
    mock_client_type_text(bob, "1111111");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "500 gold");
    mock_client_type_text(bob, "\r");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "You buy");
    mock_client_type_text(bob, "q");
    ASSERT_NOT_CONTAINS(mock_client_get_screen(bob), "╭");
}

static void test_rejected_purchase_is_reported_every_time(void **state) {
    SessionFixture *fixture = session_fixture_set_up(
        state, "level|1|Shop\n###\n#@#\n#1#\n###\nlegend|1|person|smith\nend\n");
    MockClient *bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    mock_client_type_text(bob, "j");
    mock_client_type_text(bob, "2\033[F\033[A\r");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "short of gold");

    mock_client_type_text(bob, "/spoken\r");
    mock_client_enter_line(bob, "talk");
    mock_client_enter_line(bob, "wares");
    ASSERT_CONTAINS(mock_client_enter_line(bob, "dagger"), "short of gold");
    ASSERT_CONTAINS(mock_client_enter_line(bob, "1"), "short of gold");
    ASSERT_NOT_CONTAINS(mock_client_get_output(bob), "Dagger");
}

static void test_inventory_menu_drops_equips_and_gives(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, TWO_ROOMS);
    MockClient *bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    MockClient *ann = session_fixture_sign_up(fixture, full_screen_terminal, "Ann", "");
    mock_client_type_text(bob, "i");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "heals ");
    mock_client_type_text(bob, "g1");
    ASSERT_CONTAINS(mock_client_get_screen(ann), "Bob gives you the healing potion");
    mock_client_type_text(bob, "ijD");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "You drop: throwing knife ×3");
    mock_client_type_text(bob, "i2");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "You put away the hand axe");
    mock_client_type_text(bob, "i2");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "You equip the hand axe");
}

static void test_aim_starts_at_nearest_enemy_then_at_last_target(void **state) {
    MockClient *bob = session_fixture_sign_up(session_fixture_set_up(state, TWO_TARGETS),
                                              full_screen_terminal, "Bob", "archer");
    mock_client_type_text(bob, "f");
    Point target = emulator_get_cursor(bob->emulator);
    assert_int_equal(emulator_get_cell(bob->emulator, target).chars[0], 'r');
    assert_true(emulator_get_cell(bob->emulator, (Point){target.x - 2, target.y}).attrs.reverse);
    mock_client_type_text(bob, "\t\r");
    ASSERT_CONTAINS(mock_client_get_screen(bob), " the goblin");
    mock_client_type_text(bob, "f");
    assert_int_equal(emulator_get_cell(bob->emulator, emulator_get_cursor(bob->emulator)).chars[0],
                     'g');
}

static void test_look_distinguishes_visible_from_explored_and_map_cursor_travels(void **state) {
    MockClient *bob = session_fixture_sign_up(session_fixture_set_up(state, TWO_ROOMS),
                                              full_screen_terminal, "Bob", "");
    mock_client_type_text(bob, "wdddddd");
    mock_client_type_text(bob, "xj");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "You see: floor.");
    mock_client_type_text(bob, "hhhhhhj");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "You remember: deep water.");
    mock_client_type_text(bob, "qm>\r");
    ASSERT_CONTAINS(mock_client_get_screen(bob), "#....@..#");
}

static void test_every_mode_closes_without_escape(void **state) {
    MockClient *bob = session_fixture_sign_up(session_fixture_set_up(state, TWO_ROOMS),
                                              full_screen_terminal, "Bob", "archer");
    static const char *const open_and_close_keys[][2] = {
        {"?", "q"},  {"i", "q"},  {"i", "i"},       {"z", "q"},   {"q", "q"},
        {"x", "q"},  {"m", "m"},  {"f", "q"},       {"P", "q"},   {"C", "q"},
        {"t", "\r"}, {"/", "\b"}, {"/who\r", "\r"}, {"i", "\033"}};
    char *map = alloc_string(mock_client_get_screen(bob));
    for (int i = 0; i < COUNT_OF(open_and_close_keys); i++) {
        mock_client_type_text(bob, open_and_close_keys[i][0]);
        assert_string_not_equal(mock_client_get_screen(bob), map);
        mock_client_type_text(bob, open_and_close_keys[i][1]);
        assert_string_equal(mock_client_get_screen(bob), map);
    }
    free(map);
}

static void test_alarm_closes_or_marks_open_menu(void **state) {
    SessionFixture *fixture =
        session_fixture_set_up(state, "#########\n#.@..+g##\n#.....###\n#########\n");
    MockClient *reader = session_fixture_sign_up(fixture, full_screen_terminal, "Ann", "");
    mock_client_type_text(reader, "j?");
    MockClient *inventory_user = session_fixture_sign_up(fixture, full_screen_terminal, "Cy", "");
    mock_client_type_text(inventory_user, "hi");
    MockClient *bob = session_fixture_sign_up(fixture, full_screen_terminal, "Bob", "");
    ASSERT_CONTAINS(mock_client_get_screen(reader), "Getting about");
    mock_client_type_text(bob, "lll");
    for (int round = 0; round < 3; round++)
        mock_client_type_text(bob, "b");
    ASSERT_NOT_CONTAINS(mock_client_get_screen(reader), "Getting about");
    ASSERT_CONTAINS(mock_client_get_screen(reader), "goblin");
    ASSERT_CONTAINS(mock_client_get_screen(inventory_user), "Danger!");
    ASSERT_CONTAINS(mock_client_get_screen(inventory_user), "goblin");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SESSION_TEST(test_auto_repeated_key_buys_nothing),
        SESSION_TEST(test_rejected_purchase_is_reported_every_time),
        SESSION_TEST(test_inventory_menu_drops_equips_and_gives),
        SESSION_TEST(test_aim_starts_at_nearest_enemy_then_at_last_target),
        SESSION_TEST(test_look_distinguishes_visible_from_explored_and_map_cursor_travels),
        SESSION_TEST(test_every_mode_closes_without_escape),
        SESSION_TEST(test_alarm_closes_or_marks_open_menu),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
