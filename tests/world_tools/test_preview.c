#include "base/count_of.h"
#include "content/world_fixture.h"
#include "game/mapgen/generator.h"
#include "world_tools/level_preview.h"

static const char cellar_level[] = "level|1|Cellar\n"
                                   "############\n"
                                   "#@...r.....#\n"
                                   "#####?######\n"
                                   "#..1.......#\n"
                                   "############\n"
                                   "legend|1|item|potion_heal\n";

static void assert_preview(const char *level_text, LevelPreviewOptions options,
                           bool expects_success, const char *expected_output) {
    World *world = world_fixture_load_levels(level_text);
    Buffer out = {};
    assert_int_equal(level_preview_render(world, &options, &out), expects_success);
    assert_string_equal(buffer_get_text(&out), expected_output);
    buffer_free(&out);
    world_loader_free_world(world);
}

static LevelPreviewOptions make_viewpoint_options(int x, int y, int light_radius) {
    return (LevelPreviewOptions){
        .level_id = "1", .has_viewpoint = true, .viewpoint = {x, y}, .light_radius = light_radius};
}

static void test_full_map_shows_secret_tiles(void **) {
    assert_preview(cellar_level, (LevelPreviewOptions){.level_id = "1"}, true,
                   "Cellar, depth 1, 12 by 5\n"
                   "############\n#@...r.....#\n#####?######\n#..!.......#\n############\n");
}

static void test_viewpoint_shows_only_visible_cells(void **) {
    assert_preview(cellar_level, make_viewpoint_options(1, 1, 20), true,
                   "Cellar, depth 1, 12 by 5\n############\n#@...r.....#\n############\n");
    assert_preview("....@...r...", make_viewpoint_options(5, 0, 2), true,
                   "The Dungeon, depth 1, 12 by 1\n..@..\n");
    assert_preview("....@...r...", make_viewpoint_options(8, 0, 3), true,
                   "The Dungeon, depth 1, 12 by 1\n...@...\n");
    assert_preview("@.....r\noption|misty", make_viewpoint_options(0, 0, 6), true,
                   "The Dungeon, depth 1, 7 by 1\n@.....?\n");
}

static void test_invalid_viewpoint_or_depth_reports_error(void **) {
    assert_preview(cellar_level, make_viewpoint_options(0, 0, 6), false,
                   "invalid --from position 1,1: tile '#' is not walkable\n");
    assert_preview(cellar_level, make_viewpoint_options(12, 0, 6), false,
                   "invalid --from position 13,1: the level spans 1,1 to 12,5\n");
    assert_preview(cellar_level, (LevelPreviewOptions){.level_id = "2"}, false,
                   "there is no level at depth 2; authored levels span depths 1 to 1\n");
}

static void test_level_of_a_branch_shows_marked_tiles_and_destinations(void **) {
    static const char levels[] = "@>\nlegend|>|stairs|tomb\n"
                                 "level|crypt.3|Tomb\nid|tomb\n<+.\nlegend|+|marker|door";
    static const char expected_map[] = "Tomb, depth 3, 3 by 1\n<+.\n";
    assert_preview(levels, (LevelPreviewOptions){.level_id = "crypt.3"}, true, expected_map);
    assert_preview(levels, (LevelPreviewOptions){"tomb", .has_viewpoint = true, .light_radius = 2},
                   true, "Tomb, depth 3, 3 by 1\n@+\n");
    assert_preview(levels, (LevelPreviewOptions){.level_id = "1"}, true,
                   "The Dungeon, depth 1, 2 by 1\n@>\nthe stairs at 2,1 lead to level crypt.3\n");
    assert_preview(levels, (LevelPreviewOptions){.level_id = "crypt.4"}, false,
                   "there is no level \"crypt.4\"; expected DEPTH, BRANCH.DEPTH or a level's id\n");
}

static void test_generated_level_depends_on_seed_and_fov_algorithm(void **) {
    World *world = world_fixture_load_builtin();
    LevelTemplate level_template = generator_create_level(world, 7, 9);
    LevelPreviewOptions option_sets[] = {
        {.level_id = "9", .game_settings.seed = 7},
        {.level_id = "9", .game_settings.seed = 8},
        {.level_id = "9", .game_settings.seed = 7, .palette = PALETTE_256},
        {"9",
         {.seed = 7},
         true,
         level_template.start_position,
         FOV_MAX_RADIUS,
         .palette = PALETTE_NONE},
        {"9",
         {.seed = 7, .fov_algorithm = FOV_PERMISSIVE},
         true,
         level_template.start_position,
         FOV_MAX_RADIUS,
         .palette = PALETTE_NONE},
    };
    Buffer maps[COUNT_OF(option_sets)] = {};
    for (int i = 0; i < COUNT_OF(option_sets); i++) {
        assert_true(level_preview_render(world, &option_sets[i], &maps[i]));
        assert_int_equal(strchr(buffer_get_text(&maps[i]), '\x1b') != nullptr,
                         option_sets[i].palette != 0);
        for (int j = 0; j < i; j++)
            assert_string_not_equal(strchr(maps[i].bytes, '\n'), strchr(maps[j].bytes, '\n'));
    }
    const char *grid = strchr(maps[0].bytes, '\n') + 1;
    assert_int_equal(grid[level_template.start_position.y * (level_template.width + 1) +
                          level_template.start_position.x],
                     '<');

    for (int i = 0; i < COUNT_OF(maps); i++)
        buffer_free(&maps[i]);
    level_template_free(&level_template);
    world_loader_free_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_full_map_shows_secret_tiles),
        cmocka_unit_test(test_viewpoint_shows_only_visible_cells),
        cmocka_unit_test(test_invalid_viewpoint_or_depth_reports_error),
        cmocka_unit_test(test_level_of_a_branch_shows_marked_tiles_and_destinations),
        cmocka_unit_test(test_generated_level_depends_on_seed_and_fov_algorithm),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
