#include "content/record_parser.h"

#include "base/count_of.h"
#include "text_file/ini_parser.h"

static constexpr int MAX_ENTRIES = 5000;

typedef struct {
    LoadContext *context;
    const char *path;
    ValueTypeLookup *lookup;
    ParsedRecordList *records;
    enum { BEFORE_RECORDS, IN_RECORD, IN_INVALID_RECORD } state;
} RecordParser;

// As in the settings file, a hyphen or a space may join the words of a key.
static char *normalize_key(LoadContext *context, const char *raw_key) {
    static const char *const aliases[][2] = {{"color", "colour"}, {"armor", "armour"}};
    char *key = load_context_copy_lowercase(context, raw_key);
    for (char *separator = strpbrk(key, "- "); separator; separator = strpbrk(separator, "- "))
        *separator = '_';
    const char *dot = strrchr(key, '.');
    int prefix_length = dot ? (int)(dot + 1 - key) : 0;
    for (int i = 0; i < COUNT_OF(aliases); i++) {
        if (strcmp(key + prefix_length, aliases[i][0]) == 0)
            return load_context_format_text(context, "%.*s%s", prefix_length, key, aliases[i][1]);
    }
    return key;
}

static ParsedRecord *get_current_record(const RecordParser *parser) {
    return &parser->records->items[parser->records->count - 1];
}

static ValueType get_value_type(void *user_data, const char *key) {
    const RecordParser *parser = user_data;
    if (parser->state != IN_RECORD)
        return VALUE_UNKNOWN;
    return parser->lookup(parser->context, get_current_record(parser)->heading,
                          normalize_key(parser->context, key));
}

static void on_heading(void *user_data, const char *heading, int line_number) {
    RecordParser *parser = user_data;
    SourceFileLocation location = {parser->path, line_number};
    parser->state = IN_INVALID_RECORD;
    if (parser->records->count == MAX_RECORDS) {
        load_context_add_fault(parser->context, location, "a world has at most %d records",
                               MAX_RECORDS);
    } else if (heading) {
        ParsedRecord record = {.heading = load_context_copy_lowercase(parser->context, heading),
                               .location = location};
        VEC_PUSH(*parser->records, record);
        parser->state = IN_RECORD;
    }
}

static void on_entry(void *user_data, const char *key, const char *value, int line_number) {
    RecordParser *parser = user_data;
    LoadContext *context = parser->context;
    SourceFileLocation location = {parser->path, line_number};
    if (parser->state == BEFORE_RECORDS) {
        load_context_add_fault(context, location, "a [heading] must come first");
        parser->state = IN_INVALID_RECORD;
    }
    if (parser->state != IN_RECORD)
        return;

    ParsedRecord *record = get_current_record(parser);
    RecordEntry entry = {normalize_key(context, key),
                         load_context_add_temporary(context, alloc_string(value)), location};
    const RecordEntry *existing = record_find_entry(record, entry.key);
    if (existing)
        load_context_add_fault(context, location, "%s is already set on line %d", entry.key,
                               existing->location.line);
    else if (record->entries.count == MAX_ENTRIES)
        load_context_add_fault(context, location, "a record has at most %d keys", MAX_ENTRIES);
    else
        VEC_PUSH(record->entries, entry);
}

void record_parser_read_file(LoadContext *context, const TextFile *file, ValueTypeLookup *lookup,
                             ParsedRecordList *records) {
    RecordParser parser = {
        .context = context, .path = file->path, .lookup = lookup, .records = records};
    ini_parse(file, &(IniHandler){&parser, get_value_type, on_heading, on_entry});
}

void record_free_all(ParsedRecordList *records) {
    VEC_EACH (record, *records)
        VEC_FREE(record->entries);
    VEC_FREE(*records);
}

const RecordEntry *record_find_entry(const ParsedRecord *record, const char *key) {
    VEC_EACH (entry, record->entries) {
        if (strcmp(entry->key, key) == 0)
            return entry;
    }
    return nullptr;
}

ParsedRecord *record_find_by_heading(const ParsedRecordList *records, const char *heading) {
    VEC_EACH (record, *records) {
        if (strcmp(record->heading, heading) == 0)
            return record;
    }
    return nullptr;
}

const ParsedRecord *record_find_by_definition(const ParsedRecordList *records,
                                              const void *definition) {
    VEC_EACH (record, *records) {
        if (record->definition == definition)
            return record;
    }
    return nullptr;
}

bool record_has_value(LoadContext *context, const ParsedRecord *record, const char *prefix,
                      const char *key) {
    const RecordEntry *entry =
        record_find_entry(record, load_context_format_text(context, "%s%s", prefix, key));
    return entry && *entry->value;
}

SourceFileLocation record_get_location(const ParsedRecord *record, const char *key) {
    const RecordEntry *entry = record_find_entry(record, key);
    return entry ? entry->location : record->location;
}
