// The action rate limit, and what clears or waits for the action queue.
#include "game_fixture.h"

static void test_actions_are_limited_to_30_per_second_and_32_queued(void **) {
    GameFixture *fixture =
        game_fixture_open("#@................................................#\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    for (int i = 0; i < 45; i++)
        player_send_command(ann, parse_command_key('d'));
    ASSERT_POSITION(ann->hero, 2, 0);
    game_fixture_advance_time(fixture, 1000);
    ASSERT_POSITION(ann->hero, 31, 0);
    game_fixture_advance_time(fixture, 5000);
    ASSERT_POSITION(ann->hero, 34, 0);
}

static void test_action_queue_is_cleared_when_monster_becomes_visible(void **) {
    GameFixture *fixture = game_fixture_open("#@..........d#\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    for (int i = 0; i < 20; i++)
        player_send_command(ann, parse_command_key('d'));
    game_fixture_advance_time(fixture, 5000);
    ASSERT_POSITION(ann->hero, 6, 0);
    assert_int_equal(ann->interruption_count, 1);
}

static void test_action_queue_is_cleared_when_hero_takes_damage(void **) {
    GameFixture *fixture = game_fixture_open("#@....w#\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    for (int i = 0; i < 20; i++)
        player_send_command(ann, parse_command_key('.'));
    game_fixture_advance_time(fixture, 5000);
    assert_int_equal(player_get_damage_taken(ann), 1);
}

static void test_quit_waits_for_queued_actions(void **) {
    GameFixture *fixture = game_fixture_open("#@.....#\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    const Hero *hero = ann->hero;
    for (int i = 0; i < 3; i++)
        player_send_command(ann, parse_command_key('d'));
    player_send_command(ann, (Command){.type = COMMAND_QUIT});
    game_fixture_advance_time(fixture, 1000);
    assert_true(ann->has_quit);
    ASSERT_POSITION(hero, 4, 0);
    assert_null(hero->creature.level);
    assert_int_equal(game_get_online_count(fixture->game), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_actions_are_limited_to_30_per_second_and_32_queued),
        cmocka_unit_test(test_action_queue_is_cleared_when_monster_becomes_visible),
        cmocka_unit_test(test_action_queue_is_cleared_when_hero_takes_damage),
        cmocka_unit_test(test_quit_waits_for_queued_actions),
    };
    return RUN_GAME_TESTS(tests);
}
