// Stairs, following and teleporting between the branches of the level graph.
#include "definitions/level_graph.h"
#include "game/rules/level_instances.h"
#include "game/rules/level_transfer.h"
#include "social_fixture.h"

// Level 1 has plain stairs to level 2, and two pairs of stairs to the halves of crypt.2.
static const char branch_levels[] = "legend|n|tile|stairs_down\nlegend|n|stairs|crypt.2|near\n"
                                    "legend|x|tile|stairs_down\nlegend|x|stairs|crypt.2|far\n"
                                    "level|1|Fork\n"
                                    "#########\n"
                                    "#@>.n.x.#\n"
                                    "#.......#\n"
                                    "#########\n"
                                    "level|2|Main\n"
                                    "#<.....#\n"
                                    "level|crypt.2|Crypt\n"
                                    "#n..#..x.>#\n"
                                    "legend|n|tile|stairs_up\nlegend|n|stairs|1|near\n"
                                    "legend|x|tile|stairs_up\nlegend|x|stairs|1|far\n"
                                    "level|crypt.3|Tomb\nid|tomb\n"
                                    "#<...1.#\n"
                                    "legend|1|marker|altar\n";

static LevelKey find_key(const TestGroup *group, const char *level_id) {
    return level_graph_find_level(group->fixture->world, level_id);
}

static void assert_on_level(const TestPlayer *player, const char *level_id) {
    assert_int_equal(player->hero->creature.level->level_template->key,
                     level_graph_find_level(player->fixture->world, level_id));
}

static void test_each_staircase_leads_to_its_pair_and_back(void **) {
    static const struct {
        int x, arrival_x;
        const char *level_id;
    } cases[] = {{2, 1, "2"}, {4, 1, "crypt.2"}, {6, 7, "crypt.2"}};
    for (int i = 0; i < 3; i++) {
        TestGroup group = OPEN_STRANGERS(branch_levels, {cases[i].x, 1});
        player_press_keys(group.ann, ">");
        assert_on_level(group.ann, cases[i].level_id);
        ASSERT_POSITION(group.ann->hero, cases[i].arrival_x, 0);
        assert_int_equal(player_build_view(group.ann)->depth, 2);
        player_press_keys(group.ann, "<");
        assert_on_level(group.ann, "1");
        ASSERT_POSITION(group.ann->hero, cases[i].x, 1);
    }
}

static void test_stairs_key_travels_to_the_nearest_stairs_of_any_branch(void **) {
    TestGroup group = OPEN_STRANGERS(branch_levels, {7, 2});
    player_press_keys(group.ann, ">>");
    assert_on_level(group.ann, "crypt.2");
    ASSERT_POSITION(group.ann->hero, 7, 0);
}

static void test_follower_passes_nearer_stairs_to_take_those_of_its_leader(void **) {
    TestGroup group = OPEN_PARTY(branch_levels, {6, 1}, {4, 1});
    player_send_named_command(group.bob, COMMAND_FOLLOW, "ann");
    player_press_keys(group.ann, ">dd>");
    game_fixture_advance_time(group.fixture, 5000);
    assert_on_level(group.ann, "tomb");
    assert_on_level(group.bob, "tomb");
}

static void test_travel_to_companion_at_the_same_depth_of_another_branch(void **) {
    TestGroup group = OPEN_PARTY(branch_levels, {2, 1}, {6, 1});
    player_press_keys(group.ann, ">ddd");
    player_press_keys(group.bob, ">");
    player_send_named_command(group.bob, COMMAND_TRAVEL_TO_HERO, "ann");
    game_fixture_advance_time(group.fixture, 5000);
    assert_on_level(group.bob, "2");
    ASSERT_POSITION(group.bob->hero, 3, 0);
}

static void test_joining_a_party_does_not_cross_branches(void **) {
    TestGroup group = OPEN_STRANGERS(branch_levels, {2, 1}, {6, 1});
    player_press_keys(group.ann, ">");
    player_press_keys(group.bob, ">");
    player_form_party(group.ann, group.bob);
    assert_non_null(group.bob->hero->social.party);
    assert_on_level(group.bob, "crypt.2");
}

static void test_companion_arrives_in_the_same_instance_of_a_branch(void **) {
    TestGroup group = OPEN_PARTY(branch_levels, {6, 1}, {4, 1});
    player_press_keys(group.ann, ">");
    Level *instance =
        instance_find_or_create(group.fixture->game, group.ann->hero->creature.level, 1);
    level_transfer_enter(group.fixture->game, group.ann->hero, instance, (Point){7, 0});
    player_press_keys(group.bob, ">");
    assert_ptr_equal(group.bob->hero->creature.level, instance);
}

static void test_teleport_reaches_a_marker_or_the_start(void **) {
    TestGroup group = OPEN_STRANGERS(branch_levels, {1, 1});
    Game *game = group.fixture->game;
    Hero *hero = group.ann->hero;
    assert_int_equal(level_transfer_teleport(game, hero, find_key(&group, "tomb"), "Altar"),
                     TELEPORT_DONE);
    assert_on_level(group.ann, "crypt.3");
    ASSERT_POSITION(hero, 5, 0);
    assert_int_equal(level_transfer_teleport(game, hero, find_key(&group, "attic"), nullptr),
                     TELEPORT_NO_LEVEL);
    assert_on_level(group.ann, "crypt.3");
    assert_int_equal(level_transfer_teleport(game, hero, 2, "altar"), TELEPORT_DONE);
    assert_on_level(group.ann, "2");
    ASSERT_POSITION(hero, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_staircase_leads_to_its_pair_and_back),
        cmocka_unit_test(test_stairs_key_travels_to_the_nearest_stairs_of_any_branch),
        cmocka_unit_test(test_follower_passes_nearer_stairs_to_take_those_of_its_leader),
        cmocka_unit_test(test_travel_to_companion_at_the_same_depth_of_another_branch),
        cmocka_unit_test(test_joining_a_party_does_not_cross_branches),
        cmocka_unit_test(test_companion_arrives_in_the_same_instance_of_a_branch),
        cmocka_unit_test(test_teleport_reaches_a_marker_or_the_start),
    };
    return RUN_GAME_TESTS(tests);
}
