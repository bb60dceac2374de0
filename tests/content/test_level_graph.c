#include "base/count_of.h"
#include "definitions/level_graph.h"
#include "dungeon_fixture.h"
#include "game/mapgen/generator.h"
#include "grid/rng.h"

// main:  1 (town), 2-3 generated, 6 authored
// crypt: 2 authored, 3-4 generated, entered from 1; a shaft leads from crypt.2 to 3
// den:   4-5 generated, entered by a vault on crypt.3
static const char graph_records[] =
    "[region.mine]\nname = Mine\ndepths = 2-3\ngenerator = 2 tunnels, islands\nwidth = 40\n"
    "height = 24\ntile.water = deep\ntile.bridge = planks\nscatter = 2 trap, statue at 3\n"
    "groups = mob\n"
    "[group.mob]\nmembers = king, 1-3 orc\n"
    "[region.tombs]\nname = Tombs\nbranch = crypt\ndepths = 3-4\ngenerator = fortress\nwidth = 40\n"
    "height = 24\ntile.door = door\nrequired_vaults = hole at 3\n"
    "[region.den]\nname = Den\nbranch = den\ndepths = 4-5\ngenerator = maze\nwidth = 40\n"
    "height = 24\nmonsters = 2 rat, orc at 5\n";
static const char graph_levels[] = "legend|c|tile|down\nlegend|c|stairs|porch\n"
                                   "level|1|Town\nid|town\n@>c\n"
                                   "level|6|Bottom\n.<\n"
                                   "level|crypt.2|Porch\nid|porch\n..<>s\nlegend|s|tile|down\n"
                                   "legend|s|stairs|3|shaft\n"
                                   "vault|hole\n#+#\n#>#\n###\nlegend|>|stairs|den.4\n";

static void assert_level_id(const World *world, LevelKey key, const char *expected) {
    Buffer id = {};
    if (key != LEVEL_KEY_NONE)
        level_graph_append_id(world, key, &id);
    assert_string_equal(buffer_get_text(&id), expected);
    buffer_free(&id);
}

static void test_levels_are_found_by_id(void **) {
    static const char *const cases[][2] = {
        {"1", "1"}, {"main.3", "3"}, {"TOWN", "1"},       {"porch", "crypt.2"}, {"Den.5", "den.5"},
        {"4", ""},  {"den.6", ""},   {"den", ""},         {"den.", ""},         {"", ""},
        {"-1", ""}, {"cave.2", ""},  {"99999999999", ""},
    };
    World *world = dungeon_fixture_load(graph_records, graph_levels);
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_level_id(world, level_graph_find_level(world, cases[i][0]), cases[i][1]);
    assert_int_equal(level_graph_find_level(world, "6"), 6);
    // Databases store this key.
    assert_int_equal(level_graph_find_level(world, "crypt.2"), 296002962);
    world_loader_free_world(world);
}

static void test_plain_stairs_follow_the_branch_and_leave_it_at_its_ends(void **) {
    // The level, and those above and below it.
    static const char *const cases[][3] = {
        {"1", "", "2"},
        {"3", "2", "6"},
        {"6", "3", ""},
        {"crypt.2", "1", "crypt.3"},
        {"crypt.4", "crypt.3", ""},
        {"den.4", "crypt.3", "den.5"},
    };
    World *world = dungeon_fixture_load(graph_records, graph_levels);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        LevelKey key = level_graph_find_level(world, cases[i][0]);
        assert_level_id(world, level_graph_follow_plain_stairs(world, key, -1).key, cases[i][1]);
        assert_level_id(world, level_graph_follow_plain_stairs(world, key, 1).key, cases[i][2]);
    }
    world_loader_free_world(world);
}

// A generated level is stored in `*generated`, whose contents the caller frees.
static const LevelTemplate *get_level(const World *world, LevelKey key, LevelTemplate *generated) {
    const LevelTemplate *authored = level_graph_find_authored(world, key);
    *generated = authored ? (LevelTemplate){} : generator_create_level(world, 1, key);
    return authored ? authored : generated;
}

// Asserts that each staircase of the level `id` leads to one that leads back. Returns their count.
static int check_round_trips(const World *world, const char *id) {
    const TileDefinition *tiles = world->definitions.tiles;
    LevelTemplate generated[2];
    const LevelTemplate *origin = get_level(world, level_graph_find_level(world, id), generated);
    int count = 0;
    for (int i = 0; i < origin->width * origin->height; i++) {
        Point cell = {i % origin->width, i / origin->width};
        int depth_delta = tiles[origin->tiles[i]].depth_delta;
        if (!depth_delta)
            continue;
        StairsTarget out = level_graph_follow_stairs(world, origin, cell, depth_delta);
        const LevelTemplate *other = get_level(world, out.key, &generated[1]);
        Point arrival = level_graph_find_arrival(other, origin->key, out.pair_name, depth_delta);
        assert_int_equal(tiles[*level_template_get_tile(other, arrival)].depth_delta, -depth_delta);
        StairsTarget back = level_graph_follow_stairs(world, other, arrival, -depth_delta);
        assert_int_equal(back.key, origin->key);
        assert_true(point_equal(
            level_graph_find_arrival(origin, other->key, back.pair_name, -depth_delta), cell));
        level_template_free(&generated[1]);
        count++;
    }
    level_template_free(generated);
    return count;
}

static void test_all_stairs_are_paired(void **) {
    static const struct {
        const char *id;
        int stairs_count;
    } cases[] = {{"1", 2},       {"2", 2},       {"3", 3},     {"6", 1},    {"crypt.2", 3},
                 {"crypt.3", 3}, {"crypt.4", 1}, {"den.4", 2}, {"den.5", 1}};
    World *world = dungeon_fixture_load(graph_records, graph_levels);
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(check_round_trips(world, cases[i].id), cases[i].stairs_count);
    world_loader_free_world(world);
}

static void test_pair_names_separate_stairs_between_the_same_levels(void **) {
    World *world =
        dungeon_fixture_load("", "level|1|A\n@nz>\nlegend|n|tile|down\nlegend|n|stairs|2|north\n"
                                 "legend|z|tile|down\nlegend|z|stairs|2\n"
                                 "level|2|B\nz.<n\nlegend|n|tile|up\nlegend|n|stairs|1|North\n"
                                 "legend|z|tile|up\nlegend|z|stairs|1\n");
    assert_int_equal(check_round_trips(world, "1"), 3);
    world_loader_free_world(world);
}

static void test_route_crosses_branches(void **) {
    // The origin, the goal and the next level.
    static const char *const cases[][3] = {
        {"1", "6", "2"},
        {"6", "1", "3"},
        {"1", "den.5", "crypt.2"},
        {"6", "den.5", "3"},
        {"3", "crypt.4", "crypt.2"},
        {"crypt.2", "den.5", "crypt.3"},
        {"crypt.4", "den.4", "crypt.3"},
        {"den.5", "1", "den.4"},
        {"den.4", "1", "crypt.3"},
        {"crypt.2", "3", "3"},
    };
    World *world = dungeon_fixture_load(graph_records, graph_levels);
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_level_id(world,
                        level_graph_find_next_level(world,
                                                    level_graph_find_level(world, cases[i][0]),
                                                    level_graph_find_level(world, cases[i][1])),
                        cases[i][2]);
    world_loader_free_world(world);
    world = dungeon_fixture_load("", "level|1|A\n@\nlevel|isle.1|B\n.");
    assert_int_equal(level_graph_find_next_level(world, 1, world->levels.items[1].key),
                     LEVEL_KEY_NONE);
    world_loader_free_world(world);
}

static void test_level_of_a_branch_is_translated_by_its_id(void **) {
    World *world = world_fixture_load_files(
        (EmbeddedFile[]){TEXT_FILE("minimal.ini", world_fixture_minimal_records),
                         TEXT_FILE("levels/l.txt", "level|1|A\n@\nlevel|crypt.1|B\n."),
                         TEXT_FILE("lang/de/l.ini", "[level.crypt.1]\nname = Gruft"),
                         {}});
    assert_string_equal(world_fixture_get_text(world, "de", world->levels.items[0].name), "A");
    assert_string_equal(world_fixture_get_text(world, "de", world->levels.items[1].name), "Gruft");
    world_loader_free_world(world);
}

static void test_invalid_graph_reports_its_line_and_cause(void **) {
    static const char *const cases[][2] = {
        {"level|a.1|A\n@", "levels/l.txt:1: heroes start on the main branch"},
        {"level|a b.1|A\n@", "levels/l.txt:1: \"a b\" is not an id"},
        {"@\nlevel|a.1|A\n.\nlevel|A.1|B\n.",
         "levels/l.txt:4: the level at levels/l.txt:2 already has depth a.1"},
        {"@\nlevel|b105.1|A\n.\nlevel|b143.2|B\n.",
         "levels/l.txt:4: the branch ids b105 and b143 have the same hash"},
        {"@\nid|x\nlevel|2|B\n.\nid|x",
         "levels/l.txt:3: the level at levels/l.txt:1 already has the id"},
        {"@\nid|12", "levels/l.txt:2: a level's id cannot be a number"},
        {"@\nid|x\nid|y", "levels/l.txt:3: the level already has the id x"},
        {"@>\nlegend|>|stairs|a.2", "levels/l.txt:2: there is no level \"a.2\""},
        {"@>\nlegend|>|stairs|1", "levels/l.txt:2: these stairs lead to their own level, 1"},
        {"@>\nlegend|>|stairs|a.2|x\nlevel|a.2|B\n.",
         "levels/l.txt:2: level a.2 has no stairs that pair with these; give it stairs with "
         "legend|SYMBOL|stairs|1|x"},
        {"@>\nlegend|>|stairs|3\nlevel|2|B\n<\nlevel|3|C\n<",
         "levels/l.txt:2: level 3 has no stairs that pair with these"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        dungeon_fixture_expect_fault("", cases[i][0], cases[i][1]);
}

static void mutate_text(Rng *rng, Buffer *text, const char *original) {
    static const char replacements[] = "|;,.-#<>@* \n0123456789as";
    text->length = 0;
    buffer_append_text(text, original);
    for (int i = rng_roll_range(rng, 0, 2); i > 0; i--)
        text->bytes[rng_roll_below(rng, (int)text->length)] =
            replacements[rng_roll_below(rng, sizeof replacements - 1)];
}

static void test_mutated_world_is_rejected_or_generates_valid_levels(void **) {
    Rng rng = {1};
    Buffer records = {}, levels = {}, errors = {};
    int loaded_count = 0;
    for (int i = 0; i < 100; i++) {
        mutate_text(&rng, &records, graph_records);
        mutate_text(&rng, &levels, graph_levels);
        errors.length = 0;
        World *world =
            dungeon_fixture_try_load(buffer_get_text(&records), buffer_get_text(&levels), &errors);
        assert_int_equal(world == nullptr, errors.length > 0);
        if (!world)
            continue;
        loaded_count++;
        VEC_EACH (region, world->regions) {
            if (!level_graph_find_region(world, region->keys.high))
                continue;
            LevelTemplate template = generator_create_level(world, i, region->keys.high);
            dungeon_fixture_check_level(world, &template, "");
            level_template_free(&template);
        }
        world_loader_free_world(world);
    }
    assert_in_range(loaded_count, 10, 80);
    buffer_free(&records);
    buffer_free(&levels);
    buffer_free(&errors);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_levels_are_found_by_id),
        cmocka_unit_test(test_plain_stairs_follow_the_branch_and_leave_it_at_its_ends),
        cmocka_unit_test(test_all_stairs_are_paired),
        cmocka_unit_test(test_pair_names_separate_stairs_between_the_same_levels),
        cmocka_unit_test(test_route_crosses_branches),
        cmocka_unit_test(test_level_of_a_branch_is_translated_by_its_id),
        cmocka_unit_test(test_invalid_graph_reports_its_line_and_cause),
        cmocka_unit_test(test_mutated_world_is_rejected_or_generates_valid_levels),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
