// Parties, what their members share, and the leaderboard.
#include "game/rules/hero_stats.h"
#include "social_fixture.h"

static void test_joining_party_requires_invitation(void **) {
    PlayerPair pair = social_fixture_open_pair();
    social_fixture_send_command(pair.bob, COMMAND_ACCEPT);
    player_send_command(pair.ann, (Command){COMMAND_INVITE, .folded_name = "bob"});
    social_fixture_send_command(pair.bob, COMMAND_DECLINE);
    social_fixture_send_command(pair.bob, COMMAND_ACCEPT);
    assert_int_equal(player_build_view(pair.ann)->party_count, 0);

    player_form_party(pair.ann, pair.bob);
    const View *view = player_build_view(pair.ann);
    assert_int_equal(view->party_count, 1);
    assert_int_equal(view->party[0].health, 100);
    assert_int_equal(view->party[0].position.x, 34);
    assert_int_not_equal(view->party[0].colour, view->colour);
    social_fixture_send_command(pair.bob, COMMAND_LEAVE_PARTY);
    assert_int_equal(player_build_view(pair.ann)->party_count, 0);
}

static void test_party_has_member_limit_and_distinct_colours(void **) {
    GameFixture *fixture = game_fixture_open("#@........#\n");
    TestPlayer *inviter = game_fixture_add_player(fixture, "host");
    unsigned colour_mask = 0;
    for (int i = 1; i < PARTY_MAX_MEMBERS; i++) {
        TestPlayer *invitee = game_fixture_add_player(fixture, (char[]){(char)('a' + i), 0});
        player_form_party(inviter, invitee);
        colour_mask |= 1U << player_build_view(invitee)->colour;
    }
    assert_int_equal(__builtin_popcount(colour_mask | 1U << player_build_view(inviter)->colour),
                     PARTY_MAX_MEMBERS);
    game_fixture_add_player(fixture, "late");
    player_send_command(inviter, (Command){COMMAND_INVITE, .folded_name = "late"});
    assert_int_equal(player_count_messages(inviter, NOTE_PARTY_FULL), 1);
}

static void test_party_persists_across_logout(void **) {
    PlayerPair pair = social_fixture_open_party();
    player_disconnect(pair.ann);
    player_disconnect(pair.bob);
    game_fixture_add_player(pair.fixture, "bob");
    assert_int_equal(player_build_view(game_fixture_add_player(pair.fixture, "ann"))->party_count,
                     1);
}

static void test_party_shares_gold_and_items(void **) {
    PlayerPair pair = social_fixture_open_party();
    player_press_keys(pair.ann, "dddddd");
    assert_int_equal(pair.ann->hero->record.experience, 20);
    assert_int_equal(pair.bob->hero->record.experience, 0); // too far from the fight
    assert_int_equal(pair.ann->hero->record.gold, 5 + 6);
    assert_int_equal(pair.bob->hero->record.gold, 5 + 5);
    assert_int_equal(player_count_items(pair.ann, "antidote"), 1);
    assert_int_equal(player_count_items(pair.bob, "antidote"), 1);
}

static void test_non_members_and_away_members_get_no_share(void **) {
    PlayerPair pair = social_fixture_open_pair();
    player_press_keys(pair.ann, "d");
    assert_int_equal(pair.ann->hero->record.experience, 20);
    assert_int_equal(pair.bob->hero->record.experience, 0);

    pair = social_fixture_open_party();
    game_fixture_advance_time(pair.fixture, AWAY_TIMEOUT_MS);
    player_press_keys(pair.ann, "dd");
    assert_int_equal(pair.bob->hero->record.experience + pair.bob->hero->record.gold, 0);
}

static void test_vision_is_shared_only_while_both_enable_it(void **) {
    PlayerPair pair = social_fixture_open_party();
    social_fixture_send_command(pair.ann, COMMAND_SHARE_VISION);
    assert_null(player_find_creature(pair.ann, 39, 1));
    assert_null(player_find_creature(pair.bob, 2, 1));

    social_fixture_send_command(pair.bob, COMMAND_SHARE_VISION);
    assert_non_null(player_find_creature(pair.ann, 39, 1));
    assert_non_null(player_find_creature(pair.bob, 2, 1));
    int initial_change_count = pair.ann->view_change_count;
    assert_int_equal(pair.ann->interruption_count, 1); // Ann's rat, but not Bob's dummy
    player_press_keys(pair.bob, "a");
    assert_true(pair.ann->view_change_count > initial_change_count);
    assert_int_equal(player_get_explored_tile(pair.ann, 27, 1), '.');

    social_fixture_send_command(pair.bob, COMMAND_SHARE_VISION);
    player_press_keys(pair.bob, "a");
    assert_null(player_find_creature(pair.ann, 39, 1));
    assert_int_equal(player_get_explored_tile(pair.ann, 26, 1), ' ');
}

static void test_explored_map_is_copied_only_when_offered_and_accepted(void **) {
    PlayerPair pair = social_fixture_open_pair();
    social_fixture_send_command(pair.bob, COMMAND_OFFER_MAP);
    social_fixture_send_command(pair.ann, COMMAND_ACCEPT);
    player_form_party(pair.ann, pair.bob);
    social_fixture_send_command(pair.bob, COMMAND_OFFER_MAP);
    assert_int_equal(player_get_explored_tile(pair.ann, 34, 1), ' ');
    social_fixture_send_command(pair.ann, COMMAND_ACCEPT);
    assert_int_equal(player_get_explored_tile(pair.ann, 34, 1), '.');
    assert_int_equal(player_get_explored_tile(pair.bob, 1, 1), ' ');
}

static void test_leaderboard_keeps_top_entries_in_order(void **) {
    GameFixture *fixture = game_fixture_open("#@...............#\n");
    for (int i = 0; i < 15; i++) {
        TestPlayer *player = game_fixture_add_player(fixture, (char[]){(char)('a' + i), 0});
        hero_gain_experience(fixture->game, player->hero, i * 7 % 15);
        player_disconnect(player);
    }
    assert_int_equal(game_get_leaderboard_count(fixture->game), LEADERBOARD_MAX_ENTRIES);
    for (int i = 0; i < LEADERBOARD_MAX_ENTRIES; i++)
        assert_int_equal(game_get_leaderboard_entry(fixture->game, i).experience, 14 - i);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_joining_party_requires_invitation),
        cmocka_unit_test(test_party_has_member_limit_and_distinct_colours),
        cmocka_unit_test(test_party_persists_across_logout),
        cmocka_unit_test(test_party_shares_gold_and_items),
        cmocka_unit_test(test_non_members_and_away_members_get_no_share),
        cmocka_unit_test(test_vision_is_shared_only_while_both_enable_it),
        cmocka_unit_test(test_explored_map_is_copied_only_when_offered_and_accepted),
        cmocka_unit_test(test_leaderboard_keeps_top_entries_in_order),
    };
    return RUN_GAME_TESTS(tests);
}
