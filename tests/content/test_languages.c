#include "base/count_of.h"
#include "world_fixture.h"

// Most tests use Italian, which has no built-in texts to fall back on.
static World *try_load_language(const char *path, const char *text, Buffer *errors) {
    EmbeddedFile files[] = {
        TEXT_FILE("minimal.ini", world_fixture_minimal_records),
        TEXT_FILE("levels/one.txt", "level|1|Изба|Cellar||Bodega\n@"),
        TEXT_FILE(path, text),
        {},
    };
    return world_loader_load_embedded(files, errors);
}

static void test_missing_translations_fall_back_to_english(void **) {
    Buffer report = {};
    World *world =
        try_load_language("lang/it/all.ini",
                          "[language]\nname = Italiano\n[tile.wall]\nname = muro|il muro\n"
                          "[level.1]\nname = Cantina\n"
                          "[note]\nsay = {who:2}: {text}\nshout = {text}!\n",
                          &report);
    assert_string_equal(buffer_get_text(&report), "");
    const Definitions *definitions = &world->definitions;
    assert_int_equal(definitions->message_catalog.languages.count, 2);
    assert_string_equal(definitions->message_catalog.languages.items[0].name, "English");
    assert_string_equal(definitions->message_catalog.languages.items[1].name, "Italiano");
    assert_string_equal(
        world_fixture_get_text(world, "it", definitions->tiles['#'].appearance.name),
        "muro|il muro");
    assert_string_equal(
        world_fixture_get_text(world, "it", definitions->tiles['.'].appearance.name), "floor");
    assert_string_equal(world_fixture_get_text(world, "it", world->levels.items[0].name),
                        "Cantina");
    assert_string_equal(world_fixture_get_text(world, "it", MESSAGE_ID_NONE), "");

    assert_true(translation_audit_list_gaps(world, &report) > 2);
    assert_non_null(strstr(buffer_get_text(&report), "lang/it: [tile.floor] name is missing"));
    assert_non_null(
        strstr(buffer_get_text(&report), "lang/it: [note] shout must use: {who} {text}\n"));
    assert_null(strstr(buffer_get_text(&report), "[note] say "));
    assert_null(strstr(buffer_get_text(&report), "[tile.wall]"));
    buffer_free(&report);
    world_loader_free_world(world);
}

static void test_level_header_supplies_translated_names(void **) {
    static const char *const cases[][4] = {
        {"lang/bg/a.ini", "", "bg", "Изба"},
        {"lang/es/a.ini", "", "es", "Bodega"},
        {"lang/de/a.ini", "", "de", "Cellar"},
        {"lang/de/a.ini", "[level.1]\nname = Keller", "de", "Keller"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Buffer errors = {};
        World *world = try_load_language(cases[i][0], cases[i][1], &errors);
        assert_non_null(world);
        assert_string_equal(world_fixture_get_text(world, cases[i][2], world->levels.items[0].name),
                            cases[i][3]);
        world_loader_free_world(world);
    }
}

static void test_world_can_override_builtin_messages(void **) {
    Buffer errors = {};
    World *world =
        try_load_language("lang/en/mine.ini", "[note]\nsay = Quoth {who}: {text}", &errors);
    World *builtin = world_fixture_load_builtin();
    assert_non_null(world);
    assert_string_equal(world_fixture_get_text(world, "en", NOTE_SAY), "Quoth {who}: {text}");
    assert_string_equal(world_fixture_get_text(world, "en", NOTE_SHOUT),
                        world_fixture_get_text(builtin, "en", NOTE_SHOUT));
    world_loader_free_world(builtin);
    world_loader_free_world(world);
}

static void test_orphaned_translation_loads_and_is_reported(void **) {
    Buffer report = {};
    World *world = try_load_language("lang/it/a.ini", "[item.gone]\nname = sparito", &report);
    assert_non_null(world);
    translation_audit_list_gaps(world, &report);
    assert_non_null(
        strstr(buffer_get_text(&report), "lang/it/a.ini:2: [item.gone] has no English"));
    buffer_free(&report);
    world_loader_free_world(world);
}

static void test_each_fault_reports_its_line_and_cause(void **) {
    static const char *const cases[][3] = {
        {"lang/it/a.ini", "[note]\nsay = {who} {n}",
         "lang/it/a.ini:2: invalid placeholder; this text may use: {who} {text}"},
        {"lang/en/a.ini", "[note]\nsay = {n}", "lang/en/a.ini:2: invalid placeholder"},
        {"lang/it/a.ini", "[note]\nsay = {chi}", "lang/it/a.ini:2: invalid placeholder"},
        {"lang/it/a.ini", "[note]\nsay = {who", "lang/it/a.ini:2: invalid placeholder"},
        {"lang/it/a.ini", "[note]\nsai = x",
         "lang/it/a.ini:2: [note] has no English text called sai"},
        {"lang/it/a.ini", "[note]\nsay = x\n[note]\nsay = y",
         "lang/it/a.ini:4: this text is already defined at lang/it/a.ini:2"},
        {"lang/es/a.ini", "[level.1]\nname = x",
         "lang/es/a.ini:2: this text is already defined at levels/one.txt:1"},
        {"lang/it.ini", "", "lang/it.ini: a language's files go in lang/CODE/"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Buffer errors = {};
        world_fixture_expect_fault(try_load_language(cases[i][0], cases[i][1], &errors), &errors,
                                   cases[i][2]);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_missing_translations_fall_back_to_english),
        cmocka_unit_test(test_level_header_supplies_translated_names),
        cmocka_unit_test(test_world_can_override_builtin_messages),
        cmocka_unit_test(test_orphaned_translation_loads_and_is_reported),
        cmocka_unit_test(test_each_fault_reports_its_line_and_cause),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
