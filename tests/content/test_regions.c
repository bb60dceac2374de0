#include "base/count_of.h"
#include "content/region_lists.h"
#include "definitions/level_graph.h"
#include "definitions/random.h"
#include "dungeon_fixture.h"

#define REGION "[region.r]\nname = R\ndepths = 2-9\n"
#define CAVES REGION "generator = caves\n"
#define FULL_PALETTE                                                                               \
    "tile.wall = ice\ntile.floor = snow\ntile.door = door\ntile.secret = crack\n"                  \
    "tile.water = deep, lava\ntile.shallows = ford\ntile.bridge = planks\ntile.light = fire\n"     \
    "tile.pillar = statue\nscatter = trap, statue\nscatter_count = 60\n"

static World *load_region(GeneratorType type, const char *keys) {
    Buffer records = {};
    buffer_format(&records, REGION "generator = %s\n%s", region_generator_words[type], keys);
    World *world = dungeon_fixture_load(buffer_get_text(&records), "@>");
    buffer_free(&records);
    return world;
}

static int count_spawns(const LevelTemplate *template, const void *definition) {
    int count = 0;
    VEC_EACH (spawn, template->spawns)
        count += spawn->monster == definition || spawn->item == definition;
    return count;
}

static void test_every_generator_is_connected_at_extreme_parameters(void **) {
    static const char *const key_sets[] = {
        "tile.water = deep\n",
        FULL_PALETTE,
        FULL_PALETTE "width = 40\nheight = 24\npool_count = 30\nlight_count = 200\n"
                     "rooms.loop_percent = 0\ncaves.wall_percent = 55\nmaze.loop_percent = 0\n"
                     "maze.chamber_count = 0\nfortress.room_size = 10\ntunnels.floor_percent = 10\n"
                     "tunnels.turn_percent = 0\nislands.radius = 12\nhalls.pillar_spacing = 10\n",
        FULL_PALETTE "width = 159\nheight = 79\nrooms.loop_percent = 100\ncaves.wall_percent = 30\n"
                     "maze.chamber_count = 30\nfortress.room_size = 2\ntunnels.floor_percent = 60\n"
                     "tunnels.turn_percent = 100\nislands.radius = 3\nhalls.pillar_spacing = 2\n",
    };
    for (GeneratorType type = 0; type < GENERATOR_COUNT; type++) {
        for (int i = 0; i < COUNT_OF(key_sets); i++) {
            World *world = load_region(type, key_sets[i]);
            for (uint64_t seed = 0; seed < 12; seed++) {
                LevelTemplate template = dungeon_fixture_generate(world, seed, seed ? "4" : "9");
                dungeon_fixture_check_level(world, &template, "");
                assert_int_equal(template.generator, type);
                VEC_EACH (spawn, template.spawns)
                    assert_true(spawn->item ||
                                point_count_steps(spawn->position, template.start_position) > 12);
                level_template_free(&template);
            }
            world_loader_free_world(world);
        }
    }
}

static uint64_t hash_level(LevelTemplate template) {
    uint64_t hash = 0;
    for (int i = 0; i < template.width * template.height; i++)
        hash = rng_mix(hash, template.tiles[i]);
    VEC_EACH (spawn, template.spawns)
        hash = random_mix_cell(hash, spawn->position);
    level_template_free(&template);
    return hash;
}

static void test_level_depends_only_on_seed_and_key(void **) {
    for (GeneratorType type = 0; type < GENERATOR_COUNT; type++) {
        World *world = load_region(type, FULL_PALETTE);
        uint64_t hash = hash_level(dungeon_fixture_generate(world, 1, "3"));
        assert_int_not_equal(hash_level(dungeon_fixture_generate(world, 2, "3")), hash);
        assert_int_not_equal(hash_level(dungeon_fixture_generate(world, 1, "4")), hash);
        assert_int_equal(hash_level(dungeon_fixture_generate(world, 1, "3")), hash);
        world_loader_free_world(world);
    }
}

// The percentage of floor cells that have at most two orthogonal floor neighbours.
static int measure_corridor_percent(const LevelTemplate *template) {
    int corridor_count = 0;
    for (int i = 0; i < template->width * template->height; i++) {
        if (template->tiles[i] != '.')
            continue;
        int neighbour_count = 0;
        for (Direction direction = NORTH; direction <= WEST; direction++)
            neighbour_count +=
                *level_template_get_tile(
                    template, point_step((Point){i % template->width, i / template->width},
                                         direction)) == '.';
        corridor_count += neighbour_count <= 2;
    }
    return 100 * corridor_count / dungeon_fixture_count_tiles(template, '.');
}

static void test_generators_differ_in_structure(void **) {
    static const struct {
        GeneratorType type;
        IntRange floor_percent, corridor_percent, door_count, bridge_count;
    } cases[] = {
        {GENERATOR_MAZE, {48, 58}, {75, 95}, {0, 0}, {0, 0}},
        {GENERATOR_FORTRESS, {70, 85}, {0, 10}, {50, 120}, {0, 0}},
        {GENERATOR_TUNNELS, {24, 28}, {30, 75}, {0, 0}, {0, 0}},
        {GENERATOR_ISLANDS, {12, 30}, {10, 35}, {0, 0}, {100, 400}},
        {GENERATOR_HALLS, {60, 80}, {0, 5}, {0, 0}, {0, 0}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        World *world = load_region(
            cases[i].type,
            "tile.door = door\ntile.water = deep\ntile.bridge = planks\npool_count = 0");
        LevelTemplate template = dungeon_fixture_generate(world, 1, "2");
        assert_in_range(100 * dungeon_fixture_count_tiles(&template, '.') / (120 * 60),
                        cases[i].floor_percent.low, cases[i].floor_percent.high);
        assert_in_range(measure_corridor_percent(&template), cases[i].corridor_percent.low,
                        cases[i].corridor_percent.high);
        assert_in_range(dungeon_fixture_count_tiles(&template, '+'), cases[i].door_count.low,
                        cases[i].door_count.high);
        assert_in_range(dungeon_fixture_count_tiles(&template, '_'), cases[i].bridge_count.low,
                        cases[i].bridge_count.high);
        level_template_free(&template);
        world_loader_free_world(world);
    }
}

static void test_region_sets_name_lighting_scaling_and_palette(void **) {
    World *world = dungeon_fixture_load(
        REGION "generator = 3 halls, maze\nmaze.name = M\nmist = 100%\ndaylit = yes\n"
               "monster_bonus = 50\nmonster_bonus_per_depth = 10\n" FULL_PALETTE,
        "@>");
    int maze_count = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        LevelTemplate template = dungeon_fixture_generate(world, seed, "5");
        bool is_maze = template.generator == GENERATOR_MAZE;
        maze_count += is_maze;
        assert_string_equal(world_fixture_get_text(world, "en", template.name),
                            is_maze ? "M" : "R");
        assert_true(template.is_misty && template.has_daylight);
        assert_int_equal(template.monster_bonus_percent, 80);
        assert_int_equal(dungeon_fixture_count_tiles(&template, '#'), 0);
        assert_int_equal(dungeon_fixture_count_tiles(&template, '.'), 0);
        assert_in_range(dungeon_fixture_count_tiles(&template, '^'), 15, 45);
        level_template_free(&template);
    }
    assert_in_range(maze_count, 6, 24);
    world_loader_free_world(world);
}

static void test_tables_follow_weights_depths_and_counts(void **) {
    World *world = load_region(GENERATOR_HALLS, "monsters = 3 orc, rat, 100 king at 8-9\n"
                                                "monster_count = 200\nitems = gem at 2\n"
                                                "item_count = 5\ngold = 7\ngold_count = 3\n");
    const MonsterDefinition *king = world_find_monster(world, "king");
    LevelTemplate shallow = dungeon_fixture_generate(world, 1, "2");
    assert_in_range(count_spawns(&shallow, world_find_monster(world, "orc")), 130, 170);
    assert_int_equal(count_spawns(&shallow, king), 0);
    assert_int_equal(count_spawns(&shallow, world_find_item(world, "gem")), 5);
    assert_int_equal(shallow.spawns.count, 208);
    VEC_EACH (spawn, shallow.spawns)
        assert_int_equal(spawn->amount.high, spawn->item == world_find_item(world, "gold") ? 7 : 1);
    LevelTemplate deep = dungeon_fixture_generate(world, 1, "8");
    assert_in_range(count_spawns(&deep, king), 180, 200);
    assert_int_equal(deep.spawns.count, 203);
    level_template_free(&shallow);
    level_template_free(&deep);
    world_loader_free_world(world);
}

static void test_group_spawns_around_its_first_member(void **) {
    World *world =
        load_region(GENERATOR_HALLS, "monster_count = 0\ngroups = court\ngroup_count = 1\n"
                                     "[group.court]\nmembers = king, 3-4 orc");
    LevelTemplate template = dungeon_fixture_generate(world, 1, "2");
    assert_int_equal(count_spawns(&template, world_find_monster(world, "king")), 1);
    assert_in_range(count_spawns(&template, world_find_monster(world, "orc")), 3, 4);
    VEC_EACH (king, template.spawns)
        VEC_EACH (other, template.spawns)
            if (king->monster == world_find_monster(world, "king") && other->monster)
                assert_in_range(point_count_steps(king->position, other->position), 0, 3);
    level_template_free(&template);
    world_loader_free_world(world);
}

static void test_endless_levels_start_below_the_last_region(void **) {
    World *world = dungeon_fixture_load(
        CAVES "[world]\nendless = yes\nrooms_name = E\ncaves_name = E", "@>\nlevel|5|Five\n<>");
    assert_string_equal(level_graph_find_region(world, 4)->id, "r");
    assert_null(level_graph_find_region(world, 5));
    assert_string_equal(level_graph_find_region(world, 9)->id, "r");
    LevelTemplate template = dungeon_fixture_generate(world, 1, "11");
    assert_string_equal(world_fixture_get_text(world, "en", template.name), "E");
    assert_int_equal(template.monster_bonus_percent, 6);
    level_template_free(&template);
    world_loader_free_world(world);
}

static void test_endless_palette_omits_locked_active_and_codeless_tiles(void **) {
    World *world = dungeon_fixture_load(
        "[world]\nendless = yes\nrooms_name = E\ncaves_name = E\n"
        "[tile.lock]\ncode = /\nname = lock\nopens_to = floor\nkey = gem\n"
        "[tile.coals]\ncode = (\nname = coals\nwalkable = yes\nlight = 1\non_enter = damage 1\n"
        "[tile.lamp]\nglyph = *\nname = lamp\nlight = 1\n",
        "@>");
    const RegionPalette *palette = &level_graph_find_region(world, 2)->palette;
    assert_true(palette->doors.count == 1 && palette->doors.items[0] == '+');
    assert_true(palette->lights.count == 1 && palette->lights.items[0] == '*');
    world_loader_free_world(world);
}

static void test_invalid_region_reports_its_line_and_cause(void **) {
    static const char *const cases[][2] = {
        {REGION, "m.ini:1: [region.r] needs a value for generator"},
        {REGION "generator = ,", "m.ini:4: [region.r] needs a value for generator"},
        {REGION "generator = moon", "m.ini:4: unknown value of generator \"moon\"; known: rooms,"},
        {REGION "generator = islands", "m.ini:1: [region.r] needs tile.water"},
        {CAVES "width = 39", "m.ini:5: width must be an integer from 40 to 160"},
        {CAVES "monsters = 0 rat", "m.ini:5: a weight must be an integer from 1 to 10000"},

        {CAVES "monsters = 1 rat orc", "m.ini:5: each element of monsters is"},
        {CAVES "items = gem at 5-2", "m.ini:5: each end of DEPTHS (low-high) must be"},
        {CAVES "groups = mob", "m.ini:5: unknown group \"mob\""},
        {CAVES "tile.door = 2 door", "m.ini:5: each element of tile.door is ID"},
        {CAVES "tile.door = gate", "m.ini:5: [region.r]: the tile gate in tile.door must be a"},
        {CAVES "tile.door = lock\n[tile.lock]\ncode = /\nname = lock\nopens_to = floor\nkey = gem",
         "m.ini:5: [region.r]: the tile lock in tile.door must be a closed door that needs no key"},
        {CAVES "tile.floor = deep", "m.ini:5: [region.r]: the tile deep in tile.floor must be"},
        {CAVES "tile.wall = snow", "m.ini:5: [region.r]: the tile snow in tile.wall must not"},
        {CAVES "tile.secret = crack", "m.ini:5: [region.r]: the tile crack in tile.secret must"},
        {CAVES "tile.water = floor", "m.ini:5: [region.r]: the tile floor in tile.water must not"},
        {CAVES "tile.stairs_up = down", "m.ini:5: [region.r]: the tile down in tile.stairs_up"},
        {CAVES "scatter = up", "m.ini:5: [region.r]: the tile up in scatter must not be stairs"},
        {CAVES "[region.s]\nname = S\ndepths = 9-12\ngenerator = maze",
         "m.ini:7: [region.s] overlaps [region.r], which has depths 2-9"},
        {"[group.g]\nmembers = 21 rat", "m.ini:2: each end of a count (low-high) must be"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        dungeon_fixture_expect_fault(cases[i][0], "@>", cases[i][1]);
}

static void test_key_without_effect_is_a_problem(void **) {
    World *world = load_region(GENERATOR_CAVES, "maze.loop_percent = 5\nscatter_count = 3\n"
                                                "caves.wall_percent = 40\n");
    Buffer problems = {};
    world_loader_list_problems(world, &problems);
    assert_string_equal(
        buffer_get_text(&problems),
        "m.ini:5: [region.r]: maze.loop_percent has no effect: generator does not name maze\n"
        "m.ini:6: [region.r]: scatter_count has no effect: the region has no scatter\n");
    buffer_free(&problems);
    world_loader_free_world(world);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_generator_is_connected_at_extreme_parameters),
        cmocka_unit_test(test_level_depends_only_on_seed_and_key),
        cmocka_unit_test(test_generators_differ_in_structure),
        cmocka_unit_test(test_region_sets_name_lighting_scaling_and_palette),
        cmocka_unit_test(test_tables_follow_weights_depths_and_counts),
        cmocka_unit_test(test_group_spawns_around_its_first_member),
        cmocka_unit_test(test_endless_levels_start_below_the_last_region),
        cmocka_unit_test(test_endless_palette_omits_locked_active_and_codeless_tiles),
        cmocka_unit_test(test_invalid_region_reports_its_line_and_cause),
        cmocka_unit_test(test_key_without_effect_is_a_problem),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
