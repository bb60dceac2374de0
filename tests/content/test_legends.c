#include "base/count_of.h"
#include "dungeon_fixture.h"

static void assert_tiles(const LevelTemplate *template, const char *expected) {
    assert_int_equal(template->width * template->height, strlen(expected));
    assert_memory_equal(template->tiles, expected, strlen(expected));
}

static void test_any_printable_symbol_can_be_a_tile(void **) {
    static const char *const cases[][2] = {
        {"-----\n|.@.|\n-----\nlegend|-|tile|wall\nlegend|||tile|wall", "######...######"},
        {"xxxxx\nx.w@x\nxxxxx\nlegend|x|tile|wall\nlegend|w|tile|deep_water", "######.~.######"},
        {"level|1|A\n;;;\n;@#\n; a comment\nlegend|;|tile|grass\nlegend|#|tile|tree", "````.^"},
        {"level|1|A\n;comment\n@.", ".."},
        {"┌─┐\n≈@·\nlegend|┌|tile|wall\nlegend|─|tile|wall\nlegend|┐|tile|wall\n"
         "legend|≈|tile|deep_water\nlegend|·|tile|floor",
         "###~.."},
        {"#@ .#\nlegend|space|tile|grass", "#.`.#"},
        {"@S\nlegend|@|tile|door\nlegend|S|start", "+."},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        World *world = world_fixture_load_levels(cases[i][0]);
        assert_tiles(&world->levels.items[0], cases[i][1]);
        world_fixture_expect_note(world, "");
    }
}

static void test_symbol_combines_tile_occupant_and_marker(void **) {
    World *world = world_fixture_load_levels(
        "@!r+%G\nlegend|!|item|torch|2\nlegend|!|tile|planks\nlegend|!|marker|altar\n"
        "legend|r|person|healer\nlegend|+|marker|front\nlegend|%|monster|goblin\n"
        "legend|G|tile|wall\nlegend|G|marker|lever");
    const LevelTemplate *template = &world->levels.items[0];
    const SpawnDefinition *spawns = template->spawns.items;
    assert_tiles(template, "._.+.#");
    assert_int_equal(template->spawns.count, 5);
    assert_true(spawns[0].type == SPAWN_ITEM && spawns[0].amount.low == 2);
    assert_string_equal(spawns[0].marker, "altar");
    assert_true(spawns[1].npc && !spawns[1].monster);
    assert_int_equal(spawns[2].type, SPAWN_MARKER);
    assert_ptr_equal(spawns[3].monster, world_find_monster(world, "goblin"));
    assert_true(point_equal(dungeon_fixture_find_marker(template, "lever"), (Point){5, 0}));
    world_loader_free_world(world);
}

static void test_markers_are_found_by_name_in_row_major_order(void **) {
    World *world = world_fixture_load_levels(
        "321@\n2.12\nlegend|1|marker|a\nlegend|2|marker|Gate\nlegend|3|marker|z");
    const LevelTemplate *template = &world->levels.items[0];
    MarkerSpan gates = level_template_find_markers(template, "gate");
    assert_int_equal(gates.count, 3);
    assert_true(point_equal(gates.items[0].position, (Point){1, 0}));
    assert_true(point_equal(gates.items[1].position, (Point){0, 1}));
    assert_true(point_equal(gates.items[2].position, (Point){3, 1}));
    assert_int_equal(level_template_find_markers(template, "a").count, 2);
    assert_int_equal(level_template_find_markers(template, "z").count, 1);
    assert_int_equal(level_template_find_markers(template, "gat").count, 0);
    assert_int_equal(level_template_find_markers(template, "zz").count, 0);
    world_loader_free_world(world);
}

static void test_legend_before_first_header_is_shared_and_can_be_overridden(void **) {
    World *world = world_fixture_load_levels(
        "#####\nlegend|x|tile|wall\nlegend|x|marker|m\nlegend|u|tile|tree\n"
        "level|1|A\nx@\nlevel|2|B\nx@\nlegend|x|tile|grass\nlevel|3|C\n@x");
    assert_tiles(&world->levels.items[0], "#.");
    assert_tiles(&world->levels.items[1], "`.");
    assert_int_equal(world->levels.items[1].spawns.count, 0);
    assert_tiles(&world->levels.items[2], ".#");
    world_fixture_expect_note(world, "note: my.txt:4: this legend has no effect");
}

static void test_invalid_legend_reports_its_line_and_cause(void **) {
    static const char *const cases[][2] = {
        {"@\n.|.", "my.txt:2: a line with | is"},
        {"@x\nlegend|x|tile|lava", "my.txt:2: unknown tile \"lava\""},
        {"@x\nlegend|x|tile|wall\nlegend|x|tile|tree",
         "my.txt:3: x already has a legend on line 2"},
        {"@x\nlegend|x|tile|wall\nlegend|x|gold|1", "my.txt:1: x in cell 2 has a tile that is not"},
        {"@x\nlegend|x|start", "my.txt:1: x in cell 2 is a second start"},
        {"@x\nlegend|x|monster|*", "my.txt:1: x in cell 2 is a random monster or item"},
        {"@x\nlegend|x|stairs|1", "my.txt:1: x in cell 2 leads to a level, so it needs a tile"},
        {"@\nlegend|x|start|here", "my.txt:2: after legend|SYMBOL| comes"},
        {"@\nlegend|x|marker||b", "my.txt:2: after legend|SYMBOL| comes"},
        {"@\nlegend||gold|1", "my.txt:2: a legend's SYMBOL must be"},
        {"≈@é\nlegend|≈|tile|wall", "my.txt:1: cell 3 is not ASCII, and has no legend"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Buffer errors = {};
        world_fixture_expect_fault(world_loader_load_level_text("my.txt", cases[i][0], &errors),
                                   &errors, cases[i][1]);
    }
}

static void test_shared_letter_needs_a_legend_in_a_directory(void **) {
    static const char records[] = "[monster.roc]\nname = roc\nglyph = r\nhealth = 1";
    dungeon_fixture_expect_fault(records, "@r",
                                 "levels/l.txt:1: r in cell 2 is the glyph of both rat and roc; "
                                 "choose one with legend|r|monster|ID");
    World *world = dungeon_fixture_load(records, "@r\nlegend|r|monster|roc");
    assert_string_equal(world->levels.items[0].spawns.items[0].monster->id, "roc");
    world_loader_free_world(world);
}

// Tiles without a code are numbered with the characters that are not punctuation.
static void test_tile_without_a_code_needs_a_legend(void **) {
    Buffer records = {};
    for (int i = 0; i < 60; i++)
        buffer_format(&records, "[tile.t%d]\nname = t\nglyph = _\n", i);
    World *world =
        dungeon_fixture_load(buffer_get_text(&records), "@1A\nlegend|1|marker|m\nlegend|A|tile|t0");
    const TileCode *codes = world->levels.items[0].tiles;
    assert_string_equal(world->definitions.tiles[codes[1]].id, "floor");
    assert_string_equal(world->definitions.tiles[codes[2]].id, "t0");
    world_loader_free_world(world);
    buffer_free(&records);
}

// Level files depend on these letters, so no later monster may precede them in the bestiary.
static void test_released_letters_keep_their_monsters_in_a_level_file(void **) {
    static const char letters[] = "rbgksjBwlfziaGSAupLhcKTeWOD";
    World *world = world_fixture_load_levels(letters);
    Buffer ids = {};
    VEC_EACH (spawn, world->levels.items[0].spawns)
        buffer_format(&ids, "%s ", spawn->monster->id);
    assert_string_equal(buffer_get_text(&ids),
                        "rat bat goblin kobold spider jelly bear wolf leech puffball drowned wisp "
                        "goblin_archer goblin_chief skeleton bone_archer ghoul acolyte lich_king "
                        "hound centipede sapper troll watcher shade golem wyrm ");
    buffer_free(&ids);
    world_loader_free_world(world);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_any_printable_symbol_can_be_a_tile),
        cmocka_unit_test(test_symbol_combines_tile_occupant_and_marker),
        cmocka_unit_test(test_markers_are_found_by_name_in_row_major_order),
        cmocka_unit_test(test_legend_before_first_header_is_shared_and_can_be_overridden),
        cmocka_unit_test(test_invalid_legend_reports_its_line_and_cause),
        cmocka_unit_test(test_shared_letter_needs_a_legend_in_a_directory),
        cmocka_unit_test(test_tile_without_a_code_needs_a_legend),
        cmocka_unit_test(test_released_letters_keep_their_monsters_in_a_level_file),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
