// Light, mist, night vision and heat vision.
#include "game_fixture.h"

static const char long_hall_level[] = "########################################\n"
                                      "#@.....................................#\n"
                                      "########################################\n";

// Returns the number of consecutive cells east of the hero that have at least `minimum_visibility`.
static int measure_sight_range(TestPlayer *player, Visibility minimum_visibility) {
    Point position = player->hero->creature.position;
    int distance = 0;
    while (player_get_visibility(player, position.x + distance + 1, position.y) >=
           minimum_visibility)
        distance++;
    return distance;
}

static void test_sight_radius_depends_on_light_source(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open(long_hall_level), "ann");
    assert_int_equal(measure_sight_range(ann, VISIBILITY_CLEAR), 6);
    player_press_keys(ann, "L");
    assert_int_equal(measure_sight_range(ann, VISIBILITY_CLEAR), 2);
    player_add_and_use_item(ann, "lantern");
    assert_int_equal(measure_sight_range(ann, VISIBILITY_CLEAR), 8);
    player_add_and_use_item(ann, "beacon");
    assert_int_equal(measure_sight_range(ann, VISIBILITY_CLEAR), 20);
    player_run_command(ann,
                       (Command){COMMAND_UNEQUIP, .item = ann->hero->record.equipped[SLOT_LIGHT]});
    assert_int_equal(measure_sight_range(ann, VISIBILITY_CLEAR), 2);
}

static void test_lit_cells_are_visible_within_twelve_cells(void **) {
    TestPlayer *ann = game_fixture_add_player(
        game_fixture_open("####################\n#@............%....#\n####################\n"),
        "ann");
    assert_int_equal(player_get_visibility(ann, 11, 1), VISIBILITY_NONE);
    assert_int_equal(player_get_visibility(ann, 12, 1), VISIBILITY_CLEAR);
    assert_int_equal(player_get_visibility(ann, 13, 1), VISIBILITY_CLEAR);
    assert_int_equal(player_get_visibility(ann, 14, 1), VISIBILITY_NONE);
}

static void test_other_hero_light_is_visible_within_twelve_cells(void **) {
    GameFixture *fixture = game_fixture_open(long_hall_level);
    TestPlayer *ann = game_fixture_add_player_at(fixture, "ann", 1, 1);
    TestPlayer *bob = game_fixture_add_player_at(fixture, "bob", 14, 1);
    assert_null(player_find_creature(ann, 14, 1));
    assert_int_equal(player_get_visibility(ann, 13, 1), VISIBILITY_CLEAR);
    player_press_keys(bob, "a");
    assert_non_null(player_find_creature(ann, 13, 1));
    player_press_keys(bob, "L");
    assert_null(player_find_creature(ann, 13, 1));
    assert_int_equal(measure_sight_range(ann, VISIBILITY_CLEAR), 6);
    player_press_keys(bob, "L");
    player_disconnect(bob);
    assert_int_equal(measure_sight_range(ann, VISIBILITY_CLEAR), 6);
}

static void test_light_behind_wall_does_not_change_view(void **) {
    GameFixture *fixture = game_fixture_open("###############\n"
                                             "#@.........#..#\n"
                                             "###############\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    TestPlayer *bob = game_fixture_add_player_at(fixture, "bob", 13, 1);
    int initial_change_count = ann->view_change_count;
    player_press_keys(bob, "aLLd");
    assert_int_equal(player_get_visibility(ann, 11, 1), VISIBILITY_NONE);
    assert_int_equal(ann->view_change_count, initial_change_count);
}

static void test_unlit_hero_passes_monster_undetected(void **) {
    static const char guarded_level[] = "#################\n"
                                        "#.......e.......#\n"
                                        "#...............#\n"
                                        "#@..............#\n"
                                        "#################\n";
    GameFixture *fixture = game_fixture_open(guarded_level);
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, "Ldddddddddddd");
    ASSERT_POSITION(ann->hero, 13, 3);
    assert_int_equal(game_fixture_find_monster(fixture, 'e')->targets.count, 0);

    fixture = game_fixture_open(guarded_level);
    player_press_keys(game_fixture_add_player(fixture, "ann"), "ddd");
    assert_int_equal(game_fixture_find_monster(fixture, 'e')->targets.count, 1);
}

static void test_unlit_hero_is_detected_in_lit_cell_or_by_darksight(void **) {
    GameFixture *fixture = game_fixture_open("############\n#@...%...e.#\n############\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, "Ld");
    assert_int_equal(ann->hero->turn.pursuers.count, 0);
    player_press_keys(ann, "d");
    assert_int_equal(ann->hero->turn.pursuers.count, 1);

    ann = game_fixture_add_player(game_fixture_open("#########\n#@....b.#\n#########\n"), "ann");
    player_press_keys(ann, "L");
    assert_int_equal(ann->hero->turn.pursuers.count, 1);
}

static void test_other_hero_light_exposes_unlit_hero(void **) {
    GameFixture *fixture =
        game_fixture_open("################\n#@...........e.#\n################\n");
    TestPlayer *ann = game_fixture_add_player_at(fixture, "ann", 8, 1);
    player_press_keys(ann, "L");
    assert_int_equal(ann->hero->turn.pursuers.count, 0);
    game_fixture_add_player_at(fixture, "bob", 3, 1);
    player_press_keys(ann, ".");
    assert_int_equal(ann->hero->turn.pursuers.count, 1);
}

static void test_mist_has_clear_and_dim_radii(void **) {
    GameFixture *fixture = game_fixture_open("level|1|Fog\n"
                                             "############\n"
                                             "#@....d....#\n"
                                             "#..........#\n"
                                             "############\n"
                                             "option|misty\n"
                                             "end\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    assert_int_equal(measure_sight_range(ann, VISIBILITY_CLEAR), 3);
    assert_int_equal(measure_sight_range(ann, VISIBILITY_DIM), 6);
    TestPlayer *bob = game_fixture_add_player_at(fixture, "bob", 6, 2);

    // In the dim range, a monster and a hero outside the party are indistinguishable.
    for (int y = 1; y <= 2; y++) {
        const VisibleCreature *creature = player_find_creature(ann, 6, y);
        assert_int_equal(creature->type, VISIBLE_SHAPE);
        assert_int_equal(creature->glyph, '?');
        assert_int_equal(creature->name.id, NOTE_SHAPE);
        assert_null(creature->name.hero_name);
    }
    assert_int_equal(ann->interruption_count, 1);
    player_disconnect(bob);
    player_press_keys(ann, "dd");
    assert_int_equal(player_find_creature(ann, 6, 1)->glyph, 'd');
    assert_int_equal(ann->interruption_count, 1);
}

static void test_goggles_give_night_vision_without_emitting_light(void **) {
    GameFixture *fixture = game_fixture_open("##############\n#@.........e.#\n##############\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_add_and_use_item(ann, "goggles");
    assert_false(player_build_view(ann)->visions[0]->is_night_vision);
    player_press_keys(ann, "Lddddd");
    assert_true(player_build_view(ann)->visions[0]->is_night_vision);
    assert_int_equal(measure_sight_range(ann, VISIBILITY_CLEAR), 5);
    assert_int_equal(player_find_creature(ann, 11, 1)->alert_state, ALERT_UNAWARE);
}

static void test_heat_vision_shows_living_creatures_in_darkness(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open("#############\n"
                                                                "#@.......d..#\n"
                                                                "#........S..#\n"
                                                                "#####.#######\n"
                                                                "#d..........#\n"
                                                                "#############\n"),
                                              "ann");
    player_press_keys(ann, "L");
    player_add_and_use_item(ann, "circlet");
    assert_int_equal(player_find_creature(ann, 9, 1)->visibility, VISIBILITY_HEAT);
    assert_null(player_find_creature(ann, 9, 2));
    assert_null(player_find_creature(ann, 1, 4));
    assert_int_equal(player_get_explored_tile(ann, 9, 1), ' ');
}

static void test_heat_vision_from_potion_expires(void **) {
    TestPlayer *ann = game_fixture_add_player(
        game_fixture_open("############\n#@........d#\n############\n"), "ann");
    player_add_and_use_item(ann, "ember");
    player_press_keys(ann, ".");
    assert_non_null(player_find_creature(ann, 10, 1));
    player_press_keys(ann, ".");
    assert_null(player_find_creature(ann, 10, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_sight_radius_depends_on_light_source),
        cmocka_unit_test(test_lit_cells_are_visible_within_twelve_cells),
        cmocka_unit_test(test_other_hero_light_is_visible_within_twelve_cells),
        cmocka_unit_test(test_light_behind_wall_does_not_change_view),
        cmocka_unit_test(test_unlit_hero_passes_monster_undetected),
        cmocka_unit_test(test_unlit_hero_is_detected_in_lit_cell_or_by_darksight),
        cmocka_unit_test(test_other_hero_light_exposes_unlit_hero),
        cmocka_unit_test(test_mist_has_clear_and_dim_radii),
        cmocka_unit_test(test_goggles_give_night_vision_without_emitting_light),
        cmocka_unit_test(test_heat_vision_shows_living_creatures_in_darkness),
        cmocka_unit_test(test_heat_vision_from_potion_expires),
    };
    return RUN_GAME_TESTS(tests);
}
