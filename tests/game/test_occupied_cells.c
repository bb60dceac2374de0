// Entering a cell or a level that other heroes occupy.
#include "game_fixture.h"

static void test_arriving_hero_gets_nearest_free_cell_and_acts_first(void **) {
    GameFixture *fixture = game_fixture_open("level|1|Upper\n"
                                             "####\n"
                                             "#@>#\n"
                                             "####\n"
                                             "end\n"
                                             "level|2|Lower\n"
                                             "######\n"
                                             "#<.d.#\n"
                                             "######\n"
                                             "end\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, "d>");
    TestPlayer *bob = game_fixture_add_player(fixture, "bob");
    player_press_keys(bob, "d>");
    ASSERT_POSITION(bob->hero, 2, 1);
    player_press_keys(ann, "...");
    assert_int_equal(player_get_damage_taken(bob), 0);
    player_press_keys(bob, "a");
    ASSERT_POSITION(bob->hero, 1, 1);
}

static void test_idle_hero_does_not_block_doorway(void **) {
    GameFixture *fixture = game_fixture_open("#####\n"
                                             "#@'.#\n"
                                             "#####\n");
    TestPlayer *idle_player = game_fixture_add_player_at(fixture, "idler", 2, 1);
    game_fixture_advance_time(fixture, 60 * 1000);
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, "dd");
    ASSERT_POSITION(ann->hero, 3, 1);
    ASSERT_POSITION(idle_player->hero, 1, 1);
}

static void test_full_level_accepts_more_heroes(void **) {
    GameFixture *fixture = game_fixture_open("####\n#@.#\n####\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    game_fixture_add_player(fixture, "bob");
    TestPlayer *cat = game_fixture_add_player(fixture, "cat");
    player_press_keys(cat, "d");
    ASSERT_POSITION(cat->hero, 2, 1);
    player_disconnect(cat);
    player_press_keys(ann, "d");
    ASSERT_POSITION(ann->hero, 2, 1);
    assert_non_null(player_find_creature(ann, 1, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_arriving_hero_gets_nearest_free_cell_and_acts_first),
        cmocka_unit_test(test_idle_hero_does_not_block_doorway),
        cmocka_unit_test(test_full_level_accepts_more_heroes),
    };
    return RUN_GAME_TESTS(tests);
}
