#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/count_of.h"
#include "world_fixture.h"

// Each test runs in its own empty directory.
typedef struct {
    char path[32];
    VEC(const char *) created_paths;
} TemporaryDirectory;

static int enter_temporary_directory(void **state) {
    TemporaryDirectory *directory = NEW(TemporaryDirectory);
    *directory = (TemporaryDirectory){.path = "/tmp/gloam-XXXXXX"};
    *state = directory;
    return mkdtemp(directory->path) ? chdir(directory->path) : -1;
}

static int remove_temporary_directory(void **state) {
    TemporaryDirectory *directory = *state;
    for (int i = directory->created_paths.count - 1; i >= 0; i--)
        remove(directory->created_paths.items[i]);
    int result = rmdir(directory->path);
    VEC_FREE(directory->created_paths);
    free(directory);
    return result;
}

static void add_directory(TemporaryDirectory *directory, const char *path) {
    assert_int_equal(mkdir(path, 0700), 0);
    VEC_PUSH(directory->created_paths, path);
}

static void add_file(TemporaryDirectory *directory, EmbeddedFile contents) {
    FILE *file = fopen(contents.path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(contents.bytes, 1, contents.length, file), contents.length);
    fclose(file);
    VEC_PUSH(directory->created_paths, contents.path);
}

static void test_world_directory_ignores_unrelated_files(void **state) {
    add_directory(*state, "w");
    add_directory(*state, "w/levels");
    const EmbeddedFile files[] = {
        TEXT_FILE("w/b.INI", world_fixture_minimal_records),
        TEXT_FILE("w/a.ini", "[class.first]\nname = first\nhealth = 1"),
        TEXT_FILE("w/levels/two", "level|2|Two\n."),
        TEXT_FILE("w/levels/one.txt", "@"),
        TEXT_FILE("w/levels/one.txt~", "junk"),
        TEXT_FILE("w/levels/.one.txt.swp", "junk"),
        TEXT_FILE("w/._a.ini", "junk"),
        TEXT_FILE("w/README.md", "junk"),
    };
    for (int i = 0; i < COUNT_OF(files); i++)
        add_file(*state, files[i]);
    Buffer errors = {};
    World *world = world_loader_load_path("w/", &errors);
    assert_string_equal(buffer_get_text(&errors), "");
    assert_int_equal(world->levels.count, 2);
    assert_string_equal(world->definitions.classes.items[0].id, "first");
    world_loader_free_world(world);

    world = world_loader_load_path("w/levels/two", &errors);
    assert_int_equal(world->levels.count, 1);
    assert_non_null(world_find_monster(world, "rat"));
    world_loader_free_world(world);

    add_file(*state, (EmbeddedFile)TEXT_FILE("w/c.ini", "\n[oops]"));
    world_fixture_expect_fault(world_loader_load_path("w/", &errors), &errors,
                               "w/c.ini:2: unknown heading");
}

static void test_unreadable_file_is_reported_with_its_path(void **state) {
    Buffer errors = {};
    world_fixture_expect_fault(world_loader_load_path("none", &errors), &errors,
                               "none: cannot be read: No such file");
    add_file(*state, (EmbeddedFile){"wide", "\xff\xfe#\0.\0", 6});
    world_fixture_expect_fault(world_loader_load_path("wide", &errors), &errors,
                               "wide:1: column 1 is not UTF-8");
    assert_int_equal(truncate("wide", 9 << 20), 0);
    world_fixture_expect_fault(world_loader_load_path("wide", &errors), &errors,
                               "wide: is larger than 8 MB");
    add_directory(*state, "empty");
    world_fixture_expect_fault(world_loader_load_path("empty", &errors), &errors,
                               "empty: the directory has no .ini files");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(test_world_directory_ignores_unrelated_files,
                                        enter_temporary_directory, remove_temporary_directory),
        cmocka_unit_test_setup_teardown(test_unreadable_file_is_reported_with_its_path,
                                        enter_temporary_directory, remove_temporary_directory),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
