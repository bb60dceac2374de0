#include "content/world_loader.h"

#include <strings.h>
#include <sys/stat.h>

#include "content/definition_builder.h"
#include "content/definition_validator.h"
#include "content/level_linker.h"
#include "content/level_parser.h"
#include "content/record_parser.h"
#include "content/region_builder.h"
#include "content/region_validator.h"
#include "content/translation_loader.h"

// What the caller's files contain. The built-in world supplies the rest.
typedef enum { INPUT_NONE, INPUT_LEVEL_FILE, INPUT_WORLD } InputType;

static void parse_world(LoadContext *context, InputType input_type,
                        const SourceFileList *custom_sources,
                        const SourceFileList *builtin_sources) {
    const SourceFileList *record_sources =
        input_type == INPUT_WORLD ? custom_sources : builtin_sources;
    context->loaded->uses_builtin_records = input_type == INPUT_LEVEL_FILE;
    translation_register_builtin_ids(context);
    VEC_EACH (source, *record_sources) {
        if (source->type == SOURCE_RECORDS)
            record_parser_read_file(context, &source->file, definition_builder_get_value_type,
                                    &context->records);
    }
    VEC_EACH (source, *builtin_sources)
        if (input_type == INPUT_WORLD && strstr(source->file.path, "standard.ini"))
            definition_builder_add_standard_records(context, &source->file);
    definition_builder_build_all(context);

    int previous_fault_count = context->faults.count;
    level_parser_read_files(context, input_type == INPUT_NONE ? builtin_sources : custom_sources);
    if (context->faults.count == previous_fault_count && context->world->levels.count == 0)
        load_context_add_fault(
            context, (SourceFileLocation){context->name, input_type == INPUT_LEVEL_FILE}, "%s",
            input_type == INPUT_LEVEL_FILE ? "the file contains no level"
                                           : "a world needs at least one level, in levels/");
    if (input_type != INPUT_LEVEL_FILE && context->faults.count == previous_fault_count)
        validator_check_markers(context);
    if (input_type == INPUT_LEVEL_FILE)
        region_builder_discard_all(context->world);
    else if (context->faults.count == 0)
        region_builder_complete_all(context);
    if (context->faults.count == 0) {
        region_validator_report_unused_vaults(context);
        level_linker_link_stairs(context);
    }

    if (input_type == INPUT_WORLD)
        translation_read_files(context, builtin_sources, TRANSLATIONS_FALLBACK);
    translation_read_files(context, record_sources,
                           input_type == INPUT_LEVEL_FILE ? TRANSLATIONS_EXCEPT_LEVELS
                                                          : TRANSLATIONS_ALL);
    translation_build_catalog(context);
}

static void precompute_tile_cells(Definitions *definitions) {
    for (int code = 0; code < TILE_CODE_COUNT; code++) {
        const Appearance *appearance = &definitions->tiles[code].appearance;
        if (!appearance->glyph)
            continue;
        definitions->visible_tile_cells[code] = cell_make(appearance->glyph, appearance->colour);
        definitions->explored_tile_cells[code] = cell_make(appearance->glyph, COLOUR_GREY);
    }
}

// Returns null if there are faults. Frees `context` and `custom_sources` in either case.
static World *finish_loading(LoadContext *context, InputType input_type,
                             SourceFileList *custom_sources, Buffer *errors) {
    SourceFileList builtin_sources = {};
    source_reader_add_embedded(context, &builtin_sources, builtin_world_files);
    // If a file cannot be read or decoded, most further faults would only be its consequences.
    if (context->faults.count == 0)
        parse_world(context, input_type, custom_sources, &builtin_sources);
    source_reader_free_all(&builtin_sources);
    source_reader_free_all(custom_sources);

    World *world = context->world;
    if (context->faults.count > 0) {
        diagnostics_print(&context->faults, context->name, "faults", errors);
        world_loader_list_notes(world, errors); // an unread file may be the cause
        world_loader_free_world(world);
        world = nullptr;
    } else {
        precompute_tile_cells(&world->definitions);
    }
    load_context_free(context);
    return world;
}

World *world_loader_load_path(const char *path, Buffer *errors) {
    LoadContext context = load_context_create(path ? path : "the built-in world");
    SourceFileList custom_sources = {};
    if (!path)
        return finish_loading(&context, INPUT_NONE, &custom_sources, errors);
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        source_reader_add_directory(&context, &custom_sources, path);
        int record_file_count = 0;
        VEC_EACH (source, custom_sources)
            record_file_count += source->type == SOURCE_RECORDS;
        if (record_file_count == 0 && context.faults.count == 0)
            load_context_add_fault(&context, (SourceFileLocation){path, 0},
                                   "the directory has no .ini files; to use the built-in records, "
                                   "name one level file instead");
        return finish_loading(&context, INPUT_WORLD, &custom_sources, errors);
    }
    source_reader_add_level_file(&context, &custom_sources, path);
    return finish_loading(&context, INPUT_LEVEL_FILE, &custom_sources, errors);
}

World *world_loader_load_level_text(const char *file_name, const char *text, Buffer *errors) {
    LoadContext context = load_context_create(file_name);
    SourceFileList custom_sources = {};
    source_reader_add_level_text(&context, &custom_sources, file_name, text);
    return finish_loading(&context, INPUT_LEVEL_FILE, &custom_sources, errors);
}

World *world_loader_load_embedded(const EmbeddedFile *files, Buffer *errors) {
    LoadContext context = load_context_create("the world");
    SourceFileList custom_sources = {};
    source_reader_add_embedded(&context, &custom_sources, files);
    return finish_loading(&context, INPUT_WORLD, &custom_sources, errors);
}

int world_loader_list_problems(const World *world, Buffer *report) {
    const LoadedWorld *loaded = (const LoadedWorld *)world;
    diagnostics_print(&loaded->problems, loaded->name, "problems", report);
    return loaded->problems.count;
}

void world_loader_list_notes(const World *world, Buffer *report) {
    const LoadedWorld *loaded = (const LoadedWorld *)world;
    Buffer notes = {};
    diagnostics_print(&loaded->notes, loaded->name, "notes", &notes);
    source_location_append_notes(report, buffer_get_text(&notes));
    buffer_free(&notes);
}

static void match_marker(const LevelTemplate *template, const char *name, const char **match) {
    MarkerSpan markers = level_template_find_markers(template, name);
    VEC_EACH (marker, markers)
        if (!*match || strcmp(marker->name, name) == 0)
            *match = marker->name;
}

const char *world_loader_find_marker(const World *world, const char *marker) {
    const char *match = nullptr;
    VEC_EACH (template, world->levels)
        match_marker(template, marker, &match);
    VEC_EACH (vault, world->vaults)
        match_marker(&vault->grid, marker, &match);
    return match;
}

bool world_loader_uses_builtin_records(const World *world) {
    return ((const LoadedWorld *)world)->uses_builtin_records;
}

static void free_dungeon(World *world) {
    region_builder_discard_all(world);
    VEC_EACH (template, world->levels)
        level_template_free(template);
    VEC_EACH (group, world->groups)
        VEC_FREE(group->members);
    VEC_EACH (vault, world->vaults) {
        level_template_free(&vault->grid);
        VEC_FREE(vault->approaches);
    }
    VEC_FREE(world->levels);
    VEC_FREE(world->groups);
    VEC_FREE(world->vaults);
    VEC_FREE(world->branches);
    VEC_FREE(world->links);
}

void world_loader_free_world(World *world) {
    if (!world)
        return;
    VEC_EACH (class, world->definitions.classes)
        VEC_FREE(class->starting_items);
    VEC_EACH (monster, world->monsters)
        VEC_FREE(monster->drops);
    VEC_EACH (npc, world->npcs) {
        VEC_FREE(npc->topics);
        VEC_FREE(npc->shop_items);
    }
    VEC_EACH (quest, world->quests)
        VEC_FREE(quest->stages);
    free_dungeon(world);
    VEC_FREE(world->definitions.message_catalog.languages);
    VEC_FREE(world->definitions.items);
    VEC_FREE(world->definitions.classes);
    VEC_FREE(world->monsters);
    VEC_FREE(world->npcs);
    VEC_FREE(world->quests);

    LoadedWorld *loaded = (LoadedWorld *)world;
    VEC_EACH (block, loaded->retained_blocks)
        free(*block);
    VEC_FREE(loaded->retained_blocks);
    VEC_FREE(loaded->message_keys);
    diagnostics_free(&loaded->problems);
    diagnostics_free(&loaded->notes);
    buffer_free(&loaded->orphaned_translations);
    VEC_FREE(loaded->level_locations);
    free(loaded);
}
