// Irreversible commands act on exactly what the player named or selected, or not at all.
#include "base/count_of.h"
#include "session_fixture.h"

#define ITEM_LEVEL                                                                                 \
    "level|1|Treasury\n#########\n#@123...#\n#.......#\n#########\n"                               \
    "legend|1|gold|100|0\nlegend|2|item|potion_heal|9\nlegend|3|item|antidote|1\nend\n"

static MockClient *sign_up_with_items(SessionFixture *fixture, TerminalCapabilities terminal) {
    MockClient *client = session_fixture_sign_up(fixture, terminal, "Zed", "");
    for (int i = 0; i < 3; i++)
        mock_client_type_text(client, "/e\r");
    return client;
}

static void test_give_needs_the_whole_name_of_a_hero_in_sight(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, ITEM_LEVEL);
    MockClient *giver = sign_up_with_items(fixture, line_mode_terminal);
    session_fixture_sign_up(fixture, line_mode_terminal, "Annabel", "");
    session_fixture_sign_up(fixture, line_mode_terminal, "Gold", "");
    static const char *const lines[] = {"give 30 gold to Ann",
                                        "give 10 gold",
                                        "give gold",
                                        "give 10 gold to",
                                        "give Ann 5 gold",
                                        "give Annabel 1",
                                        "give 5 gold to 1",
                                        "give 5 gold to Annabel Gold",
                                        "give 101 gold to Annabel",
                                        "give 0 gold to Annabel"};
    for (int i = 0; i < COUNT_OF(lines); i++)
        ASSERT_NOT_CONTAINS(mock_client_enter_line(giver, lines[i]), "You give");
    ASSERT_CONTAINS(mock_client_enter_line(giver, lines[0]), "whole name \"Ann\"");
}

static void test_give_accepts_plurals_all_and_the_name_first(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, ITEM_LEVEL);
    MockClient *giver = sign_up_with_items(fixture, line_mode_terminal);
    session_fixture_sign_up(fixture, line_mode_terminal, "Annabel", "");
    session_fixture_sign_up(fixture, line_mode_terminal, "Ann", "");
    session_fixture_sign_up(fixture, line_mode_terminal, "O'Hara", "");
    static const char *const cases[][2] = {
        {"give 2 potions to Ann", "You give Ann: healing potion ×2"},
        {"give Ann 5 gold", "You give Ann 5 gold"},
        {"give 6 gold ANN", "You give Ann 6 gold"},
        {"give to O’Hara 2 knives", "You give O'Hara: throwing knife ×2"},
        {"give all gold to Ann", "You give Ann 89 gold"},
        {"lang de", "Deutsch"},
        {"gib Ann 2 Heiltränke", "×2"},
        {"lang es", "Español"},
        {"dar 2 pociones curativas a Ann", "×2"},
        {"lang bg", "Български"},
        {"дай 2 лечебни отвари на Ann", "×2"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        ASSERT_CONTAINS(mock_client_enter_line(giver, cases[i][0]), cases[i][1]);
}

static void test_command_with_unknown_argument_does_nothing(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, ITEM_LEVEL);
    MockClient *client = sign_up_with_items(fixture, line_mode_terminal);
    session_fixture_sign_up(fixture, line_mode_terminal, "Ann", "");
    static const char *const cases[][2] = {
        {"drop healing scroll", "You drop"}, {"drop potion Ann", "You drop"},
        {"use potion on Ann", "You use"},    {"remove axe now", "You put away"},
        {"watchable never", "may watch"},    {"invite Ann Bob", "You invite"},
        {"password hunter22", "hunter22"},   {"password hunter22", "Current"},
        {"light of day", "You put out"},     {"quit later", "Goodbye"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        ASSERT_NOT_CONTAINS(mock_client_enter_line(client, cases[i][0]), cases[i][1]);
    ASSERT_CONTAINS(mock_client_enter_line(client, "drop all potions"),
                    "You drop: healing potion ×");
    ASSERT_CONTAINS(mock_client_enter_line(client, "pick up potions"),
                    "You pick up: healing potion ×");
}

static void test_receiver_selection_follows_its_hero_when_another_arrives(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, ITEM_LEVEL);
    MockClient *giver = sign_up_with_items(fixture, full_screen_terminal);
    session_fixture_sign_up(fixture, line_mode_terminal, "Bob", "");
    mock_client_type_text(giver, "iG");
    session_fixture_sign_up(fixture, line_mode_terminal, "Ann", "");
    mock_client_type_text(giver, "\r");
    ASSERT_CONTAINS(mock_client_get_screen(giver), "You give Bob");
}

static void test_digit_only_selects_once_rows_are_renumbered(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, ITEM_LEVEL);
    MockClient *giver = sign_up_with_items(fixture, full_screen_terminal);
    session_fixture_sign_up(fixture, line_mode_terminal, "Bob", "");
    mock_client_type_text(giver, "iG");
    session_fixture_sign_up(fixture, line_mode_terminal, "Ann", "");
    ASSERT_NOT_CONTAINS(mock_client_type_text(giver, "1"), "You give");
    mock_client_type_text(giver, "2\r");
    ASSERT_CONTAINS(mock_client_get_screen(giver), "You give Bob");
}

static void test_selection_is_cleared_when_its_hero_leaves(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, ITEM_LEVEL);
    MockClient *giver = sign_up_with_items(fixture, full_screen_terminal);
    MockClient *ann = session_fixture_sign_up(fixture, line_mode_terminal, "Ann", "");
    session_fixture_sign_up(fixture, line_mode_terminal, "Bob", "");
    mock_client_type_text(giver, "iG");
    mock_client_enter_line(ann, "quit");
    ASSERT_NOT_CONTAINS(mock_client_type_text(giver, "\r"), "You give");
    mock_client_type_text(giver, "j\r");
    ASSERT_CONTAINS(mock_client_get_screen(giver), "You give Bob");
}

static void test_inventory_selection_follows_its_item_when_a_gift_arrives(void **state) {
    SessionFixture *fixture = session_fixture_set_up(state, ITEM_LEVEL);
    MockClient *giver = sign_up_with_items(fixture, line_mode_terminal);
    MockClient *ann = session_fixture_sign_up(fixture, full_screen_terminal, "Ann", "");
    MockClient *bob = session_fixture_sign_up(fixture, line_mode_terminal, "Bob", "");
    mock_client_type_text(ann, "ijj");
    mock_client_enter_line(giver, "give antidote to Ann");
    mock_client_type_text(ann, "\r");
    ASSERT_CONTAINS(mock_client_get_screen(ann), "You put away the hand axe");

    mock_client_enter_line(bob, "inventory");
    mock_client_enter_line(bob, "drop all 1");
    ASSERT_NOT_CONTAINS(mock_client_enter_line(bob, "drop 1"), "You drop");
    ASSERT_CONTAINS(mock_client_enter_line(bob, "drop 2"), "You drop the throwing knife");
}

static void test_enter_sells_nothing_else_after_the_last_of_an_item(void **state) {
    SessionFixture *fixture = session_fixture_set_up(
        state, "level|1|Shop\n###\n#@#\n#1#\n###\nlegend|1|person|smith\nend\n");
    MockClient *client = session_fixture_sign_up(fixture, full_screen_terminal, "Ann", "");
    mock_client_type_text(client, "j");
    mock_client_type_text(client, "3\r\r\r\r\r\r");
    mock_client_type_text(client, "qP");
    ASSERT_CONTAINS(mock_client_get_screen(client), "You sell the healing potion");
    ASSERT_NOT_CONTAINS(mock_client_get_screen(client), "You sell the throwing knife");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SESSION_TEST(test_give_needs_the_whole_name_of_a_hero_in_sight),
        SESSION_TEST(test_give_accepts_plurals_all_and_the_name_first),
        SESSION_TEST(test_command_with_unknown_argument_does_nothing),
        SESSION_TEST(test_receiver_selection_follows_its_hero_when_another_arrives),
        SESSION_TEST(test_digit_only_selects_once_rows_are_renumbered),
        SESSION_TEST(test_selection_is_cleared_when_its_hero_leaves),
        SESSION_TEST(test_inventory_selection_follows_its_item_when_a_gift_arrives),
        SESSION_TEST(test_enter_sells_nothing_else_after_the_last_of_an_item),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
