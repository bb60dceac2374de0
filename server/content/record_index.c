#include "content/record_index.h"

#include "content/record_type.h"
#include "content/script_parser.h"

// The index is parallel to `context->records`.
static IndexedRecord *get_indexed_record(const LoadContext *context, const ParsedRecord *record) {
    return &context->loaded->first_indexed_record[record - context->records.items];
}

void record_index_add_record(LoadContext *context, const ParsedRecord *record) {
    LoadedWorld *loaded = context->loaded;
    if (!record->type)
        return;
    if (!loaded->first_indexed_record) {
        loaded->first_indexed_record =
            load_context_retain_block(context, NEW_ARRAY(IndexedRecord, context->records.count));
        loaded->last_indexed_record = loaded->first_indexed_record + context->records.count - 1;
    }
    IndexedRecord *indexed = get_indexed_record(context, record);
    indexed->type_name = record->type->name;
    indexed->heading = load_context_retain_block(context, alloc_string(record->heading));
    indexed->location = load_context_retain_location(context, record->location);
    indexed->definition = record->definition;
    indexed->values.items =
        load_context_retain_block(context, NEW_ARRAY(IndexedValue, record->entries.count));
}

void record_index_mark_named(LoadContext *context, const ParsedRecord *record) {
    if (context->loaded->first_indexed_record)
        get_indexed_record(context, record)->is_named = true;
}

void record_index_add_value(LoadContext *context, const ParsedRecord *record,
                            const RecordEntry *entry, const FieldSchema *field,
                            const void *address) {
    if (!record->type)
        return;
    IndexedValue value = {};
    if (field->parse == script_parse_effects)
        value.effects = *(const EffectList *)address;
    else if (field->parse == script_parse_conditions)
        value.conditions = *(const ConditionList *)address;
    else if (field->type == FIELD_REFERENCE || field->type == FIELD_SIBLING)
        memcpy((void *)&value.referenced_definition, address, sizeof value.referenced_definition);
    else
        return;
    value.key = load_context_retain_block(context, alloc_string(entry->key));
    value.location = load_context_retain_location(context, entry->location);
    IndexedRecord *indexed = get_indexed_record(context, record);
    indexed->values.items[indexed->values.count++] = value;
}

RecordIndex record_index_get_all(const World *world) {
    const LoadedWorld *loaded = (const LoadedWorld *)world;
    return (RecordIndex){loaded->first_indexed_record,
                         (int)(loaded->last_indexed_record - loaded->first_indexed_record) + 1};
}

const IndexedRecord *record_index_find(const World *world, const void *definition) {
    RecordIndex records = record_index_get_all(world);
    VEC_EACH (record, records)
        if (record->definition == definition)
            return record;
    return nullptr;
}
