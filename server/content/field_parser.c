#include "content/field_parser.h"

#include <ctype.h>
#include <strings.h>

#include "base/count_of.h"
#include "base/int_math.h"
#include "content/item_list_parser.h"
#include "content/item_records.h"
#include "content/record_index.h"
#include "content/record_parser.h"
#include "content/token_parser.h"
#include "content/translation_loader.h"
#include "definitions/item_variant.h"

static constexpr int MAX_IDS_LISTED = 60;

// A field of one particular definition. `key` includes the prefixes of its groups.
typedef struct {
    const char *key;
    const FieldSchema *field;
    void *address;
} BoundField;

typedef VEC(BoundField) BoundFieldList;

static void append_list_word(Buffer *list, const char *word) {
    buffer_format(list, "%s%s", list->length ? ", " : "", word);
}

static void report_unknown(LoadContext *context, SourceFileLocation location,
                           const char *value_name, const char *raw_value, Buffer *known_values) {
    load_context_add_fault(context, location, "unknown %s \"%s\"; known: %s", value_name, raw_value,
                           known_values->length ? buffer_get_text(known_values) : "none");
    buffer_free(known_values);
}

void *field_parser_find_definition(LoadContext *context, SourceFileLocation location,
                                   const char *type_name, const char *id) {
    if (strcmp(type_name, "item") == 0 && item_id_has_state(id))
        return item_records_parse_reference(context, location, id);
    const char *heading = load_context_format_text(context, "%s.%s", type_name,
                                                   load_context_copy_lowercase(context, id));
    const ParsedRecord *found = record_find_by_heading(&context->records, heading);
    if (found) {
        record_index_mark_named(context, found);
        return found->definition;
    }

    Buffer known_values = {};
    int count = 0;
    // A reference is the rest of the heading, which may have several parts, as in "king.angry".
    size_t prefix_length = strlen(type_name) + 1;
    VEC_EACH (record, context->records) {
        bool has_type = record->definition && strncmp(record->heading, heading, prefix_length) == 0;
        if (has_type && ++count <= MAX_IDS_LISTED)
            append_list_word(&known_values,
                             count < MAX_IDS_LISTED ? record->heading + prefix_length : "...");
    }
    report_unknown(context, location, type_name, id, &known_values);
    return nullptr;
}

static const char *resolve_word_alias(const char *word) {
    static const char *const aliases[][2] = {
        {"grey", "stone"}, {"gray", "stone"}, {"purple", "violet"}, {"on", "yes"},
        {"off", "no"},     {"1", "yes"},      {"0", "no"}};
    for (int i = 0; i < COUNT_OF(aliases); i++) {
        if (strcasecmp(aliases[i][0], word) == 0)
            return aliases[i][1];
    }
    return word;
}

// Returns the index of `word` in `words`, or -1 after adding a fault.
static int find_word(LoadContext *context, const RecordEntry *entry, const char *const *words,
                     const char *word) {
    for (int i = 0; words[i]; i++) {
        if (strcasecmp(words[i], resolve_word_alias(word)) == 0)
            return i;
    }
    Buffer known_values = {};
    for (int i = 0; words[i]; i++)
        append_list_word(&known_values, words[i]);
    report_unknown(context, entry->location,
                   load_context_format_text(context, "value of %s", entry->key), word,
                   &known_values);
    return -1;
}

static void parse_bit_set(LoadContext *context, const RecordEntry *entry, const FieldSchema *field,
                          unsigned *set) {
    char *rest = entry->value;
    for (char *word = token_split_list(&rest); word; word = token_split_list(&rest)) {
        int index = find_word(context, entry, field->value_words, word);
        if (index >= 0)
            *set |= 1U << index;
    }
}

static void parse_integer(LoadContext *context, const RecordEntry *entry, const FieldSchema *field,
                          int *number) {
    char *last = &entry->value[strlen(entry->value) - 1];
    if (field->is_percent && *last == '%')
        *last = '\0';
    token_parse_integer(context, entry->location, entry->key, text_file_trim(entry->value),
                        field->range, number);
}

static void parse_tenths(LoadContext *context, const RecordEntry *entry, IntRange limits,
                         int *tenths) {
    char *end = nullptr;
    long integer_part =
        isdigit((unsigned char)entry->value[0]) ? strtol(entry->value, &end, 10) : 0;
    bool has_fraction = end && end[0] == '.' && isdigit((unsigned char)end[1]);
    if (!end || end[has_fraction ? 2 : 0] || integer_part >= limits.high) {
        load_context_add_fault(
            context, entry->location,
            "%s must be a number such as 4 or 4.5, from 0 to under %d, not \"%s\"", entry->key,
            limits.high, entry->value);
        return;
    }
    *tenths = (int)integer_part * 10 + (has_fraction ? end[1] - '0' : 0);
}

static void parse_glyph(LoadContext *context, const RecordEntry *entry, char *glyph) {
    if (strlen(entry->value) == 1)
        *glyph = entry->value[0];
    else
        load_context_add_fault(context, entry->location,
                               "%s must be one ASCII character, not \"%s\"", entry->key,
                               entry->value);
}

static void parse_reference(LoadContext *context, const ParsedRecord *record,
                            const RecordEntry *entry, BoundField bound_field) {
    const char *type_name = bound_field.field->referenced_type;
    if (bound_field.field->type == FIELD_SIBLING) {
        int length = (int)(strrchr(record->heading, '.') - record->heading);
        type_name = load_context_format_text(context, "%.*s", length, record->heading);
    }
    const void *definition =
        field_parser_find_definition(context, entry->location, type_name, entry->value);
    if (bound_field.field->type != FIELD_TILE)
        memcpy(bound_field.address, &definition, sizeof definition);
    else if (definition)
        *(TileCode *)bound_field.address = ((const TileDefinition *)definition)->code;
}

// `entry` has a value such as "@note.poison_begins". Returns MESSAGE_ID_NONE after a fault.
static MessageId find_builtin_message(LoadContext *context, const RecordEntry *entry) {
    const MessageKey *keys = context->loaded->message_keys.items;
    const char *key = strchr(entry->value, '.') + 1;
    for (MessageId id = 1; id < BUILTIN_MESSAGE_COUNT; id++)
        if (strcmp(key, keys[id].key) == 0 &&
            strncmp(entry->value + 1, keys[id].heading, strlen(keys[id].heading)) == 0)
            return id;
    load_context_add_fault(context, entry->location, "no built-in text is named \"%s\"",
                           entry->value);
    return MESSAGE_ID_NONE;
}

static MessageId parse_text(LoadContext *context, const ParsedRecord *record,
                            const RecordEntry *entry) {
    if (strncmp(entry->value, "@note.", strlen("@note.")) == 0 ||
        strncmp(entry->value, "@label.", strlen("@label.")) == 0)
        return find_builtin_message(context, entry);
    MessageId id = translation_register_message(context, record->heading, entry->key);
    translation_add_text(context, "en", id, entry->value, entry->location);
    return id;
}

static void parse_value(LoadContext *context, const ParsedRecord *record, const RecordEntry *entry,
                        BoundField bound_field) {
    static const char *const boolean_words[] = {"no", "yes", "false", "true", nullptr};
    const FieldSchema *field = bound_field.field;
    switch (field->type) {
    case FIELD_INTEGER:
        parse_integer(context, entry, field, bound_field.address);
        break;
    case FIELD_TENTHS:
        parse_tenths(context, entry, field->range, bound_field.address);
        break;
    case FIELD_RANGE:
        if (strcmp(field->key, "damage") != 0 || !field_parser_reject_damage_type(context, entry))
            field_parser_parse_range(context, entry, field->range, bound_field.address);
        break;
    case FIELD_BOOLEAN:
        *(bool *)bound_field.address =
            find_word(context, entry, boolean_words, entry->value) % 2 == 1;
        break;
    case FIELD_ENUM:
        *(int *)bound_field.address =
            field->range.low +
            max_int(0, find_word(context, entry, field->value_words, entry->value));
        break;
    case FIELD_BIT_SET:
        parse_bit_set(context, entry, field, bound_field.address);
        break;
    case FIELD_GLYPH:
        parse_glyph(context, entry, bound_field.address);
        break;
    case FIELD_TEXT:
        *(MessageId *)bound_field.address = parse_text(context, record, entry);
        break;
    case FIELD_ID:
        if (token_validate_id(context, entry->location,
                              load_context_copy_lowercase(context, entry->value)))
            *(const char **)bound_field.address =
                load_context_retain_block(context, alloc_string(entry->value));
        break;
    case FIELD_REFERENCE:
    case FIELD_SIBLING:
    case FIELD_TILE:
        parse_reference(context, record, entry, bound_field);
        break;
    case FIELD_ITEMS:
    case FIELD_STACKS:
    case FIELD_DROPS:
        item_list_parser_parse_entry(context, entry, field->type, bound_field.address);
        break;
    case FIELD_CUSTOM:
        field->parse(context, record, entry, bound_field.address);
        break;
    case FIELD_GROUP: // flattened by bind_fields()
        break;
    }
}

static void bind_fields(LoadContext *context, BoundFieldList *bound_fields, const char *prefix,
                        const FieldSchema *fields, char *definition) {
    for (const FieldSchema *field = fields; field->key; field++) {
        const char *key =
            *prefix ? load_context_format_text(context, "%s%s", prefix, field->key) : field->key;
        if (field->type == FIELD_GROUP)
            bind_fields(context, bound_fields, key, field->fields, definition + field->offset);
        else
            VEC_PUSH(*bound_fields, (BoundField){key, field, definition + field->offset});
    }
}

static void parse_entry(LoadContext *context, const ParsedRecord *record, const RecordEntry *entry,
                        const BoundFieldList *bound_fields) {
    VEC_EACH (bound_field, *bound_fields) {
        if (strcmp(bound_field->key, entry->key) != 0)
            continue;
        // An empty value is equivalent to an absent key.
        if (*entry->value) {
            parse_value(context, record, entry, *bound_field);
            record_index_add_value(context, record, entry, bound_field->field,
                                   bound_field->address);
        }
        return;
    }
    Buffer known_values = {};
    VEC_EACH (bound_field, *bound_fields)
        append_list_word(&known_values, bound_field->key);
    report_unknown(context, entry->location, "key", entry->key, &known_values);
}

ValueType field_parser_get_value_type(const FieldSchema *fields, const char *key) {
    ValueType type = VALUE_UNKNOWN;
    for (const FieldSchema *field = fields; field->key && type == VALUE_UNKNOWN; field++) {
        size_t length = strlen(field->key);
        if (field->type == FIELD_GROUP && strncmp(field->key, key, length) == 0)
            type = field_parser_get_value_type(field->fields, key + length);
        else if (strcmp(field->key, key) == 0)
            type = field->type == FIELD_TEXT ? VALUE_TEXT : VALUE_TOKENS;
    }
    return type;
}

void field_parser_fill_definition(LoadContext *context, const ParsedRecord *record,
                                  const FieldSchema *fields) {
    BoundFieldList bound_fields = {};
    bind_fields(context, &bound_fields, "", fields, record->definition);
    VEC_EACH (bound_field, bound_fields) {
        const RecordEntry *entry = record_find_entry(record, bound_field->key);
        if (bound_field->field->is_required && (!entry || !*entry->value))
            load_context_add_fault(context, record_get_location(record, bound_field->key),
                                   "[%s] needs a value for %s", record->heading, bound_field->key);
        if (bound_field->field->default_value)
            *(int *)bound_field->address = bound_field->field->default_value;
    }
    record_index_add_record(context, record);
    VEC_EACH (entry, record->entries)
        parse_entry(context, record, entry, &bound_fields);
    VEC_FREE(bound_fields);
}
