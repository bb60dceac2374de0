// Visibility and the explored map, as heroes move and change the level.
#include "base/count_of.h"
#include "game_fixture.h"

static const char two_room_level[] = "################\n"
                                     "#......#.......#\n"
                                     "#......+.......#\n"
                                     "#...~~@#....>..#\n"
                                     "#...~~.#.......#\n"
                                     "#......#.......#\n"
                                     "################\n";

static const char secret_door_level[] = "################\n"
                                        "#......#.......#\n"
                                        "#......+.......#\n"
                                        "#...~~@#....>..#\n"
                                        "#...~~.?.......#\n"
                                        "#......#.......#\n"
                                        "################\n";

static const char distant_door_level[] = "level|1|Hall\n"
                                         "########################\n"
                                         "#@1.+..................#\n"
                                         "#.######################\n"
                                         "#......................#\n"
                                         "########################\n"
                                         "legend|1|item|potion_heal|1\n"
                                         "end\n";

static void test_two_room_level_has_expected_cell_counts(void **) {
    static const struct {
        FovAlgorithm algorithm;
        int initial_visible_count, unlit_visible_count, final_visible_count, explored_count;
    } cases[] = {{FOV_CLASSIC, 50, 16, 63, 109}, {FOV_SYMMETRIC, 54, 18, 65, 111}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        TestPlayer *ann = game_fixture_add_player(
            game_fixture_open_with_settings(two_room_level, cases[i].algorithm, 1), "ann");
        assert_int_equal(player_count_visible_cells(ann), cases[i].initial_visible_count);
        player_press_keys(ann, "L");
        assert_int_equal(player_count_visible_cells(ann), cases[i].unlit_visible_count);
        player_press_keys(ann, "Lwdddddd");
        ASSERT_POSITION(ann->hero, 11, 2);
        assert_int_equal(player_count_visible_cells(ann), cases[i].final_visible_count);
        assert_int_equal(player_count_explored_cells(ann), cases[i].explored_count);
    }
}

static void test_secret_door_appears_as_wall_until_found(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open(secret_door_level), "ann");
    player_press_keys(ann, "s");
    assert_int_equal(player_get_explored_tile(ann, 7, 4), '#');
    player_press_keys(ann, "d");
    assert_int_equal(player_get_explored_tile(ann, 7, 4), '+');
    assert_int_equal(player_count_messages(ann, NOTE_FIND_SECRET), 1);
    player_press_keys(ann, "d");
    assert_int_equal(player_get_explored_tile(ann, 7, 4), '\'');
    ASSERT_POSITION(ann->hero, 6, 4);
    player_press_keys(ann, "d");
    ASSERT_POSITION(ann->hero, 7, 4);
    player_press_keys(ann, "d");
    ASSERT_POSITION(ann->hero, 8, 4);
}

static void test_explored_map_is_per_hero(void **) {
    GameFixture *fixture = game_fixture_open(two_room_level);
    TestPlayer *ann = game_fixture_add_player_at(fixture, "ann", 1, 1);
    TestPlayer *bob = game_fixture_add_player_at(fixture, "bob", 14, 5);
    assert_int_equal(player_get_explored_tile(ann, 12, 3), ' ');
    assert_int_equal(player_get_explored_tile(bob, 12, 3), '>');
    assert_int_equal(player_get_explored_tile(bob, 4, 3), ' ');
}

static void test_explored_map_keeps_last_seen_state(void **) {
    GameFixture *fixture = game_fixture_open(distant_door_level);
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, "ssdddd");

    TestPlayer *bob = game_fixture_add_player(fixture, "bob");
    player_press_keys(bob, "ddd");
    assert_int_equal(player_get_explored_tile(bob, 4, 1), '\'');
    assert_int_equal(player_get_explored_tile(ann, 4, 1), '+');
    assert_string_equal(player_get_explored_item(ann, 2, 1), "potion_heal");

    player_press_keys(bob, "ddddddddddddd");
    int initial_change_count = ann->view_change_count;
    player_press_keys(bob, "dada");
    assert_int_equal(ann->view_change_count, initial_change_count);

    player_press_keys(ann, "aaaaww");
    assert_int_equal(player_get_explored_tile(ann, 4, 1), '\'');
    assert_string_equal(player_get_explored_item(ann, 2, 1), "");
}

static void test_explored_map_omits_creatures(void **) {
    TestPlayer *ann = game_fixture_add_player(
        game_fixture_open("##############\n#........@..d#\n##############\n"), "ann");
    assert_non_null(player_find_creature(ann, 12, 1));
    player_press_keys(ann, "aaaaa");
    assert_null(player_find_creature(ann, 12, 1));
    assert_int_equal(player_get_explored_tile(ann, 12, 1), '.');
}

static void test_door_toggled_by_another_hero_updates_fov_immediately(void **) {
    GameFixture *fixture = game_fixture_open(two_room_level);
    TestPlayer *ann = game_fixture_add_player_at(fixture, "ann", 4, 2);
    TestPlayer *bob = game_fixture_add_player_at(fixture, "bob", 8, 2);
    assert_int_equal(player_get_visibility(ann, 9, 2), VISIBILITY_NONE);
    player_press_keys(bob, "a");
    assert_int_equal(player_get_visibility(ann, 9, 2), VISIBILITY_CLEAR);
    assert_non_null(player_find_creature(ann, 8, 2));
    int initial_change_count = ann->view_change_count;
    player_press_keys(bob, "c");
    assert_true(ann->view_change_count > initial_change_count);
    assert_int_equal(player_get_visibility(ann, 9, 2), VISIBILITY_NONE);
    assert_null(player_find_creature(ann, 8, 2));
}

static void test_swap_applies_step_effects_to_both_heroes(void **) {
    GameFixture *fixture = game_fixture_open(distant_door_level);
    TestPlayer *ann = game_fixture_add_player_at(fixture, "ann", 1, 2);
    TestPlayer *bob = game_fixture_add_player_at(fixture, "bob", 2, 3);
    player_add_item(ann, "gold", 5);
    player_run_command(ann,
                       (Command){COMMAND_DROP, .item = world_find_item(fixture->world, "gold")});
    assert_int_equal(player_get_visibility(bob, 2, 1), VISIBILITY_NONE);

    player_press_keys(ann, "n");
    ASSERT_POSITION(ann->hero, 2, 3);
    ASSERT_POSITION(bob->hero, 1, 2);
    assert_int_equal(player_get_visibility(bob, 2, 1), VISIBILITY_CLEAR);
    assert_int_equal(bob->hero->record.gold, 5);
}

static void test_fov_is_recomputed_only_when_stale(void **) {
    GameFixture *fixture = game_fixture_open("##########################################\n"
                                             "#@.d....+...............................+#\n"
                                             "##########################################\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    TestPlayer *bob = game_fixture_add_player_at(fixture, "bob", 39, 1);
    player_press_keys(ann, ".");
    uint64_t initial_compute_count = fixture->game->fov_compute_count;
    player_press_keys(ann, "..w.a");
    assert_int_equal(fixture->game->fov_compute_count, initial_compute_count);

    // This door is within only Bob's FOV radius.
    player_press_keys(bob, "d");
    assert_int_equal(fixture->game->fov_compute_count, initial_compute_count + 1);
    player_press_keys(ann, "d");
    assert_int_equal(fixture->game->fov_compute_count, initial_compute_count + 2);
}

static void test_explored_map_is_per_level(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open("level|1|Upper\n"
                                                                "#####\n"
                                                                "#@>~#\n"
                                                                "#####\n"
                                                                "end\n"
                                                                "level|5|Lower\n"
                                                                "#####\n"
                                                                "#<..#\n"
                                                                "#####\n"
                                                                "end\n"),
                                              "ann");
    player_press_keys(ann, "d>");
    assert_int_equal(player_build_view(ann)->depth, 5);
    assert_int_equal(player_get_explored_tile(ann, 3, 1), '.');
    player_press_keys(ann, "<");
    ASSERT_POSITION(ann->hero, 2, 1);
    assert_int_equal(player_get_explored_tile(ann, 3, 1), '~');
}

static void test_any_level_edit_changes_layout_hash(void **) {
    uint64_t layout_hash =
        game_fixture_open("#####\n#@..#\n#####\n")->game->level_cache.levels.items[0]->layout_hash;
    assert_int_equal(
        game_fixture_open("#####\n#@..#\n#####\n")->game->level_cache.levels.items[0]->layout_hash,
        layout_hash);
    assert_int_not_equal(
        game_fixture_open("#####\n#@.~#\n#####\n")->game->level_cache.levels.items[0]->layout_hash,
        layout_hash);
    assert_int_not_equal(
        game_fixture_open("#####\n#@.r#\n#####\n")->game->level_cache.levels.items[0]->layout_hash,
        layout_hash);
}

static void test_map_scroll_reveals_terrain_but_not_secrets(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open("level|1|Hall\n"
                                                                "####################\n"
                                                                "#@.........####....#\n"
                                                                "#..........?..?.1d.#\n"
                                                                "####################\n"
                                                                "####################\n"
                                                                "legend|1|gold|5|0\n"
                                                                "end\n"),
                                              "ann");
    player_add_and_use_item(ann, "map");
    assert_int_equal(player_get_explored_tile(ann, 18, 1), '.');
    assert_int_equal(player_get_explored_tile(ann, 11, 2), '#');
    assert_int_equal(player_get_explored_tile(ann, 14, 2), '#');
    assert_int_equal(player_get_explored_tile(ann, 5, 4), ' ');
    assert_string_equal(player_get_explored_item(ann, 16, 2), "");
    assert_null(player_find_creature(ann, 17, 2));
}

static bool is_open_or_adjacent_to_open(const Level *level, Point cell) {
    bool has_open_cell = level_get_apparent_tile(level, cell)->code != '#';
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        has_open_cell |= level_get_apparent_tile(level, point_step(cell, direction))->code != '#';
    return has_open_cell;
}

static void test_map_scroll_reveals_exactly_open_cells_and_adjacent_walls(void **) {
    Rng rng = {4};
    for (int width = 31; width < 35; width++) {
        int height = 81 - width;
        Buffer level_text = {};
        for (int i = 0; i < width * height; i++) {
            int tile = rng_roll_percent(&rng, 8) ? ".+?~"[rng_roll_below(&rng, 4)] : '#';
            buffer_format(&level_text, "%c%s", i ? tile : '@', i % width == width - 1 ? "\n" : "");
        }
        TestPlayer *ann =
            game_fixture_add_player(game_fixture_open(buffer_get_text(&level_text)), "ann");
        buffer_free(&level_text);
        player_add_and_use_item(ann, "map");
        const Level *level = ann->hero->creature.level;
        for (int i = 0; i < width * height; i++) {
            Point cell = {i % width, i / width};
            assert_int_equal(explored_map_get_tile(ann->hero->perception.explored_map, cell),
                             is_open_or_adjacent_to_open(level, cell)
                                 ? level_get_apparent_tile(level, cell)->code
                                 : 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_two_room_level_has_expected_cell_counts),
        cmocka_unit_test(test_secret_door_appears_as_wall_until_found),
        cmocka_unit_test(test_explored_map_is_per_hero),
        cmocka_unit_test(test_explored_map_keeps_last_seen_state),
        cmocka_unit_test(test_explored_map_omits_creatures),
        cmocka_unit_test(test_door_toggled_by_another_hero_updates_fov_immediately),
        cmocka_unit_test(test_swap_applies_step_effects_to_both_heroes),
        cmocka_unit_test(test_fov_is_recomputed_only_when_stale),
        cmocka_unit_test(test_explored_map_is_per_level),
        cmocka_unit_test(test_any_level_edit_changes_layout_hash),
        cmocka_unit_test(test_map_scroll_reveals_terrain_but_not_secrets),
        cmocka_unit_test(test_map_scroll_reveals_exactly_open_cells_and_adjacent_walls),
    };
    return RUN_GAME_TESTS(tests);
}
