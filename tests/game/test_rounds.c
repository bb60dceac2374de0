// How long a shared round waits, and what happens to a hero that does not act.
#include "base/count_of.h"
#include "social_fixture.h"

static constexpr int NORMAL_PACE_MS = 10'000;
static constexpr int SLOW_PACE_MS = 60'000;

// The dummy deals 1 damage per round to the nearest hero that it can target.
static const char dummy_level[] = "#########\n"
                                  "#@......#\n"
                                  "#...d...#\n"
                                  "#.......#\n"
                                  "#########\n";

// Completes one round, in which the dummy hits Ann.
static TestGroup start_fight(TestGroup group) {
    for (int i = 0; i < group.count; i++)
        player_press_keys(group.players[i], ".");
    assert_int_equal(player_get_damage_taken(group.ann), 1);
    return group;
}

static TestGroup start_party_fight(void) {
    return start_fight(OPEN_PARTY(dummy_level, {3, 2}, {5, 3}));
}

static TestGroup start_stranger_fight(void) {
    return start_fight(OPEN_STRANGERS(dummy_level, {3, 2}, {5, 3}));
}

static int get_dummy_damage(const TestGroup *group) {
    return 1000 - game_fixture_find_monster(group->fixture, 'd')->creature.health;
}

static void test_round_waits_turn_timeout_for_stranger(void **) {
    TestGroup group = start_stranger_fight();
    player_press_keys(group.ann, ".");
    game_fixture_advance_time(group.fixture, DEFAULT_TURN_TIMEOUT_MS - 1);
    assert_int_equal(player_get_damage_taken(group.ann), 1);
    game_fixture_advance_time(group.fixture, 1);
    assert_int_equal(player_get_damage_taken(group.ann), 2);
}

static void test_round_waits_party_pace_for_companion(void **) {
    static const int durations_ms[] = {[PACE_NORMAL] = NORMAL_PACE_MS,
                                       [PACE_FAST] = DEFAULT_TURN_TIMEOUT_MS,
                                       [PACE_SLOW] = SLOW_PACE_MS};
    for (int pace = 0; pace < COUNT_OF(durations_ms); pace++) {
        TestGroup group = start_party_fight();
        player_send_command(group.bob, (Command){COMMAND_SET_PACE, .index = pace});
        assert_int_equal(player_count_messages(group.ann, NOTE_PACE_SET), 1);
        player_press_keys(group.ann, ".");
        game_fixture_advance_time(group.fixture, durations_ms[pace] - 1);
        assert_int_equal(player_get_damage_taken(group.ann), 1);
        assert_int_equal(player_build_view(group.bob)->presence, ALERT_NONE);
        game_fixture_advance_time(group.fixture, 1);
        assert_int_equal(player_get_damage_taken(group.ann), 2);
    }
}

static void test_pace_change_applies_to_waiting_round(void **) {
    TestGroup group = start_party_fight();
    player_press_keys(group.ann, ".");
    player_send_command(group.bob, (Command){COMMAND_SET_PACE, .index = PACE_SLOW});
    assert_int_equal(player_build_view(group.ann)->round_ms_left, SLOW_PACE_MS);
    player_send_command(group.bob, (Command){COMMAND_SET_PACE, .index = -1});
    assert_int_equal(player_count_messages(group.bob, NOTE_PACE), 1);
    assert_int_equal(player_build_view(group.ann)->pace, PACE_SLOW);
}

static void test_view_counts_down_for_waiting_and_awaited_hero(void **) {
    TestGroup group = start_party_fight();
    player_press_keys(group.ann, ".");
    game_fixture_advance_time(group.fixture, 3300);
    game_advance_time(group.fixture->game, group.fixture->now_ms);
    for (int i = 0; i < group.count; i++) {
        const View *view = player_build_view(group.players[i]);
        assert_int_equal(view->round_ms_left, 6700);
        assert_int_equal(view->lifetime_ms, 700);
        assert_int_equal(view->is_awaited, group.players[i] == group.bob);
    }
    player_press_keys(group.bob, ".");
    assert_int_equal(player_build_view(group.ann)->round_ms_left, 0);
}

static void test_fast_and_slow_companions_act_in_every_round(void **) {
    static constexpr int ROUND_COUNT = 20;
    TestGroup group = start_party_fight();
    for (int time_ms = 100; time_ms <= ROUND_COUNT * 4000; time_ms += 100) {
        game_fixture_advance_time(group.fixture, 100);
        if (time_ms % 300 == 0)
            player_send_command(group.ann, parse_command_key('d'));
        if (time_ms % 4000 == 0)
            player_send_command(group.bob, parse_command_key('y'));
    }
    assert_int_equal(player_count_messages(group.ann, NOTE_HIT), ROUND_COUNT);
    assert_int_equal(player_count_messages(group.bob, NOTE_HIT), ROUND_COUNT);
    assert_int_equal(player_count_messages(group.bob, NOTE_MISSED_ROUND), 0);
}

static void test_waiting_hero_can_chat_and_replace_queued_action(void **) {
    TestGroup group = start_party_fight();
    player_press_keys(group.bob, ".dd");
    social_fixture_send_command(group.bob, COMMAND_PARTY_SAY);
    assert_int_equal(player_count_messages(group.ann, NOTE_PARTY_SAY), 1);
    assert_true(player_build_view(group.bob)->has_queued_action);
    player_press_keys(group.bob, "a");
    player_press_keys(group.ann, "...");
    ASSERT_POSITION(group.bob->hero, 4, 3);
    assert_false(player_build_view(group.bob)->has_queued_action);
}

static void test_missing_party_pace_costs_one_round_and_then_pauses(void **) {
    TestGroup group = start_party_fight();
    player_press_keys(group.bob, ".");
    game_fixture_advance_time(group.fixture, NORMAL_PACE_MS);
    assert_int_equal(player_get_damage_taken(group.ann), 2);
    assert_int_equal(player_build_view(group.ann)->presence, ALERT_PAUSED);

    player_press_keys(group.bob, ".....");
    assert_int_equal(player_get_damage_taken(group.bob), 5);
    assert_int_equal(player_get_damage_taken(group.ann), 2);
    assert_int_equal(get_dummy_damage(&group), 0);
}

static void test_missing_party_pace_has_no_health_floor(void **) {
    TestGroup group = start_party_fight();
    group.ann->hero->creature.health = 1;
    player_press_keys(group.bob, ".");
    game_fixture_advance_time(group.fixture, NORMAL_PACE_MS);
    assert_int_equal(player_build_view(group.ann)->presence, ALERT_DOWN);
}

static void test_missing_stranger_timeout_pauses_without_damage_or_attack(void **) {
    TestGroup group = start_stranger_fight();
    group.ann->hero->creature.health = 1;
    player_press_keys(group.bob, ".");
    game_fixture_advance_time(group.fixture, DEFAULT_TURN_TIMEOUT_MS);
    player_press_keys(group.bob, ".........");
    assert_int_equal(player_get_damage_taken(group.bob), 10);
    assert_int_equal(group.ann->hero->creature.health, 1);
    assert_int_equal(get_dummy_damage(&group), 0);
    assert_int_equal(player_count_messages(group.ann, NOTE_MISSED_ROUND), 1);
}

static void test_stranger_timeout_applies_when_companion_also_waits(void **) {
    TestGroup group = OPEN_STRANGERS(dummy_level, {3, 2}, {5, 3}, {7, 1});
    player_form_party(group.ann, group.bob);
    start_fight(group);
    player_press_keys(group.bob, ".");
    player_press_keys(group.cat, ".");
    game_fixture_advance_time(group.fixture, DEFAULT_TURN_TIMEOUT_MS);
    assert_int_equal(player_get_damage_taken(group.bob), 1);
    assert_int_equal(player_get_damage_taken(group.ann), 1);
}

static void test_monster_does_not_hit_bystander_that_round_did_not_wait_for(void **) {
    TestGroup group = OPEN_STRANGERS("#@.......w#\n####.######\n", {3, 0}, {4, 1});
    // Enough for the wolf to come round the corner and attack within one round.
    game_fixture_find_monster(group.fixture, 'w')->energy = 500;
    player_press_keys(group.ann, ".");
    assert_int_not_equal(group.bob->hero->turn.pursuers.count, 0);
    assert_int_equal(player_get_damage_taken(group.bob), 0);
}

static void test_pursuers_resume_on_first_input_after_pause(void **) {
    TestGroup group = start_stranger_fight();
    player_press_keys(group.bob, ".");
    game_fixture_advance_time(group.fixture, DEFAULT_TURN_TIMEOUT_MS);
    player_press_keys(group.ann, "d");
    assert_int_equal(player_count_messages(group.ann, NOTE_AMBUSH), 0);
    assert_string_equal(player_build_view(group.ann)->awaited_names.items[0], "bob");
    player_press_keys(group.bob, ".");
    assert_int_equal(player_get_damage_taken(group.ann), 2);
}

static void test_paused_hero_does_not_regenerate(void **) {
    TestGroup group = OPEN_STRANGERS(dummy_level, {3, 2}, {5, 3});
    group.bob->hero->creature.stats[STAT_HEALTH_REGEN] = 100;
    group.bob->hero->creature.health = 50;
    start_fight(group);
    assert_int_equal(group.bob->hero->creature.health, 51);
    player_press_keys(group.ann, ".");
    game_fixture_advance_time(group.fixture, DEFAULT_TURN_TIMEOUT_MS);
    player_press_keys(group.ann, ".....");
    assert_int_equal(group.bob->hero->creature.health, 51);
}

static void test_hero_is_away_by_time_and_not_by_round_count(void **) {
    TestGroup group = start_stranger_fight();
    Time away_time_ms = group.fixture->now_ms + AWAY_TIMEOUT_MS;
    player_press_keys(group.bob, ".");
    game_fixture_advance_time(group.fixture, DEFAULT_TURN_TIMEOUT_MS);
    player_press_keys(group.bob, "..........");
    game_fixture_advance_time(group.fixture, (int)(away_time_ms - group.fixture->now_ms) - 1);
    assert_int_equal(player_build_view(group.ann)->presence, ALERT_PAUSED);
    game_fixture_advance_time(group.fixture, 1);
    assert_int_equal(player_build_view(group.ann)->presence, ALERT_AWAY);
    player_press_keys(group.ann, ".");
    assert_int_equal(player_build_view(group.ann)->presence, ALERT_NONE);
}

static void test_slow_pace_extends_away_timeout(void **) {
    TestGroup group = start_party_fight();
    player_send_command(group.ann, (Command){COMMAND_SET_PACE, .index = PACE_SLOW});
    game_fixture_advance_time(group.fixture, SLOW_PACE_MS - 1);
    assert_int_equal(player_build_view(group.ann)->presence, ALERT_NONE);
    game_fixture_advance_time(group.fixture, 1);
    assert_int_equal(player_build_view(group.ann)->presence, ALERT_AWAY);
}

static void test_round_waits_only_turn_timeout_for_disconnected_companion(void **) {
    TestGroup group = start_party_fight();
    player_disconnect(group.bob);
    player_press_keys(group.ann, ".");
    game_fixture_advance_time(group.fixture, DEFAULT_TURN_TIMEOUT_MS);
    assert_int_equal(player_get_damage_taken(group.ann), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_round_waits_turn_timeout_for_stranger),
        cmocka_unit_test(test_round_waits_party_pace_for_companion),
        cmocka_unit_test(test_pace_change_applies_to_waiting_round),
        cmocka_unit_test(test_view_counts_down_for_waiting_and_awaited_hero),
        cmocka_unit_test(test_fast_and_slow_companions_act_in_every_round),
        cmocka_unit_test(test_waiting_hero_can_chat_and_replace_queued_action),
        cmocka_unit_test(test_missing_party_pace_costs_one_round_and_then_pauses),
        cmocka_unit_test(test_missing_party_pace_has_no_health_floor),
        cmocka_unit_test(test_missing_stranger_timeout_pauses_without_damage_or_attack),
        cmocka_unit_test(test_stranger_timeout_applies_when_companion_also_waits),
        cmocka_unit_test(test_monster_does_not_hit_bystander_that_round_did_not_wait_for),
        cmocka_unit_test(test_pursuers_resume_on_first_input_after_pause),
        cmocka_unit_test(test_paused_hero_does_not_regenerate),
        cmocka_unit_test(test_hero_is_away_by_time_and_not_by_round_count),
        cmocka_unit_test(test_slow_pace_extends_away_timeout),
        cmocka_unit_test(test_round_waits_only_turn_timeout_for_disconnected_companion),
    };
    return RUN_GAME_TESTS(tests);
}
