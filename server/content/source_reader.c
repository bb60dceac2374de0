#include "content/source_reader.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <sys/stat.h>

static constexpr int MAX_DIRECTORY_DEPTH = 3;

// Skipped without a note: hidden files, and those that editors and file managers create.
static const char *const temporary_file_patterns[] = {
    ".*", "#*#", "*~", "*.bak", "*.orig", "thumbs.db", "desktop.ini", nullptr};
// Not read even in levels/, where any other name is a level file.
static const char *const backup_patterns[] = {"*.old", "*.backup", "*.save", "*.tmp",
                                              "*.rej", "*.swp",    nullptr};
static const char *const document_patterns[] = {
    "readme", "readme.*", "licen[cs]e", "licen[cs]e.*", "*.md",  "*.pdf", "*.png",
    "*.jpg",  "*.jpeg",   "*.gif",      "*.svg",        "*.zip", nullptr};

static bool matches_any_pattern(const char *file_name, const char *const *patterns) {
    while (*patterns && fnmatch(*patterns, file_name, FNM_CASEFOLD) != 0)
        patterns++;
    return *patterns;
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool parse_language_code(LoadContext *context, SourceFile *source, const char *code) {
    size_t length = strcspn(code, "/");
    if (length < 2 || length >= LANGUAGE_CODE_SIZE || code[length] != '/' ||
        strspn(code, "abcdefghijklmnopqrstuvwxyz-") != length) {
        load_context_add_fault(
            context, (SourceFileLocation){source->file.path, 0},
            "a language's files go in lang/CODE/, where CODE is 2 to %d of a-z and -",
            LANGUAGE_CODE_SIZE - 1);
        return false;
    }
    memcpy(source->language, code, length);
    return true;
}

static SourceFile make_source(LoadContext *context, const char *path) {
    return (SourceFile){
        .type = SOURCE_LEVELS,
        .file = {.path = path, .errors = &context->faults, .warnings = &context->loaded->notes}};
}

// Sets `source->type` from `path`, which is relative to the world's directory. Returns false if the
// file is not part of the world.
static bool classify_source(LoadContext *context, SourceFile *source, const char *path) {
    const char *file_name = basename(path);
    SourceFileLocation location = {source->file.path, 0};
    if (starts_with(path, "levels/")) {
        source->type = SOURCE_LEVELS;
        if (!matches_any_pattern(file_name, backup_patterns) &&
            !matches_any_pattern(file_name, document_patterns))
            return true;
        load_context_add_note(context, location,
                              "not read: its name is that of a backup or a document");
        return false;
    }
    if (fnmatch("*.ini", file_name, FNM_CASEFOLD) == 0) {
        source->type = starts_with(path, "lang/") ? SOURCE_LANGUAGE : SOURCE_RECORDS;
        return source->type == SOURCE_RECORDS ||
               parse_language_code(context, source, path + strlen("lang/"));
    }
    if (!matches_any_pattern(file_name, document_patterns))
        load_context_add_note(
            context, location,
            "not read: the name of a record or language file ends in .ini, and level "
            "files belong in levels/");
    return false;
}

void source_reader_add_embedded(LoadContext *context, SourceFileList *sources,
                                const EmbeddedFile *files) {
    for (const EmbeddedFile *file = files; file->path; file++) {
        SourceFile source = make_source(context, file->path);
        if (!classify_source(context, &source, file->path))
            continue;
        text_file_decode(&source.file, file->bytes, file->length);
        VEC_PUSH(*sources, source);
    }
}

static void report_unreadable(LoadContext *context, const char *path) {
    load_context_add_fault(context, (SourceFileLocation){path, 0}, "cannot be read: %s",
                           strerror(errno));
}

static void add_from_disk(LoadContext *context, SourceFileList *sources, SourceFile source) {
    int previous_fault_count = context->faults.count;
    text_file_read(&source.file);
    if (source.file.lines.count == 0 && context->faults.count == previous_fault_count)
        load_context_add_note(context, (SourceFileLocation){source.file.path, 0},
                              "the file is empty");
    VEC_PUSH(*sources, source);
}

void source_reader_add_level_file(LoadContext *context, SourceFileList *sources, const char *path) {
    add_from_disk(context, sources, make_source(context, path));
}

void source_reader_add_level_text(LoadContext *context, SourceFileList *sources, const char *path,
                                  const char *text) {
    SourceFile source = make_source(context, path);
    text_file_decode(&source.file, text, strlen(text));
    VEC_PUSH(*sources, source);
}

static int is_not_temporary(const struct dirent *entry) {
    return !matches_any_pattern(entry->d_name, temporary_file_patterns);
}

// The order of records matters, so it must not depend on the locale.
static int compare_names(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

// The first `root_length` bytes of `directory` are the world's path. `remaining_depth` bounds a
// cycle of symbolic links.
static void add_directory_tree(LoadContext *context, SourceFileList *sources, const char *directory,
                               size_t root_length, int remaining_depth) {
    struct dirent **entries = nullptr;
    int count = scandir(directory, &entries, is_not_temporary, compare_names);
    if (count < 0)
        report_unreadable(context, directory);
    for (int i = 0; i < count; i++) {
        const char *path =
            load_context_format_text(context, "%s/%s", directory, entries[i]->d_name);
        SourceFile source = make_source(context, path);
        struct stat status;
        if (stat(path, &status) != 0)
            report_unreadable(context, path);
        else if (S_ISDIR(status.st_mode) && remaining_depth == 0)
            load_context_add_fault(context, (SourceFileLocation){path, 0},
                                   "is nested more than %d directories deep", MAX_DIRECTORY_DEPTH);
        else if (S_ISDIR(status.st_mode))
            add_directory_tree(context, sources, path, root_length, remaining_depth - 1);
        else if (S_ISREG(status.st_mode) &&
                 classify_source(context, &source, path + root_length + 1))
            add_from_disk(context, sources, source);
        free(entries[i]);
    }
    free(entries);
}

void source_reader_add_directory(LoadContext *context, SourceFileList *sources,
                                 const char *directory) {
    int length = (int)strlen(directory);
    while (length > 1 && directory[length - 1] == '/')
        length--;
    add_directory_tree(context, sources,
                       load_context_format_text(context, "%.*s", length, directory), (size_t)length,
                       MAX_DIRECTORY_DEPTH);
}

void source_reader_free_all(SourceFileList *sources) {
    VEC_EACH (source, *sources)
        text_file_free(&source->file);
    VEC_FREE(*sources);
}
