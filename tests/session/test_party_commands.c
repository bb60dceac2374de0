// The party panel and list, and the parsing of the commands that concern companions.
#include "base/count_of.h"
#include "game/state/game_state.h"
#include "pair_fixture.h"

static void test_party_list_has_pace_and_offline_members(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    MockClient *cyra = session_fixture_sign_up(pair.fixture, line_mode_terminal, "Cyra", "");
    ASSERT_CONTAINS(mock_client_run_command(cyra, "party"), "You are in no party");
    mock_client_run_command(pair.ann, "invite Cyra");
    mock_client_run_command(cyra, "accept");
    mock_client_run_command(cyra, "quit");
    ASSERT_CONTAINS(mock_client_get_text(pair.ann), "Cyra has gone offline");
    const char *text = mock_client_run_command(pair.ann, "party");
    static const char *const expected[] = {"pace is normal", "Bob", "health", "Cyra", "offline"};
    for (int i = 0; i < COUNT_OF(expected); i++)
        ASSERT_CONTAINS(text, expected[i]);
}

static void test_panel_lists_offline_member_until_dismissal(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    ASSERT_NOT_CONTAINS(mock_client_get_screen(pair.ann), "  offline");
    mock_client_run_command(pair.bob, "quit");
    ASSERT_CONTAINS(mock_client_get_screen(pair.ann), "  offline");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "dismiss bob"), "Ann removes Bob");
    ASSERT_NOT_CONTAINS(mock_client_get_screen(pair.ann), "  offline");
}

static void test_panel_does_not_truncate_bearing_of_downed_member(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    mock_client_run_command(pair.ann, "lang bg");
    mock_client_run_command(pair.bob, "travel 1 east 2 south");
    pair_fixture_knock_out(pair.bob);
    ASSERT_CONTAINS(mock_client_get_screen(pair.ann), "в несвяст 2 югоизток");
}

static void test_pace_is_parsed(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "pace SLOW"), "to slow: a round waits 60 s");
    ASSERT_CONTAINS(mock_client_get_output(pair.bob), "Ann sets the pace to slow");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "pace brisk"), "The paces are");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "pace"), "pace is slow");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "pace fast"), "sets the pace to fast");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "pace normal"), "sets the pace to normal");
}

static void test_trade_is_parsed(void **state) {
    ClientPair pair = pair_fixture_set_up(state, LONG_HALL);
    Hero *ann = session_get_hero(pair.ann->session), *bob = session_get_hero(pair.bob->session);
    ann->record.gold = 30;
    bob->record.gold = 0;
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "trade"), "Name what you put up");
    ASSERT_CONTAINS(mock_client_run_command(pair.bob, "trade Ann"), "Name what you put up");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "trade 5 gold with Bo"), "whole name \"Bo\"");
    mock_client_run_command(pair.ann, "trade 10 gold with Bob");
    ASSERT_CONTAINS(mock_client_get_output(pair.bob), "Ann puts up 10 gold");
    ASSERT_CONTAINS(mock_client_get_output(pair.bob), "You put up nothing so far.");
    ASSERT_CONTAINS(mock_client_get_text(pair.ann), "You put up 10 gold.");
    mock_client_run_command(pair.bob, "trade ann potion");
    ASSERT_CONTAINS(mock_client_get_text(pair.ann), "Bob puts up: ");
    session_fixture_advance(pair.fixture, 3000);
    mock_client_run_command(pair.ann, "accept Bob");
    assert_int_equal(ann->record.gold, 30);
    mock_client_run_command(pair.bob, "accept");
    ASSERT_CONTAINS(mock_client_get_text(pair.ann), "trade with Bob is complete");
    assert_int_equal(ann->record.gold, 20);
    assert_int_equal(bob->record.gold, 10);
}

static void test_rescuer_is_addressed_in_the_second_person(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    MockClient *cat = session_fixture_sign_up(pair.fixture, line_mode_terminal, "Cat", "");
    mock_client_run_command(pair.ann, "invite Cat");
    mock_client_run_command(cat, "accept");
    pair_fixture_knock_out(pair.bob);
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "revive"), "You revive Bob.");
    ASSERT_NOT_CONTAINS(mock_client_get_text(pair.ann), "Ann revives");
    ASSERT_CONTAINS(mock_client_get_output(cat), "Ann revives Bob.");
}

static void test_revive_is_parsed(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "revive"), "No such companion is down");
    static const char *const commands[] = {"revive", "revive bob", "revive B", "attack"};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        pair_fixture_knock_out(pair.bob);
        ASSERT_CONTAINS(mock_client_get_text(pair.ann), "Bob is down!");
        mock_client_run_command(pair.ann, "revive Cyra");
        assert_true(hero_is_down(session_get_hero(pair.bob->session)));
        mock_client_run_command(pair.ann, commands[i]);
        ASSERT_CONTAINS(mock_client_get_output(pair.bob), "Ann helps you to your feet");
    }
}

static void test_downed_hero_sees_rounds_left_and_can_chat(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    pair_fixture_knock_out(pair.ann);
    mock_client_run_command(pair.bob, "wait");
    ASSERT_CONTAINS(mock_client_get_text(pair.ann), "Rounds left to be revived: 10.");
    mock_client_run_command(pair.bob, "wait");
    ASSERT_CONTAINS(mock_client_get_text(pair.ann), "Rounds left to be revived: 9.");
    ASSERT_CONTAINS(mock_client_run_command(pair.ann, "east"), "You cannot act");
    mock_client_run_command(pair.ann, "p help");
    ASSERT_CONTAINS(mock_client_get_output(pair.bob), "Ann to the party: help");
}

static void test_fallen_gold_shows_its_owner_only_in_sight(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    session_get_hero(pair.bob->session)->record.gold = 25;
    mock_client_run_command(pair.bob, "east 20");
    session_fixture_advance(pair.fixture, 2000);
    pair_fixture_knock_out(pair.bob);
    mock_client_run_command(pair.bob, "rest");
    ASSERT_NOT_CONTAINS(mock_client_run_command(pair.ann, "wait"), "Bob's gold");
    mock_client_run_command(pair.ann, "east 18");
    ASSERT_CONTAINS(mock_client_get_text(pair.ann), "Bob's gold");
    ASSERT_NOT_CONTAINS(mock_client_get_text(pair.ann), "; gold");
}

// The sessions share one formatter, which the last message left in another player's language.
static void test_each_frame_is_in_its_own_players_language(void **state) {
    ClientPair pair = pair_fixture_set_up_party(state, LONG_HALL);
    mock_client_run_command(pair.ann, "lang de");
    mock_client_run_command(pair.bob, "east");
    ASSERT_CONTAINS(mock_client_get_screen(pair.ann), "Gruppe ──");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ALL_MODE_TESTS(test_party_list_has_pace_and_offline_members),
        FULL_SCREEN_TEST(test_panel_lists_offline_member_until_dismissal),
        FULL_SCREEN_TEST(test_panel_does_not_truncate_bearing_of_downed_member),
        FULL_SCREEN_TEST(test_each_frame_is_in_its_own_players_language),
        ALL_MODE_TESTS(test_pace_is_parsed),
        ALL_MODE_TESTS(test_trade_is_parsed),
        ALL_MODE_TESTS(test_rescuer_is_addressed_in_the_second_person),
        ALL_MODE_TESTS(test_revive_is_parsed),
        ALL_MODE_TESTS(test_downed_hero_sees_rounds_left_and_can_chat),
        ALL_MODE_TESTS(test_fallen_gold_shows_its_owner_only_in_sight),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
