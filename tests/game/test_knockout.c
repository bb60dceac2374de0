// Being down, revival, and the gold of a hero that dies.
#include "game/rules/knockout.h"
#include "social_fixture.h"

// The start cell is walled off, so that a hero that dies is out of the ogre's sight.
static const char ogre_level[] = "level|1|Den\n"
                                 "########################################\n"
                                 "#@#O..................................>#\n"
                                 "#.#....................................#\n"
                                 "########################################\n"
                                 "end\n"
                                 "level|2|Below\n"
                                 "#<.#\n"
                                 "end\n";

// Ann must be at (4, 1), next to the ogre. Runs one round, in which it defeats her.
static TestGroup defeat_ann(TestGroup group) {
    player_add_item(group.ann, "gold", 50);
    group.ann->hero->creature.health = 1;
    player_press_keys(group.ann, ".");
    for (int i = 1; i < group.count; i++)
        if (player_build_view(group.players[i])->is_awaited)
            player_press_keys(group.players[i], ".");
    return group;
}

static TestGroup open_with_ann_down(Point bob_position) {
    TestGroup group = defeat_ann(OPEN_PARTY(ogre_level, {4, 1}, bob_position));
    assert_int_equal(player_build_view(group.ann)->presence, ALERT_DOWN);
    return group;
}

static void test_hero_without_present_companion_dies_at_once(void **) {
    TestGroup group = defeat_ann(OPEN_STRANGERS(ogre_level, {4, 1}, {5, 1}));
    assert_int_equal(group.ann->death_count, 1);

    group = OPEN_PARTY(ogre_level, {4, 1}, {5, 1});
    game_fixture_advance_time(group.fixture, AWAY_TIMEOUT_MS);
    assert_int_equal(defeat_ann(group).ann->death_count, 1);
}

static void test_downed_hero_cannot_act_but_can_chat(void **) {
    TestGroup group = open_with_ann_down((Point){5, 1});
    assert_int_equal(player_count_messages(group.bob, NOTE_THEY_ARE_DOWN), 1);
    player_press_keys(group.ann, "so");
    player_add_and_use_item(group.ann, "potion_heal");
    player_send_named_command(group.ann, COMMAND_FOLLOW, "bob");
    social_fixture_send_command(group.ann, COMMAND_PARTY_SAY);
    assert_int_equal(player_count_messages(group.ann, NOTE_STILL_DOWN), 4);
    assert_int_equal(player_count_messages(group.bob, NOTE_PARTY_SAY), 1);
    assert_int_equal(group.ann->hero->creature.health, 0);
    ASSERT_POSITION(group.ann->hero, 4, 1);
}

static void test_downed_hero_dies_after_ten_rounds_of_nearest_companion(void **) {
    TestGroup group = defeat_ann(OPEN_PARTY(ogre_level, {4, 1}, {6, 1}, {30, 1}));
    player_press_keys(group.cat, "....................");
    for (int round = 0; round < KNOCKOUT_ROUNDS; round++) {
        assert_int_equal(player_build_view(group.ann)->down_rounds_left, KNOCKOUT_ROUNDS - round);
        player_press_keys(group.bob, ".");
    }
    assert_int_equal(group.ann->death_count, 1);
    assert_int_equal(player_get_damage_taken(group.ann), 0);
    ASSERT_POSITION(group.ann->hero, 1, 1);
}

static void test_step_into_downed_companion_revives_to_quarter_health(void **) {
    TestGroup group = open_with_ann_down((Point){5, 1});
    player_press_keys(group.bob, "a");
    assert_int_equal(player_count_messages(group.ann, NOTE_REVIVED), 1);
    assert_int_equal(group.ann->hero->creature.health, 25);
    assert_int_equal(group.ann->hero->record.gold, 50);
    ASSERT_POSITION(group.bob->hero, 5, 1);
    player_press_keys(group.ann, "n");
    ASSERT_POSITION(group.ann->hero, 5, 2);
}

static void test_approach_walks_to_downed_companion_and_revives_once(void **) {
    TestGroup group = open_with_ann_down((Point){8, 1});
    for (int i = 0; i < 5; i++)
        player_run_command(group.bob,
                           (Command){COMMAND_APPROACH, .target = group.ann->hero->creature.id});
    assert_int_equal(player_count_messages(group.ann, NOTE_REVIVED), 1);
    ASSERT_POSITION(group.ann->hero, 4, 1);
}

static void test_stranger_cannot_revive(void **) {
    TestGroup group = open_with_ann_down((Point){30, 1});
    player_press_keys(game_fixture_add_player_at(group.fixture, "cat", 5, 1), "a");
    assert_int_equal(player_build_view(group.ann)->presence, ALERT_DOWN);
}

static void test_knockout_stops_auto_action_of_companion(void **) {
    TestGroup group = OPEN_PARTY(ogre_level, {4, 1}, {16, 2});
    player_send_command(group.bob, (Command){COMMAND_RUN, .direction = EAST});
    defeat_ann(group);
    game_fixture_advance_time(group.fixture, 5000);
    assert_int_equal(player_build_view(group.ann)->presence, ALERT_DOWN);
}

static void test_resting_while_down_gives_up(void **) {
    TestGroup group = open_with_ann_down((Point){6, 1});
    social_fixture_send_command(group.ann, COMMAND_REST);
    assert_int_equal(group.ann->death_count, 1);
    assert_int_equal(group.ann->hero->record.gold, 0);
}

static void test_disconnecting_while_down_does_not_avoid_death(void **) {
    TestGroup group = open_with_ann_down((Point){6, 1});
    player_disconnect(group.ann);
    game_fixture_advance_time(group.fixture, DISCONNECT_GRACE_MS - 1);
    TestPlayer *ann = game_fixture_add_player(group.fixture, "ann");
    assert_int_equal(player_build_view(ann)->presence, ALERT_DOWN);

    player_disconnect(ann);
    game_fixture_advance_time(group.fixture, DISCONNECT_GRACE_MS);
    ann = game_fixture_add_player(group.fixture, "ann");
    game_deliver_unread(group.fixture->game, ann->hero);
    assert_int_equal(player_count_messages(ann, NOTE_UNREAD_DEATH), 1);
    assert_int_equal(ann->hero->record.gold, 0);
    ASSERT_POSITION(ann->hero, 1, 1);
}

static void test_all_die_when_last_standing_companion_falls(void **) {
    TestGroup group =
        OPEN_PARTY("level|1|Top\n#@>#\nend\nlevel|2|Den\n#<O#\n#..#\nend\n", {2, 0}, {1, 0});
    player_press_keys(group.bob, ">");
    player_press_keys(group.ann, ">");
    group.ann->hero->creature.health = group.bob->hero->creature.health = 1;
    player_press_keys(group.ann, ".");
    assert_int_equal(player_build_view(group.ann)->presence, ALERT_DOWN);
    player_press_keys(group.bob, ".");
    assert_int_equal(group.ann->death_count, 1);
    assert_int_equal(group.bob->death_count, 1);
}

static void test_downed_hero_dies_when_no_companion_remains(void **) {
    static const CommandType departures[] = {COMMAND_DESCEND, COMMAND_LEAVE_PARTY, COMMAND_QUIT};
    for (int i = 0; i < 3; i++) {
        TestGroup group = open_with_ann_down((Point){38, 1});
        social_fixture_send_command(group.bob, departures[i]);
        assert_int_equal(group.ann->death_count, 1);
    }
    TestGroup group = open_with_ann_down((Point){38, 1});
    game_fixture_advance_time(group.fixture, AWAY_TIMEOUT_MS);
    assert_int_equal(group.ann->death_count, 1);
}

static void test_owned_gold_is_labelled_and_taken_only_explicitly(void **) {
    TestGroup group = defeat_ann(OPEN_STRANGERS(ogre_level, {4, 1}, {5, 1}));
    const View *view = player_build_view(group.bob);
    assert_int_equal(view->owned_gold.count, 1);
    assert_string_equal(view->owned_gold.items[0].owner_name, "ann");

    player_press_keys(group.bob, "a");
    assert_int_equal(player_count_messages(group.bob, NOTE_OWNED_GOLD), 1);
    assert_int_equal(group.bob->hero->record.gold, 0);
    group.bob->hero->creature.health = 100;
    player_press_keys(group.bob, "g");
    assert_int_equal(group.bob->hero->record.gold, 50);
    assert_int_equal(player_count_messages(group.ann, NOTE_GOLD_TAKEN), 1);
}

static void test_owner_recovers_gold_by_stepping_on_it(void **) {
    TestGroup group = defeat_ann(OPEN_STRANGERS("#@...O#\n", {4, 0}));
    player_press_keys(group.ann, "ddd");
    assert_int_equal(group.ann->hero->record.gold, 50);
    assert_int_equal(player_count_messages(group.ann, NOTE_GOLD_TAKEN), 0);
}

static void test_offline_owner_is_told_at_login_that_gold_was_taken(void **) {
    TestGroup group = defeat_ann(OPEN_STRANGERS(ogre_level, {4, 1}, {5, 1}));
    player_disconnect(group.ann);
    player_press_keys(group.bob, "a");
    group.bob->hero->creature.health = 100;
    player_press_keys(group.bob, "g");
    TestPlayer *ann = game_fixture_add_player(group.fixture, "ann");
    game_deliver_unread(group.fixture->game, ann->hero);
    assert_int_equal(player_count_messages(ann, NOTE_GOLD_TAKEN), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_hero_without_present_companion_dies_at_once),
        cmocka_unit_test(test_downed_hero_cannot_act_but_can_chat),
        cmocka_unit_test(test_downed_hero_dies_after_ten_rounds_of_nearest_companion),
        cmocka_unit_test(test_step_into_downed_companion_revives_to_quarter_health),
        cmocka_unit_test(test_approach_walks_to_downed_companion_and_revives_once),
        cmocka_unit_test(test_stranger_cannot_revive),
        cmocka_unit_test(test_knockout_stops_auto_action_of_companion),
        cmocka_unit_test(test_resting_while_down_gives_up),
        cmocka_unit_test(test_disconnecting_while_down_does_not_avoid_death),
        cmocka_unit_test(test_all_die_when_last_standing_companion_falls),
        cmocka_unit_test(test_downed_hero_dies_when_no_companion_remains),
        cmocka_unit_test(test_owned_gold_is_labelled_and_taken_only_explicitly),
        cmocka_unit_test(test_owner_recovers_gold_by_stepping_on_it),
        cmocka_unit_test(test_offline_owner_is_told_at_login_that_gold_was_taken),
    };
    return RUN_GAME_TESTS(tests);
}
