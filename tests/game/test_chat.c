// Chat channels, offline tells, ignored senders and the chat rate limit.
#include "base/count_of.h"
#include "game/api/event_handler.h"
#include "social_fixture.h"

static void test_each_channel_reaches_only_its_recipients(void **) {
    PlayerPair pair = social_fixture_open_party();
    TestPlayer *nearby_player = game_fixture_add_player_at(pair.fixture, "near", 10, 1);
    social_fixture_send_command(pair.ann, COMMAND_SAY);
    social_fixture_send_command(pair.ann, COMMAND_SHOUT);
    social_fixture_send_command(pair.ann, COMMAND_PARTY_SAY);
    player_send_command(pair.ann, (Command){COMMAND_TELL, .folded_name = "near", .text = "hello"});
    static const MessageId channels[] = {NOTE_SAY, NOTE_SHOUT, NOTE_PARTY_SAY, NOTE_TELL_FROM};
    for (int i = 0; i < COUNT_OF(channels); i++) {
        assert_int_equal(player_count_messages(nearby_player, channels[i]), "1101"[i] - '0');
        assert_int_equal(player_count_messages(pair.bob, channels[i]), "0110"[i] - '0');
    }
}

static void test_ignore_blocks_chat_and_invitations(void **) {
    PlayerPair pair = social_fixture_open_pair();
    player_send_command(pair.bob, (Command){COMMAND_IGNORE, .folded_name = "ann"});
    int message_count = pair.bob->messages.count;
    social_fixture_send_command(pair.ann, COMMAND_SHOUT);
    player_send_command(pair.ann, (Command){COMMAND_TELL, .folded_name = "bob", .text = "hello"});
    player_send_command(pair.ann, (Command){COMMAND_INVITE, .folded_name = "bob"});
    assert_int_equal(pair.bob->messages.count, message_count);

    player_send_command(pair.bob, (Command){COMMAND_IGNORE, .folded_name = "ann"});
    social_fixture_send_command(pair.ann, COMMAND_SHOUT);
    assert_int_equal(player_count_messages(pair.bob, NOTE_SHOUT), 1);
}

static void test_chat_is_limited_to_burst_then_one_message_per_second(void **) {
    PlayerPair pair = social_fixture_open_pair();
    for (int i = 0; i < 20; i++)
        social_fixture_send_command(pair.ann, COMMAND_SHOUT);
    assert_int_equal(player_count_messages(pair.bob, NOTE_SHOUT), 8);
    game_fixture_advance_time(pair.fixture, 1000);
    social_fixture_send_command(pair.ann, COMMAND_SHOUT);
    social_fixture_send_command(pair.ann, COMMAND_SHOUT);
    assert_int_equal(player_count_messages(pair.bob, NOTE_SHOUT), 9);
}

static void test_ignored_hero_cannot_give_items(void **) {
    GameFixture *fixture = game_fixture_open("#@..#\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    TestPlayer *bob = game_fixture_add_player(fixture, "bob");
    player_add_item(bob, "antidote", 1);
    player_run_command(ann, (Command){COMMAND_IGNORE, .folded_name = "bob"});
    const ItemDefinition *antidote =
        bob->hero->record.inventory[bob->hero->record.inventory_count - 1].item;
    player_run_command(bob,
                       (Command){COMMAND_GIVE, .item = antidote, .target = ann->hero->creature.id});
    assert_int_equal(player_count_items(bob, "antidote"), 1);
    assert_int_equal(player_count_messages(ann, NOTE_GIVEN), 0);
}

static void test_emote_reaches_only_nearby_heroes(void **) {
    PlayerPair pair = social_fixture_open_pair();
    TestPlayer *nearby_player = game_fixture_add_player_at(pair.fixture, "near", 10, 1);
    social_fixture_send_command(pair.ann, COMMAND_EMOTE);
    assert_int_equal(player_count_messages(pair.ann, NOTE_EMOTE), 1);
    assert_int_equal(player_count_messages(nearby_player, NOTE_EMOTE), 1);
    assert_int_equal(player_count_messages(pair.bob, NOTE_EMOTE), 0);
}

// Disconnects Bob, and returns a tell that is addressed to his account.
static Command disconnect_recipient(const PlayerPair *pair) {
    Command tell = {COMMAND_TELL, .account_id = pair->bob->hero->id, .account_name = "bob",
                    .folded_name = "bob", .text = "hello"};
    player_disconnect(pair->bob);
    return tell;
}

// Logs Bob in and out, and returns the number of tells that he was shown.
static int count_tells_at_login(GameFixture *fixture) {
    TestPlayer *bob = game_fixture_add_player(fixture, "bob");
    game_deliver_unread(fixture->game, bob->hero);
    game_fixture_advance_time(fixture, 1000);
    game_acknowledge_unread(fixture->game, bob->hero, fixture->now_ms);
    player_disconnect(bob);
    return player_count_messages(bob, NOTE_TELL_FROM);
}

static void test_offline_tell_is_delivered_once(void **) {
    for (int is_unloaded = 0; is_unloaded <= 1; is_unloaded++) {
        PlayerPair pair = social_fixture_open_pair();
        Command tell = disconnect_recipient(&pair);
        if (is_unloaded)
            game_handle_event(pair.fixture->game, &(GameEvent){.type = GAME_EVENT_BATCH_ENCODED});
        player_send_command(pair.ann, tell);
        assert_int_equal(player_count_messages(pair.ann, NOTE_TELL_OFFLINE), 1);
        assert_int_equal(count_tells_at_login(pair.fixture), 1);
        assert_int_equal(count_tells_at_login(pair.fixture), 0);
    }
}

static void test_offline_tell_from_ignored_hero_is_dropped_silently(void **) {
    PlayerPair pair = social_fixture_open_pair();
    player_send_named_command(pair.bob, COMMAND_IGNORE, "ann");
    player_send_command(pair.ann, disconnect_recipient(&pair));
    assert_int_equal(player_count_messages(pair.ann, NOTE_TELL_OFFLINE), 1);
    assert_int_equal(count_tells_at_login(pair.fixture), 0);
}

static void test_sender_is_told_when_mailbox_is_full(void **) {
    PlayerPair pair = social_fixture_open_pair();
    Command tell = disconnect_recipient(&pair);
    for (int i = 0; i <= MAX_UNREAD_TELLS; i++) {
        game_fixture_advance_time(pair.fixture, 1000);
        player_send_command(pair.ann, tell);
    }
    assert_int_equal(player_count_messages(pair.ann, NOTE_MAILBOX_FULL), 1);
    assert_int_equal(count_tells_at_login(pair.fixture), MAX_UNREAD_TELLS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_channel_reaches_only_its_recipients),
        cmocka_unit_test(test_ignore_blocks_chat_and_invitations),
        cmocka_unit_test(test_chat_is_limited_to_burst_then_one_message_per_second),
        cmocka_unit_test(test_ignored_hero_cannot_give_items),
        cmocka_unit_test(test_emote_reaches_only_nearby_heroes),
        cmocka_unit_test(test_offline_tell_is_delivered_once),
        cmocka_unit_test(test_offline_tell_from_ignored_hero_is_dropped_silently),
        cmocka_unit_test(test_sender_is_told_when_mailbox_is_full),
    };
    return RUN_GAME_TESTS(tests);
}
