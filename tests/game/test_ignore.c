// The ignore list, and its effect on offers and parties.
#include "social_fixture.h"

static const char room_level[] = "#@...........#\n";

static bool is_ignoring(const TestPlayer *player, const char *folded_name) {
    return game_is_ignoring(player->hero, folded_name);
}

static void test_unignore_never_starts_ignoring(void **) {
    PlayerPair pair = social_fixture_open_pair();
    player_send_named_command(pair.ann, COMMAND_IGNORE, "bob");
    for (int i = 0; i < 2; i++) {
        player_send_named_command(pair.ann, COMMAND_UNIGNORE, "bob");
        assert_false(is_ignoring(pair.ann, "bob"));
    }
    assert_int_equal(player_count_messages(pair.ann, NOTE_NOT_IGNORING), 1);
}

static void test_ignore_requires_another_existing_hero(void **) {
    PlayerPair pair = social_fixture_open_pair();
    player_send_named_command(pair.ann, COMMAND_IGNORE, "nobody");
    player_send_named_command(pair.ann, COMMAND_IGNORE, "ann");
    assert_int_equal(player_count_messages(pair.ann, NOTE_UNKNOWN_HERO), 1);
    assert_false(is_ignoring(pair.ann, "nobody") || is_ignoring(pair.ann, "ann"));
    player_send_command(pair.ann,
                        (Command){COMMAND_IGNORE, .folded_name = "offline", .account_id = 7});
    assert_true(is_ignoring(pair.ann, "offline"));
}

static void test_ignore_removes_pending_offer(void **) {
    PlayerPair pair = social_fixture_open_pair();
    player_send_named_command(pair.bob, COMMAND_INVITE, "ann");
    player_send_named_command(pair.ann, COMMAND_IGNORE, "bob");
    social_fixture_send_command(pair.ann, COMMAND_ACCEPT);
    assert_int_equal(player_count_messages(pair.ann, NOTE_NO_OFFER), 1);
}

static void test_third_hero_cannot_put_ignored_and_ignoring_heroes_in_one_party(void **) {
    for (int is_newcomer_ignoring = 0; is_newcomer_ignoring <= 1; is_newcomer_ignoring++) {
        TestGroup group = OPEN_PARTY(room_level, {1, 0}, {2, 0});
        TestPlayer *cat = game_fixture_add_player(group.fixture, "cat");
        player_send_named_command(is_newcomer_ignoring ? cat : group.ann, COMMAND_IGNORE,
                                  is_newcomer_ignoring ? "ann" : "cat");
        player_send_named_command(group.bob, COMMAND_INVITE, "cat");
        social_fixture_send_command(cat, COMMAND_ACCEPT);
        assert_int_equal(player_count_messages(cat, NOTE_PARTY_IGNORES), 1);
        assert_null(cat->hero->social.party);
    }
}

static void test_ignored_companion_cannot_chat_ping_offer_or_follow(void **) {
    TestGroup group = OPEN_PARTY(room_level, {1, 0}, {2, 0});
    player_send_named_command(group.bob, COMMAND_FOLLOW, "ann");
    player_send_named_command(group.ann, COMMAND_IGNORE, "bob");
    assert_int_equal(player_count_messages(group.ann, NOTE_IGNORED_COMPANION), 1);
    assert_null(player_build_view(group.bob)->leader_name);

    int message_count = group.ann->messages.count;
    social_fixture_send_command(group.bob, COMMAND_PARTY_SAY);
    social_fixture_send_command(group.bob, COMMAND_EMOTE);
    social_fixture_send_command(group.bob, COMMAND_OFFER_MAP);
    player_send_command(group.bob, (Command){COMMAND_PING, .cell = {5, 0}});
    player_send_named_command(group.bob, COMMAND_FOLLOW, "ann");
    assert_int_equal(group.ann->messages.count, message_count);
    assert_int_equal(player_build_view(group.ann)->ping_count, 0);
    assert_null(player_build_view(group.bob)->leader_name);
}

static void test_ignored_hero_cannot_ask_to_join(void **) {
    TestGroup group =
        OPEN_STRANGERS("level|1|Top\n#@>#\nend\nlevel|2|Below\n#<.#\nend\n", {2, 0}, {1, 0});
    player_press_keys(group.ann, ">");
    player_send_named_command(group.ann, COMMAND_IGNORE, "bob");
    player_send_named_command(group.bob, COMMAND_JOIN, "ann");
    assert_int_equal(player_count_messages(group.bob, NOTE_ASK_TO_JOIN), 1);
    assert_int_equal(player_count_messages(group.ann, NOTE_ASKED_TO_JOIN), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_unignore_never_starts_ignoring),
        cmocka_unit_test(test_ignore_requires_another_existing_hero),
        cmocka_unit_test(test_ignore_removes_pending_offer),
        cmocka_unit_test(test_third_hero_cannot_put_ignored_and_ignoring_heroes_in_one_party),
        cmocka_unit_test(test_ignored_companion_cannot_chat_ping_offer_or_follow),
        cmocka_unit_test(test_ignored_hero_cannot_ask_to_join),
    };
    return RUN_GAME_TESTS(tests);
}
