#include "base/count_of.h"
#include "world_fixture.h"

static const char *const cellar[] = {
    "level|1|Старата изба|The Old Cellar|Der alte Keller|La vieja bodega",
    "############",
    "#<..#...r..#",
    "#...+..1.,>#",
    "#.~.?..2...#",
    "############",
    "legend|1|item|potion_heal|1",
    "legend|2|gold|25|0",
    "end",
};

static void check_cellar(const World *world) {
    assert_int_equal(world->levels.count, 1);
    assert_false(world->is_endless);
    const LevelTemplate *template = &world->levels.items[0];
    assert_int_equal(template->depth, 1);
    assert_string_equal(world_fixture_get_text(world, "en", template->name), "The Old Cellar");
    assert_int_equal(template->width, 12);
    assert_int_equal(template->height, 5);
    assert_memory_equal(template->tiles,
                        "#############<..#......##...+....,>##.~.?......#############", 60);
    assert_true(point_equal(template->start_position, (Point){1, 1}));

    const SpawnDefinition *spawns = template->spawns.items;
    assert_int_equal(template->spawns.count, 3);
    assert_string_equal(world_fixture_get_text(world, "en", spawns[0].monster->appearance.name),
                        "giant rat");
    assert_true(point_equal(spawns[0].position, (Point){8, 1}));
    assert_string_equal(spawns[1].item->id, "potion_heal");
    assert_memory_equal(&spawns[1].amount, (&(IntRange){1, 1}), sizeof(IntRange));
    assert_ptr_equal(spawns[2].item, &world->definitions.items.items[ITEM_GOLD]);
    assert_memory_equal(&spawns[2].amount, (&(IntRange){25, 25}), sizeof(IntRange));
}

static void test_line_endings_and_indentation_do_not_change_a_level(void **) {
    static const struct {
        const char *start, *separator, *end;
    } formats[] = {
        {"", "\n", "\n"},
        {"", "\n", ""},
        {"\xef\xbb\xbf", "\r\n", "\r\n"},
        {"", "\r", "\r"},
        {"\n\n    ", "\n    ", "\n\n"},
        {"\t", " \t\n\n\t", "  "},
        {"\xc2\xa0", "\xc2\xa0\n; a remark | with a bar\n", "|"},
    };
    for (int i = 0; i < COUNT_OF(formats); i++) {
        Buffer text = {};
        for (int line = 0; line < COUNT_OF(cellar); line++)
            buffer_format(&text, "%s%s", line ? formats[i].separator : formats[i].start,
                          cellar[line]);
        buffer_append_text(&text, formats[i].end);
        World *world = world_fixture_load_levels(buffer_get_text(&text));
        check_cellar(world);
        world_loader_free_world(world);
        buffer_free(&text);
    }
}

static void test_headerless_grid_has_depth_one(void **) {
    World *world = world_fixture_load_levels("#####\n#~..#\n#####");
    assert_int_equal(world->levels.count, 1);
    assert_int_equal(world->levels.items[0].depth, 1);
    assert_true(point_equal(world->levels.items[0].start_position, (Point){2, 1}));
    assert_string_equal(world_fixture_get_text(world, "en", world->levels.items[0].name),
                        "The Dungeon");
    world_loader_free_world(world);
}

static void test_levels_are_sorted_and_directives_apply(void **) {
    World *world =
        world_fixture_load_levels("level|7|Deep\n.<@\noption|misty\n"
                                  "LEVEL | 0 | Top\noption|daylit\nquest|king\n1234\n"
                                  "legend|1|person|healer\nlegend|2|monster|goblin\n"
                                  "legend|3|marker|Old well\nlegend | 4 | gold | 5 | 3\n");
    const LevelTemplate *top = &world->levels.items[0];
    const LevelTemplate *deep = &world->levels.items[1];
    assert_true(top->depth == 0 && top->has_daylight && !top->is_misty);
    assert_true(deep->depth == 7 && deep->is_misty && !deep->has_daylight);
    assert_true(point_equal(deep->start_position, (Point){2, 0}));
    assert_ptr_equal(top->quest, world_find_quest(world, "king"));
    assert_ptr_equal(top->spawns.items[0].npc, world_find_npc(world, "healer"));
    assert_ptr_equal(top->spawns.items[1].monster, world_find_monster(world, "goblin"));
    assert_string_equal(top->spawns.items[2].marker, "Old well");
    assert_int_equal(top->spawns.items[3].amount.high, 8);
    world_loader_free_world(world);
}

static void test_each_fault_reports_its_line_and_cause(void **) {
    static const char *const cases[][2] = {
        {"\n", "my.txt:1: the file contains no level"},
        {"###\r\n\r\n#\t.#", "my.txt:3: a tab leaves the columns of this row unclear"},
        {"  ###\n\t#..#", "my.txt:2: a tab leaves the columns of this row unclear"},
        {"The Old Cellar\n#@#", "my.txt:1: \"The Old Cellar\" is not a level|DEPTH|NAME header"},
        {" ###\n#@.Q#", "my.txt:2: Q in cell 4 is not the glyph"},
        {"..é", "my.txt:1: cell 3 is not ASCII"},
        {"...\n.\xff.", "my.txt:2: column 2 is not UTF-8"},
        {"...\n.\x1b.", "my.txt:2: column 2 holds the control character U+001B"},
        {"...\n.77", "my.txt:2: 7 in cell 2 has no legend"},
        {".Q.", "my.txt:1: Q in cell 2 is not the glyph of any monster"},
        {".:.", "my.txt:1: : in cell 2 is not the code of any tile"},
        {"@.@", "my.txt:1: @ in cell 3 is a second start"},
        {"level|1|A\n###", "my.txt:1: the level has no walkable cell"},
        {"level|1|A\nend", "my.txt:1: the level has no grid"},
        {"level|one|A\n.", "my.txt:1: a level's DEPTH must be an integer from 0 to 100000"},
        {"level|1\n.", "my.txt:1: expected level|DEPTH|NAME"},
        {"level|1|A|B\n.", "my.txt:1: expected level|DEPTH|NAME"},
        {"level|1|A|B|C|D|E\n.", "my.txt:1: expected level|DEPTH|NAME"},
        {"level|1|{n}\n.", "my.txt:1: invalid placeholder"},
        {"level|1|A\n.\nend\nlevel|1|B\n.", "my.txt:4: the level at my.txt:1 already has depth 1"},
        {".\nend\n..\n..", "my.txt:3: after end, a level starts with"},
        {"1\nlegend|1|item|potoin|1",
         "my.txt:2: unknown item \"potoin\"; known: gold, potion_heal"},
        {"1\nlegend|1|item|torch|0", "my.txt:2: a legend's COUNT must be an integer from 1"},
        {"1\nlegend|1|gold|99999999999999999999|0", "my.txt:2: a legend's BASE must be"},
        {"1\nlegend|1|trap|pit", "my.txt:2: after legend|SYMBOL| comes item"},
        {".\nlegend|xy|gold|1|0", "my.txt:2: a legend's SYMBOL must be one character"},
        {"1\nlegend|1|gold|1\nlegend|1|gold|2", "my.txt:3: 1 already has a legend on line 2"},
        {".\noption|foggy", "my.txt:2: a line with | is"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Buffer errors = {};
        world_fixture_expect_fault(world_loader_load_level_text("my.txt", cases[i][0], &errors),
                                   &errors, cases[i][1]);
    }
}

static void test_blanks_and_missing_cells_are_rock(void **) {
    World *world = world_fixture_load_levels("\t  ###\n\t###@### ###\n\t #.#");
    assert_int_equal(world->levels.items[0].width, 11);
    assert_memory_equal(world->levels.items[0].tiles,
                        "###########"
                        "###.#######"
                        "##.########",
                        33);
    world_loader_free_world(world);
}

static void test_comments_do_not_change_a_level(void **) {
    static const char *const texts[] = {
        "# the cellar\nlevel|1|Door #3\n###\n#@1\nlegend|1|gold|5",
        "########\n#cellar\n#\n# ----\n## Cellar ##\nlevel|1|Door #3\n###\n#@1\nlegend|1|gold|5",
        "level|1|Door #3\t# more rats\n### ; north | wall\n#@1  # the start\nlegend|1|gold|5 # x",
        "level|1|Door #3  ; a|b\n###\n# the middle row\n#@1\n#option|misty\nlegend|1|gold|5",
        "level|1|Door #3\n###\n#@1\nlegend|1|gold|5 ; 9|9\nend # 1\n#fin",
    };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        World *world = world_fixture_load_levels(texts[i]);
        const LevelTemplate *template = &world->levels.items[0];
        assert_int_equal(world->levels.count, 1);
        assert_string_equal(world_fixture_get_text(world, "en", template->name), "Door #3");
        assert_true(template->width == 3 && template->height == 2 && !template->is_misty);
        assert_memory_equal(template->tiles, "####..", 6);
        assert_int_equal(template->spawns.items[0].amount.high, 5);
        world_fixture_expect_note(world, "");
    }
}

static void test_headerless_level_before_a_header_is_not_a_comment(void **) {
    World *world = world_fixture_load_levels("###\n#.#\n###\nlevel|2|Two\n.");
    assert_int_equal(world->levels.count, 2);
    world_loader_free_world(world);
}

static void test_ambiguous_level_line_gets_a_note(void **) {
    static const char *const cases[][2] = {
        {"###\n #@#\n  ###", "note: my.txt:2: this row is indented unlike line 1"},
        {"#####\n#@ .#", "note: my.txt:2: cell 3 is blank, which is solid rock"},
        {"#####\n#@..#\n#rash", "note: my.txt:3: \"#rash\" is read as a row"},
        {"level|1|A ; b\n@", "note: my.txt:1: \"; b\" is read as text"},
        {"@\nlegend|4|gold|1", "note: my.txt:2: this legend has no effect"},
        {"1\nlegend|1|marker|a|b", "note: my.txt:2: \"b\" after a marker's name is not used"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        world_fixture_expect_note(world_fixture_load_levels(cases[i][0]), cases[i][1]);
}

static void test_level_width_limit_is_inclusive(void **) {
    char row[LEVEL_MAX_SIDE + 2] = {};
    memset(row, '.', LEVEL_MAX_SIDE + 1);
    world_loader_free_world(world_fixture_load_levels(row + 1));
    Buffer errors = {};
    world_fixture_expect_fault(world_loader_load_level_text("my.txt", row, &errors), &errors,
                               "my.txt:1: the level is 1001 by 1; the maximum is 1000 by 1000");
}

static void test_faults_over_the_limit_are_only_counted(void **) {
    Buffer text = {};
    for (int i = 0; i < 130; i++)
        buffer_append_text(&text, ".é\n");
    Buffer errors = {};
    assert_null(world_loader_load_level_text("my.txt", buffer_get_text(&text), &errors));
    assert_non_null(strstr(buffer_get_text(&errors), "my.txt:100: cell 2"));
    assert_non_null(strstr(buffer_get_text(&errors), "my.txt: and 30 more faults\n"));
    buffer_free(&errors);
    buffer_free(&text);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_line_endings_and_indentation_do_not_change_a_level),
        cmocka_unit_test(test_headerless_grid_has_depth_one),
        cmocka_unit_test(test_levels_are_sorted_and_directives_apply),
        cmocka_unit_test(test_each_fault_reports_its_line_and_cause),
        cmocka_unit_test(test_blanks_and_missing_cells_are_rock),
        cmocka_unit_test(test_comments_do_not_change_a_level),
        cmocka_unit_test(test_headerless_level_before_a_header_is_not_a_comment),
        cmocka_unit_test(test_ambiguous_level_line_gets_a_note),
        cmocka_unit_test(test_level_width_limit_is_inclusive),
        cmocka_unit_test(test_faults_over_the_limit_are_only_counted),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
