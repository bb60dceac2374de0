#include "content/translation_loader.h"

#include <stdio.h>

#include "base/count_of.h"
#include "content/placeholders.h"
#include "content/record_parser.h"

static const struct {
    const char *heading, *name;
} builtin_keys[] = {
    {"", ""},
#define NOTE(name, category) {"note", #name},
#include "definitions/game_messages.def"
#undef NOTE
#define LABEL(name) {"label", #name},
#include "definitions/ui_strings.def"
#undef LABEL
};

MessageId translation_register_message(LoadContext *context, const char *heading, const char *key) {
    char *lowercase_key =
        load_context_retain_block(context, alloc_string(load_context_copy_lowercase(context, key)));
    MessageId message_id = context->loaded->message_keys.count;
    MessageKey message_key = {load_context_retain_block(context, alloc_string(heading)),
                              lowercase_key, .id = message_id};
    VEC_PUSH(context->loaded->message_keys, message_key);
    return message_id;
}

void translation_register_builtin_ids(LoadContext *context) {
    for (int i = 0; i < COUNT_OF(builtin_keys); i++)
        translation_register_message(context, builtin_keys[i].heading, builtin_keys[i].name);
    context->loaded->language_name = translation_register_message(context, "language", "name");
}

void translation_add_text(LoadContext *context, const char *language, MessageId message_id,
                          const char *text, SourceFileLocation location) {
    if (strlen(text) > MAX_TEXT_BYTES)
        load_context_add_fault(context, location, "the text is longer than %d bytes",
                               MAX_TEXT_BYTES);
    Translation translation = {.message_id = message_id,
                               .text = load_context_retain_block(context, alloc_string(text)),
                               .location = location};
    snprintf(translation.language, sizeof translation.language, "%s", language);
    VEC_PUSH(context->translations, translation);
    if (strcmp(language, "en") == 0)
        context->loaded->message_keys.items[message_id].english_location =
            load_context_retain_location(context, location);
}

static int compare_keys(const void *left, const void *right) {
    const MessageKey *a = left;
    const MessageKey *b = right;
    int order = strcmp(a->heading, b->heading);
    return order ? order : strcmp(a->key, b->key);
}

static Language *find_language(const MessageCatalog *catalog, const char *code) {
    VEC_EACH (language, catalog->languages) {
        if (strcmp(language->code, code) == 0)
            return language;
    }
    return nullptr;
}

static void add_language(LoadContext *context, const char *code) {
    MessageCatalog *catalog = &context->world->definitions.message_catalog;
    if (find_language(catalog, code))
        return;
    Language language = {};
    snprintf(language.code, sizeof language.code, "%s", code);
    VEC_PUSH(catalog->languages, language);
}

// The translation of a removed record is not a fault, so that the world still loads.
static void report_orphan(LoadContext *context, const ParsedRecord *record,
                          const RecordEntry *entry) {
    const char *message = load_context_format_text(
        context, "[%s] has no English text called %s to translate", record->heading, entry->key);
    if (strchr(record->heading, '.') || strcmp(record->heading, "world") == 0)
        source_location_append_diagnostic(&context->loaded->orphaned_translations, entry->location,
                                          message);
    else
        load_context_add_fault(context, entry->location, "%s", message);
}

static MessageId find_message_id(const LoadContext *context, const char *heading, const char *key) {
    const MessageKey *found =
        bsearch(&(MessageKey){.heading = heading, .key = key}, context->sorted_keys,
                (size_t)context->loaded->message_keys.count, sizeof *found, compare_keys);
    return found ? found->id : MESSAGE_ID_NONE;
}

static ValueType get_value_type(const LoadContext *context, const char *heading, const char *key) {
    return find_message_id(context, heading, key) ? VALUE_TEXT : VALUE_UNKNOWN;
}

static void add_record_translations(LoadContext *context, const char *language,
                                    const ParsedRecord *record, TranslationFilter filter) {
    if (filter == TRANSLATIONS_EXCEPT_LEVELS &&
        strncmp(record->heading, "level.", strlen("level.")) == 0)
        return;
    const LoadedWorld *loaded = context->loaded;
    VEC_EACH (entry, record->entries) {
        MessageId message_id = find_message_id(context, record->heading, entry->key);
        if (filter == TRANSLATIONS_FALLBACK && (!message_id || message_id > loaded->language_name))
            continue;
        if (!message_id) {
            report_orphan(context, record, entry);
        } else if (*entry->value) {
            translation_add_text(context, language, message_id, entry->value, entry->location);
            context->translations.items[context->translations.count - 1].is_fallback =
                filter == TRANSLATIONS_FALLBACK;
        }
    }
}

void translation_read_files(LoadContext *context, const SourceFileList *sources,
                            TranslationFilter filter) {
    size_t count = (size_t)context->loaded->message_keys.count;
    MessageKey *sorted = load_context_add_temporary(context, NEW_ARRAY(MessageKey, count));
    memcpy(sorted, context->loaded->message_keys.items, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_keys);
    context->sorted_keys = sorted;

    add_language(context, "en");
    VEC_EACH (source, *sources) {
        if (source->type != SOURCE_LANGUAGE)
            continue;
        if (filter != TRANSLATIONS_FALLBACK)
            add_language(context, source->language);
        ParsedRecordList records = {};
        record_parser_read_file(context, &source->file, get_value_type, &records);
        VEC_EACH (record, records)
            add_record_translations(context, source->language, record, filter);
        record_free_all(&records);
    }
}

// Whether the game fills in {who} for this text of a record.
static bool names_a_creature(const MessageKey *key) {
    static const char *const keys[] = {"text", "inflicted", "warning", "announce"};
    for (int i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(key->key, keys[i]) == 0)
            return true;
    return false;
}

// Returns a placeholder set for each MessageId. The rules supply values only for the placeholders
// in the built-in English text, which was read first.
static unsigned *get_allowed_placeholders(LoadContext *context) {
    unsigned *allowed = load_context_add_temporary(
        context, NEW_ARRAY(unsigned, context->loaded->message_keys.count));
    for (int i = context->translations.count - 1; i >= 0; i--) {
        const Translation *translation = &context->translations.items[i];
        if (translation->message_id < BUILTIN_MESSAGE_COUNT &&
            strcmp(translation->language, "en") == 0)
            allowed[translation->message_id] =
                placeholders_scan_text(translation->text) & ~PLACEHOLDER_MALFORMED;
    }
    VEC_EACH (key, context->loaded->message_keys)
        if (key->id >= BUILTIN_MESSAGE_COUNT && names_a_creature(key))
            allowed[key->id] = placeholders_scan_text("{who}");
    return allowed;
}

static void check_placeholders(LoadContext *context, const Translation *translation,
                               unsigned allowed) {
    if (!(placeholders_scan_text(translation->text) & ~allowed))
        return;
    Buffer list = {};
    placeholders_append_names(&list, allowed);
    load_context_add_fault(context, translation->location,
                           "invalid placeholder; this text may use:%s", buffer_get_text(&list));
    buffer_free(&list);
}

// Leaves an entry of `language->texts` null if the language has no translation of it.
static void collect_language_texts(LoadContext *context, Language *language,
                                   const unsigned *allowed) {
    int count = context->loaded->message_keys.count;
    const Translation **chosen =
        load_context_add_temporary(context, NEW_ARRAY(const Translation *, count));
    language->texts = load_context_retain_block(context, NEW_ARRAY(const char *, count));
    VEC_EACH (translation, context->translations) {
        if (strcmp(translation->language, language->code) != 0)
            continue;
        const Translation *existing = chosen[translation->message_id];
        if (existing && !existing->is_fallback)
            load_context_add_fault(context, translation->location,
                                   "this text is already defined at %s:%d", existing->location.file,
                                   existing->location.line);
        check_placeholders(context, translation, allowed[translation->message_id]);
        chosen[translation->message_id] = translation;
        language->texts[translation->message_id] = translation->text;
    }
    const char *name = language->texts[context->loaded->language_name];
    language->name = name ? name : language->code;
}

void translation_build_catalog(LoadContext *context) {
    MessageCatalog *catalog = &context->world->definitions.message_catalog;
    catalog->message_count = context->loaded->message_keys.count;
    const unsigned *allowed = get_allowed_placeholders(context);
    VEC_EACH (language, catalog->languages)
        collect_language_texts(context, language, allowed);

    const char **english = catalog->languages.items[0].texts;
    english[MESSAGE_ID_NONE] = "";
    VEC_EACH (key, context->loaded->message_keys) {
        if (!english[key->id] && key->id < BUILTIN_MESSAGE_COUNT)
            load_context_add_fault(context, (SourceFileLocation){"lang/en", 0}, "[%s] needs %s",
                                   key->heading, key->key);
        VEC_EACH (language, catalog->languages) {
            if (!language->texts[key->id])
                language->texts[key->id] = english[key->id];
        }
    }
}
