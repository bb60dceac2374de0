#include "base/count_of.h"
#include "game/mapgen/generator.h"
#include "grid/rng.h"
#include "world_fixture.h"

#define ENDLESS                                                                                    \
    "[world]\nendless = yes\nrooms_name = Rooms\ncaves_name = Caves\n"                             \
    "[tile.up]\ncode = <\nname = up\nwalkable = yes\nstairs = up\n"                                \
    "[tile.down]\ncode = >\nname = down\nwalkable = yes\nstairs = down\n"

// Independent of the built-in world, so that tuning that world changes no hash here.
static const char full_records[] =
    ENDLESS "[tile.door]\ncode = +\nname = door\nopaque = yes\nopens_to = floor\n"
            "[tile.secret]\ncode = ?\nname = secret\nopaque = yes\nseems = wall\nfound_as = door\n"
            "[tile.deep]\ncode = ~\nname = deep\n"
            "[tile.ford]\ncode = -\nname = ford\nwalkable = yes\ncost = 2\n"
            "[tile.bog]\ncode = %\nname = bog\nwalkable = yes\ncost = 3\n"
            "[tile.fire]\ncode = *\nname = fire\nlight = 3\n"
            "[item.rope]\nname = rope\nglyph = (\ndepths = 2-3\nfrequency = 1\n"
            "[monster.rat]\nname = rat\nglyph = r\nhealth = 1\ndepths = 2-3\nfrequency = 1\n"
            "[monster.wolf]\nname = wolf\nglyph = w\nhealth = 1\ndepths = 4-5\nfrequency = "
            "1\ntraits = pack\n"
            "[monster.king]\nname = king\nglyph = k\nhealth = 1\n";

static void check_tiles(const World *world, const LevelTemplate *template, PathSearch *paths) {
    world_fixture_flood_level(world, template, false, paths);
    for (int i = 0; i < template->width * template->height; i++) {
        Point cell = {i % template->width, i / template->width};
        const TileDefinition *tile = &world->definitions.tiles[template->tiles[i]];
        bool is_on_edge =
            cell.x % (template->width - 1) == 0 || cell.y % (template->height - 1) == 0;
        if (!tile->code || (is_on_edge && tile->code != '#') ||
            (tile->is_walkable && path_search_get_cost(paths, cell) < 0))
            fail_msg("depth %d has an invalid or unreachable tile at %d,%d", template->depth,
                     cell.x, cell.y);
    }
    assert_true(
        point_equal(world_fixture_find_stairs(world, template, -1), template->start_position));
    assert_true(path_search_get_cost(paths, world_fixture_find_stairs(world, template, 1)) >= 30);
}

static void check_spawns(const LevelTemplate *template) {
    int previous_index = -1;
    VEC_EACH (spawn, template->spawns) {
        int index = spawn->position.y * template->width + spawn->position.x;
        assert_true(index > previous_index);
        previous_index = index;
        assert_int_equal(template->tiles[index], '.');
        assert_true(spawn->item ||
                    point_count_steps(spawn->position, template->start_position) > 12);
    }
}

static void test_generated_levels_are_connected_and_varied(void **) {
    static const char features[] = "+?~-\"*%";
    int feature_counts[sizeof features - 1] = {};
    int misty_count = 0;
    int cave_count = 0;
    World *world = world_fixture_load_builtin();
    PathSearch *paths = path_search_new();
    for (int i = 0; i < 1000; i++) {
        LevelTemplate template = generator_create_level(world, (uint64_t)i / 20, 4 + i % 20);
        check_tiles(world, &template, paths);
        check_spawns(&template);
        assert_in_range(template.spawns.count, 40, 130);
        for (int k = 0; k < COUNT_OF(feature_counts); k++)
            feature_counts[k] += memchr(template.tiles, features[k],
                                        (size_t)template.width * template.height) != nullptr;
        misty_count += template.is_misty;
        cave_count += template.name == world->caves_name;
        level_template_free(&template);
    }
    for (int k = 0; k < COUNT_OF(feature_counts); k++)
        assert_in_range(feature_counts[k], 400, 1000);
    assert_in_range(misty_count, 150, 250);
    assert_in_range(cave_count, 400, 600);
    path_search_free(paths);
    world_loader_free_world(world);
}

static void test_generator_needs_only_wall_floor_and_stairs(void **) {
    World *world = world_fixture_load_records(ENDLESS);
    PathSearch *paths = path_search_new();
    for (int depth = 2; depth < 22; depth++) {
        LevelTemplate template = generator_create_level(world, 1, depth);
        check_tiles(world, &template, paths);
        VEC_EACH (spawn, template.spawns)
            assert_int_equal(spawn->item->index, ITEM_GOLD);
        level_template_free(&template);
    }
    path_search_free(paths);
    world_loader_free_world(world);
}

static void test_monsters_match_depth_and_deepest_continue_below(void **) {
    static const struct {
        int depth, monster_bonus_percent, min_monster_count;
        const char *monster;
    } cases[] = {{2, 0, 20, "rat"}, {4, 12, 60, "wolf"}, {LEVEL_MAX_DEPTH, 2000, 60, "wolf"}};
    World *world = world_fixture_load_records(full_records);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        LevelTemplate template = generator_create_level(world, 1, cases[i].depth);
        int monster_count = 0;
        VEC_EACH (spawn, template.spawns) {
            monster_count += spawn->monster != nullptr;
            if (spawn->monster)
                assert_string_equal(spawn->monster->id, cases[i].monster);
        }
        assert_true(monster_count >= cases[i].min_monster_count);
        assert_int_equal(template.monster_bonus_percent, cases[i].monster_bonus_percent);
        level_template_free(&template);
    }
    world_loader_free_world(world);
}

static void test_seed_generates_the_recorded_levels(void **) {
    static const uint64_t expected_hashes[] = {0x3275f87dda1bb91fU, 0x6898e425d4671249U,
                                               0xcd8a9be3445fab29U, 0x85c2d48b070e9e66U};
    World *world = world_fixture_load_records(full_records);
    for (int i = 0; i < COUNT_OF(expected_hashes); i++) {
        LevelTemplate template = generator_create_level(world, 1, 2 + i);
        uint64_t hash = template.is_misty;
        for (int cell = 0; cell < template.width * template.height; cell++)
            hash = rng_mix(hash, template.tiles[cell]);
        VEC_EACH (spawn, template.spawns)
            hash = rng_mix(rng_mix(hash, spawn->position.y * template.width + spawn->position.x),
                           spawn->type);
        assert_int_equal(hash, expected_hashes[i]);
        level_template_free(&template);
    }
    world_loader_free_world(world);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_generated_levels_are_connected_and_varied),
        cmocka_unit_test(test_generator_needs_only_wall_floor_and_stairs),
        cmocka_unit_test(test_monsters_match_depth_and_deepest_continue_below),
        cmocka_unit_test(test_seed_generates_the_recorded_levels),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
