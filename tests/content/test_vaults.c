#include "base/count_of.h"
#include "content/region_lists.h"
#include "dungeon_fixture.h"

#define REGION "[region.r]\nname = R\ndepths = 2-4\n"
#define CAVES REGION "generator = caves\n"
#define START "level|1|Top\n@>\n"

// The markers g, a and b have no symmetry, so they identify the orientation. Carpet is found only
// in vaults.
#define LAIR                                                                                       \
    "vault|lair\n"                                                                                 \
    " ####### \n"                                                                                  \
    "#a%%%%%b#\n"                                                                                  \
    "#%%k%!%m#\n"                                                                                  \
    " #g###### \n"                                                                                 \
    "legend|g|tile|gate\nlegend|g|marker|g\nlegend|a|tile|carpet\nlegend|a|marker|a\n"             \
    "legend|b|tile|carpet\nlegend|b|marker|b\nlegend|b|person|ann\n"                               \
    "legend|k|tile|carpet\nlegend|k|monster|king\nlegend|k|marker|k\n"                             \
    "legend|!|tile|carpet\nlegend|!|item|*\nlegend|!|marker|item\n"                                \
    "legend|m|tile|carpet\nlegend|m|monster|*\nlegend|m|marker|m\n"

// Each would be a shortcut, if paths could cross it.
#define OPEN_VAULTS                                                                                \
    "vault|rug\n%%%%%%%%%%%%%%%\n%%%%%%%%%%%%%%%\n"                                                \
    "vault|ring\n%%%%%%%\n%     %\n%%%%%%%\n"                                                      \
    "vault|cup\n%   %\n%   %\n%%%%%\n"

static const SpawnDefinition *find_spawn(const LevelTemplate *template, const char *marker) {
    VEC_EACH (spawn, template->spawns)
        if (point_equal(spawn->position, dungeon_fixture_find_marker(template, marker)))
            return spawn;
    return nullptr;
}

// Whether a cell that is not carpet, and is next to `cell`, is walkable.
static bool has_exit(const World *world, const LevelTemplate *template, Point cell) {
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        TileCode code = *level_template_get_tile(template, point_step(cell, direction));
        if (code != '%' && (world->definitions.tiles[code].is_walkable || code == '+'))
            return true;
    }
    return false;
}

static void test_vaults_are_attached_and_no_path_depends_on_them(void **) {
    for (GeneratorType type = 0; type < GENERATOR_COUNT; type++) {
        Buffer records = {};
        buffer_format(&records,
                      REGION "generator = %s\nwidth = 50\nheight = 24\ntile.water = deep\n"
                             "tile.door = door\ntile.secret = secret\nscatter = statue\n"
                             "scatter_count = 40\nvaults = rug, ring, cup\nvault_count = 3\n"
                             "required_vaults = lair at 3",
                      region_generator_words[type]);
        World *world = dungeon_fixture_load(buffer_get_text(&records), START LAIR OPEN_VAULTS);
        for (uint64_t seed = 0; seed < 60; seed++) {
            LevelTemplate template = dungeon_fixture_generate(world, seed, "3");
            dungeon_fixture_check_level(world, &template, "%");
            assert_true(has_exit(world, &template, dungeon_fixture_find_marker(&template, "g")));
            assert_false(has_exit(world, &template, dungeon_fixture_find_marker(&template, "a")));
            assert_false(has_exit(world, &template, dungeon_fixture_find_marker(&template, "b")));
            assert_true(dungeon_fixture_count_tiles(&template, '%') > 14);
            level_template_free(&template);
        }
        world_loader_free_world(world);
        buffer_free(&records);
    }
}

static int count_orientations(const char *levels) {
    World *world = dungeon_fixture_load(CAVES "required_vaults = lair", levels);
    bool is_seen[3][3][3][3] = {};
    int count = 0;
    for (uint64_t seed = 0; seed < 50; seed++) {
        LevelTemplate template = dungeon_fixture_generate(world, seed, "4");
        Point a = dungeon_fixture_find_marker(&template, "a");
        Point b = dungeon_fixture_find_marker(&template, "b");
        Point m = dungeon_fixture_find_marker(&template, "m");
        assert_int_equal(point_get_distance_squared(a, b), 36);
        assert_int_equal(point_get_distance_squared(a, m), 37);
        bool *entry = &is_seen[1 + sign_int(b.x - a.x)][1 + sign_int(b.y - a.y)][1 + m.x - b.x]
                              [1 + m.y - b.y];
        count += !*entry;
        *entry = true;
        level_template_free(&template);
    }
    world_loader_free_world(world);
    return count;
}

static void test_vault_takes_all_eight_orientations_unless_fixed(void **) {
    assert_int_equal(count_orientations(START LAIR), 8);
    assert_int_equal(count_orientations(START LAIR "option|fixed"), 1);
}

static void test_required_vault_occurs_once_with_its_contents(void **) {
    World *world = dungeon_fixture_load(CAVES "required_vaults = lair\nmonsters = orc\nitems = gem",
                                        START LAIR "level|4|Bottom\n<");
    LevelTemplate above = dungeon_fixture_generate(world, 1, "2");
    assert_int_equal(above.markers.count, 0);
    LevelTemplate template = dungeon_fixture_generate(world, 1, "3");
    assert_int_equal(*level_template_get_tile(&template, find_spawn(&template, "g")->position),
                     '=');
    assert_string_equal(find_spawn(&template, "k")->monster->id, "king");
    assert_string_equal(find_spawn(&template, "m")->monster->id, "orc");
    assert_string_equal(find_spawn(&template, "item")->item->id, "gem");
    assert_string_equal(find_spawn(&template, "b")->npc->id, "ann");
    assert_true(point_count_steps(find_spawn(&template, "k")->position, template.start_position) >
                12);
    level_template_free(&above);
    level_template_free(&template);
    world_loader_free_world(world);
}

static void test_vault_takes_the_wall_floor_and_secret_of_the_region(void **) {
    World *world = dungeon_fixture_load(
        CAVES "tile.wall = ice\ntile.floor = snow\ntile.secret = crack\nshortcut_count = 0\n"
              "vaults = cell\nvault_count = 30",
        START "vault|cell\n###\n#.?\n###");
    LevelTemplate template = dungeon_fixture_generate(world, 1, "2");
    for (const char *code = "#.?"; *code; code++)
        assert_int_equal(dungeon_fixture_count_tiles(&template, *code), 0);
    assert_int_equal(dungeon_fixture_count_tiles(&template, '!'), 1);
    level_template_free(&template);
    world_loader_free_world(world);
}

static void test_invalid_vault_reports_its_line_and_cause(void **) {
    static const char *const cases[][3] = {
        {"", START "vault|v\n###\n#.#\n###", "levels/l.txt:3: the vault has no entrance"},
        {"", START "vault|v\n.@", "levels/l.txt:4: @ in cell 2 is a start, which a vault cannot"},
        {"", START "vault|v\n.>", "levels/l.txt:4: > in cell 2 is stairs in a vault, so it needs"},
        {"", START "vault|v\nend", "levels/l.txt:3: the vault has no grid"},
        {"", START "vault|A b\n.", "levels/l.txt:3: \"a b\" is not an id"},
        {"", START "vault|v|w\n.", "levels/l.txt:3: expected vault|ID"},
        {"", START "vault|v\n.\noption|misty", "levels/l.txt:5: a line with | is"},
        {"", START "vault|v\n.\nvault|v\n.",
         "levels/l.txt:5: the vault at levels/l.txt:3 already has the id v"},
        {CAVES "vaults = v", START, "m.ini:5: no level file has the line vault|v"},
        {CAVES "required_vaults = v at 5", START "vault|v\n.",
         "m.ini:5: a vault's DEPTH must be an integer from 2 to 4"},
        {CAVES "required_vaults = v at 3", START "vault|v\n.\nlevel|3|A\n<>",
         "m.ini:5: the vault v cannot be at depth 3, where a level file has the level"},
        {CAVES "vaults = v", START "vault|v\n>\nlegend|>|stairs|1",
         "m.ini:5: the vault v has stairs, so it belongs in required_vaults"},
        {CAVES "required_vaults = v, w\nwidth = 40", START "vault|v\n.................\nvault|w\n.",
         "m.ini:5: the vault v is 17 by 1, but [region.r] has room for 16 by 56"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        dungeon_fixture_expect_fault(cases[i][0], cases[i][1], cases[i][2]);
}

static void test_unused_vault_gets_a_note(void **) {
    world_fixture_expect_note(
        dungeon_fixture_load(CAVES "vaults = v", START "vault|v\n.\nvault|w\n."),
        "note: levels/l.txt:5: the vault w has no effect");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_vaults_are_attached_and_no_path_depends_on_them),
        cmocka_unit_test(test_vault_takes_all_eight_orientations_unless_fixed),
        cmocka_unit_test(test_required_vault_occurs_once_with_its_contents),
        cmocka_unit_test(test_vault_takes_the_wall_floor_and_secret_of_the_region),
        cmocka_unit_test(test_invalid_vault_reports_its_line_and_cause),
        cmocka_unit_test(test_unused_vault_gets_a_note),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
