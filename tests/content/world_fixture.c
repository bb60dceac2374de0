#include "world_fixture.h"

const char world_fixture_minimal_records[] =
    "[tile.wall]\ncode = #\nname = wall\nopaque = yes\n"
    "[tile.floor]\ncode = .\nname = floor\nwalkable = yes\n"
    "[class.fighter]\nname = fighter\nhealth = 20\n";

static World *assert_loaded(World *world, Buffer *errors) {
    assert_string_equal(buffer_get_text(errors), "");
    assert_non_null(world);
    buffer_free(errors);
    return world;
}

World *world_fixture_load_levels(const char *text) {
    Buffer errors = {};
    return assert_loaded(world_loader_load_level_text("my.txt", text, &errors), &errors);
}

World *world_fixture_load_files(const EmbeddedFile *files) {
    Buffer errors = {};
    return assert_loaded(world_loader_load_embedded(files, &errors), &errors);
}

World *world_fixture_load_records(const char *records) {
    return world_fixture_load_files(
        (EmbeddedFile[]){TEXT_FILE("minimal.ini", world_fixture_minimal_records),
                         TEXT_FILE("more.ini", records),
                         TEXT_FILE("levels/one.txt", "@"),
                         {}});
}

World *world_fixture_load_builtin() {
    Buffer errors = {};
    return assert_loaded(world_loader_load_path(nullptr, &errors), &errors);
}

void world_fixture_expect_fault(const World *world, Buffer *errors, const char *expected) {
    const char *text = buffer_get_text(errors);
    if (world || strncmp(text, expected, strlen(expected)) != 0 ||
        strcspn(text, "\n") + 1 != errors->length)
        fail_msg("expected only \"%s\", but got \"%s\"", expected, text);
    buffer_free(errors);
}

void world_fixture_expect_note(World *world, const char *expected) {
    Buffer notes = {};
    world_loader_list_notes(world, &notes);
    const char *text = buffer_get_text(&notes);
    size_t expected_length = *expected ? strcspn(text, "\n") + 1 : 0;
    if (strncmp(text, expected, strlen(expected)) != 0 || notes.length != expected_length)
        fail_msg("expected only \"%s\", but got \"%s\"", expected, text);
    buffer_free(&notes);
    world_loader_free_world(world);
}

const char *world_fixture_get_text(const World *world, const char *language, MessageId message_id) {
    VEC_EACH (candidate, world->definitions.message_catalog.languages) {
        if (strcmp(candidate->code, language) == 0)
            return candidate->texts[message_id];
    }
    return nullptr;
}

typedef struct {
    const TileDefinition *tiles;
    const LevelTemplate *template;
    bool includes_secrets;
} FloodContext;

static int get_step_cost(const void *context, Point cell) {
    const FloodContext *flood = context;
    const TileDefinition *tile =
        &flood->tiles[flood->template->tiles[cell.y * flood->template->width + cell.x]];
    return tile->is_walkable || tile->opened_code ||
           (flood->includes_secrets && tile->revealed_code);
}

void world_fixture_flood_level(const World *world, const LevelTemplate *template,
                               bool includes_secrets, PathSearch *paths) {
    FloodContext flood = {world->definitions.tiles, template, includes_secrets};
    PathQuery query = {template->width, template->height, template->start_position,
                       .get_cost = get_step_cost, .context = &flood};
    path_search_run(paths, &query, nullptr);
}

Point world_fixture_find_stairs(const World *world, const LevelTemplate *template,
                                int depth_delta) {
    for (int i = 0; i < template->width * template->height; i++) {
        if (world->definitions.tiles[template->tiles[i]].depth_delta == depth_delta)
            return (Point){i % template->width, i / template->width};
    }
    fail_msg("level %d has no stairs %s", template->depth, depth_delta > 0 ? "down" : "up");
    return template->start_position;
}
