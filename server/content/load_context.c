#include "content/load_context.h"

#include <ctype.h>
#include <stdio.h>

#include "content/record_parser.h"

LoadContext load_context_create(const char *name) {
    LoadedWorld *loaded = NEW(LoadedWorld);
    LoadContext context = {.loaded = loaded, .world = &loaded->world, .name = name};
    loaded->name = load_context_retain_block(&context, alloc_string(name));
    return context;
}

void load_context_free(LoadContext *context) {
    diagnostics_free(&context->faults);
    record_free_all(&context->records);
    VEC_FREE(context->translations);
    VEC_FREE(context->stairs_references);
    VEC_FREE(context->level_references);
    VEC_EACH (block, context->temporary_blocks)
        free(*block);
    VEC_FREE(context->temporary_blocks);
}

void load_context_add_fault(LoadContext *context, SourceFileLocation location, const char *format,
                            ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add_va(&context->faults, location.file, location.line, format, arguments);
    va_end(arguments);
}

void load_context_add_problem(LoadContext *context, SourceFileLocation location, const char *format,
                              ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add_va(&context->loaded->problems, location.file, location.line, format, arguments);
    va_end(arguments);
}

void load_context_add_note(LoadContext *context, SourceFileLocation location, const char *format,
                           ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add_va(&context->loaded->notes, location.file, location.line, format, arguments);
    va_end(arguments);
}

void *load_context_retain_block(LoadContext *context, void *block) {
    VEC_PUSH(context->loaded->retained_blocks, block);
    return block;
}

void *load_context_add_temporary(LoadContext *context, void *block) {
    VEC_PUSH(context->temporary_blocks, block);
    return block;
}

SourceFileLocation load_context_retain_location(LoadContext *context, SourceFileLocation location) {
    if (!context->last_retained_path || strcmp(context->last_retained_path, location.file) != 0)
        context->last_retained_path =
            load_context_retain_block(context, alloc_string(location.file));
    return (SourceFileLocation){context->last_retained_path, location.line};
}

char *load_context_format_text(LoadContext *context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = nullptr;
    if (vasprintf(&text, format, arguments) < 0)
        abort(); // out of memory
    va_end(arguments);
    return load_context_add_temporary(context, text);
}

char *load_context_copy_lowercase(LoadContext *context, const char *text) {
    char *copy = load_context_add_temporary(context, alloc_string(text));
    for (char *letter = copy; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return copy;
}
