// Which heroes gain experience from a kill, and how much. A rat dies of one blow and gives 20.
#include "game/rules/hero_stats.h"
#include "social_fixture.h"

static const char hall_level[] = "################################\n"
                                 "#@r............................#\n"
                                 "##############################.#\n"
                                 "#..............................#\n"
                                 "################################\n";

static int get_experience(const TestPlayer *player) {
    return player->hero->record.experience;
}

static void test_slow_companion_gains_equal_experience(void **) {
    TestGroup group = OPEN_PARTY(hall_level, {1, 1}, {3, 1});
    game_fixture_find_monster(group.fixture, 'r')->creature.health = 1000;
    player_press_keys(group.ann, "d");
    game_fixture_advance_time(group.fixture, 12'000);
    assert_int_equal(player_build_view(group.bob)->presence, ALERT_PAUSED);
    game_fixture_find_monster(group.fixture, 'r')->creature.health = 1;
    player_press_keys(group.ann, "d");
    assert_int_equal(get_experience(group.ann), 15);
    assert_int_equal(get_experience(group.bob), 15);
}

static void test_new_rank_does_not_heal_paused_companion(void **) {
    TestGroup group = OPEN_PARTY(hall_level, {1, 1}, {3, 1});
    Monster *rat = game_fixture_find_monster(group.fixture, 'r');
    rat->creature.health = 12;
    group.bob->hero->record.experience = hero_get_rank_threshold(2) - 1;
    player_press_keys(group.ann, "d");
    game_fixture_advance_time(group.fixture, 10'000);
    group.bob->hero->creature.health = 10;
    player_press_keys(group.ann, "dd");
    assert_int_equal(group.bob->hero->rank, 2);
    assert_int_equal(group.bob->hero->creature.health, 10);
}

static void test_companion_is_credited_within_twelve_steps(void **) {
    TestGroup group = OPEN_PARTY(hall_level, {1, 1}, {14, 1}, {15, 1});
    player_press_keys(group.ann, "d");
    assert_int_equal(get_experience(group.bob), 15);
    assert_int_equal(get_experience(group.cat), 0);
}

static void test_companion_behind_wall_is_not_credited(void **) {
    TestGroup group = OPEN_PARTY(hall_level, {1, 1}, {2, 3});
    player_press_keys(group.ann, "d");
    assert_int_equal(get_experience(group.ann), 20);
    assert_int_equal(get_experience(group.bob), 0);
}

static void test_away_companion_and_bystander_are_not_credited(void **) {
    TestGroup group = OPEN_STRANGERS(hall_level, {1, 1}, {3, 1}, {4, 1});
    player_form_party(group.ann, group.bob);
    game_fixture_advance_time(group.fixture, AWAY_TIMEOUT_MS);
    social_fixture_send_command(group.cat, COMMAND_NO_OP);
    player_press_keys(group.ann, "d");
    assert_int_equal(get_experience(group.ann), 20);
    assert_int_equal(get_experience(group.bob) + get_experience(group.cat), 0);
}

static void test_stranger_who_attacked_is_credited(void **) {
    TestGroup group = OPEN_STRANGERS(hall_level, {1, 1}, {3, 1});
    game_fixture_find_monster(group.fixture, 'r')->creature.health = 9;
    player_press_keys(group.bob, "a");
    assert_int_equal(get_experience(group.bob), 0);
    player_press_keys(group.ann, "d");
    assert_int_equal(get_experience(group.ann), 15);
    assert_int_equal(get_experience(group.bob), 15);
}

static void test_hero_three_ranks_below_attacker_gains_capped_experience(void **) {
    for (int rank = 3; rank <= 4; rank++) {
        TestGroup group = OPEN_PARTY(hall_level, {1, 1}, {3, 1});
        hero_gain_experience(group.fixture->game, group.ann->hero, hero_get_rank_threshold(rank));
        player_press_keys(group.ann, "d");
        assert_int_equal(get_experience(group.ann), hero_get_rank_threshold(rank) + 15);
        assert_int_equal(get_experience(group.bob), rank == 3 ? 15 : 7);
    }
}

static void test_last_blow_does_not_lift_experience_cap(void **) {
    TestGroup group = OPEN_PARTY(hall_level, {1, 1}, {3, 1});
    hero_gain_experience(group.fixture->game, group.ann->hero, hero_get_rank_threshold(4));
    game_fixture_find_monster(group.fixture, 'r')->creature.health = 9;
    player_press_keys(group.ann, "d");
    player_press_keys(group.bob, "a");
    assert_int_equal(get_experience(group.bob), 7);
}

static void test_strong_bystander_does_not_cap_experience(void **) {
    TestGroup group = OPEN_PARTY(hall_level, {1, 1}, {3, 1});
    hero_gain_experience(group.fixture->game, group.ann->hero, hero_get_rank_threshold(4));
    player_press_keys(group.bob, "a");
    assert_int_equal(get_experience(group.bob), 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_slow_companion_gains_equal_experience),
        cmocka_unit_test(test_new_rank_does_not_heal_paused_companion),
        cmocka_unit_test(test_companion_is_credited_within_twelve_steps),
        cmocka_unit_test(test_companion_behind_wall_is_not_credited),
        cmocka_unit_test(test_away_companion_and_bystander_are_not_credited),
        cmocka_unit_test(test_stranger_who_attacked_is_credited),
        cmocka_unit_test(test_hero_three_ranks_below_attacker_gains_capped_experience),
        cmocka_unit_test(test_last_blow_does_not_lift_experience_cap),
        cmocka_unit_test(test_strong_bystander_does_not_cap_experience),
    };
    return RUN_GAME_TESTS(tests);
}
