#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#include "content/world_fixture.h"
#include "world_tools/export.h"

static int enter_temporary_directory(void **state) {
    *state = alloc_string("/tmp/gloam-XXXXXX");
    return mkdtemp(*state) ? chdir(*state) : -1;
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
    return remove(path);
}

static int remove_temporary_directory(void **state) {
    int result = nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}

static void assert_catalogs_equal(const MessageCatalog *exported, const MessageCatalog *builtin) {
    assert_int_equal(exported->languages.count, builtin->languages.count);
    assert_int_equal(exported->message_count, builtin->message_count);
    for (int i = 0; i < builtin->languages.count; i++)
        for (MessageId message_id = 0; message_id < builtin->message_count; message_id++)
            assert_string_equal(exported->languages.items[i].texts[message_id],
                                builtin->languages.items[i].texts[message_id]);
}

static void assert_levels_equal(const LevelTemplate *exported, const LevelTemplate *builtin) {
    assert_true(exported->width == builtin->width && exported->height == builtin->height);
    assert_memory_equal(exported->tiles, builtin->tiles,
                        (size_t)(builtin->width * builtin->height));
    assert_int_equal(exported->spawns.count, builtin->spawns.count);
}

static void test_exported_world_equals_builtin_world(void **) {
    Buffer errors = {};
    assert_true(export_builtin_world("new/world/", &errors));
    World *exported = world_loader_load_path("new/world", &errors);
    assert_string_equal(buffer_get_text(&errors), "");
    World *builtin = world_fixture_load_builtin();

    assert_catalogs_equal(&exported->definitions.message_catalog,
                          &builtin->definitions.message_catalog);
    assert_true(exported->is_endless && exported->levels.count == builtin->levels.count);
    for (int i = 0; i < builtin->levels.count; i++)
        assert_levels_equal(&exported->levels.items[i], &builtin->levels.items[i]);
    assert_int_equal(exported->monsters.count, builtin->monsters.count);
    for (int i = 0; i < builtin->monsters.count; i++)
        assert_memory_equal(exported->monsters.items[i].stats, builtin->monsters.items[i].stats,
                            sizeof builtin->monsters.items[i].stats);
    world_loader_free_world(builtin);
    world_loader_free_world(exported);
    buffer_free(&errors);
}

static void test_export_rejects_non_empty_directory_and_file(void **) {
    Buffer errors = {};
    assert_true(export_builtin_world(".", &errors));
    assert_int_equal(remove("items.ini"), 0);
    assert_false(export_builtin_world(".", &errors));
    assert_int_not_equal(access("items.ini", F_OK), 0);
    assert_false(export_builtin_world("world.ini", &errors));
    assert_string_equal(buffer_get_text(&errors),
                        ".: invalid --export-world directory: it is not empty, and existing files "
                        "are never overwritten\n"
                        "world.ini: invalid --export-world directory: Not a directory\n");
    buffer_free(&errors);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(test_exported_world_equals_builtin_world,
                                        enter_temporary_directory, remove_temporary_directory),
        cmocka_unit_test_setup_teardown(test_export_rejects_non_empty_directory_and_file,
                                        enter_temporary_directory, remove_temporary_directory),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
