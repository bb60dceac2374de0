// Collects the text of every message in every language, and builds the world's MessageCatalog.
#pragma once

#include "content/source_reader.h"

// Registers the built-in message ids. Call it before the other functions in this file.
void translation_register_builtin_ids(LoadContext *context);
MessageId translation_register_message(LoadContext *context, const char *heading, const char *key);
void translation_add_text(LoadContext *context, const char *language, MessageId message_id,
                          const char *text, SourceFileLocation location);

typedef enum {
    TRANSLATIONS_ALL,
    TRANSLATIONS_EXCEPT_LEVELS, // the built-in languages, for a custom level file
    TRANSLATIONS_FALLBACK,      // only the built-in ids, as fallbacks for a custom world
} TranslationFilter;

// Reads the language files among `sources`. Every message must be registered first.
void translation_read_files(LoadContext *context, const SourceFileList *sources,
                            TranslationFilter filter);
// Fallbacks must have been read before the texts that override them.
void translation_build_catalog(LoadContext *context);
