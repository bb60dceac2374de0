// Finds a world's files, classifies them by path, and decodes them into lines.
#pragma once

#include "base/embedded_file.h"
#include "content/load_context.h"

typedef enum { SOURCE_RECORDS, SOURCE_LEVELS, SOURCE_LANGUAGE } SourceType;

typedef struct {
    SourceType type;
    TextFile file;
    char language[LANGUAGE_CODE_SIZE];
} SourceFile;

typedef VEC(SourceFile) SourceFileList;

void source_reader_add_embedded(LoadContext *context, SourceFileList *sources,
                                const EmbeddedFile *files);
void source_reader_add_directory(LoadContext *context, SourceFileList *sources,
                                 const char *directory);
void source_reader_add_level_file(LoadContext *context, SourceFileList *sources, const char *path);
// As source_reader_add_level_file(), for a file whose contents are `text`.
void source_reader_add_level_text(LoadContext *context, SourceFileList *sources, const char *path,
                                  const char *text);
void source_reader_free_all(SourceFileList *sources);
