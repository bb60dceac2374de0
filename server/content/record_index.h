// Keeps each record's source location, scripts and references after loading, so that checks of the
// whole world need not know which record types have which keys.
#pragma once

#include "content/field_parser.h"

// The value of one key, as written: short forms are not expanded. One of the last three is set.
typedef struct {
    const char *key;
    SourceFileLocation location;
    EffectList effects;
    ConditionList conditions;
    const void *referenced_definition;
} IndexedValue;

typedef struct IndexedRecord {
    const char *type_name, *heading;
    SourceFileLocation location;
    const void *definition;
    bool is_named; // by a value or a legend
    struct {
        IndexedValue *items;
        int count;
    } values;
} IndexedRecord;

typedef struct {
    const IndexedRecord *items;
    int count;
} RecordIndex;

// Call once all of `context->records` have been read. A record with no type, which is temporary, is
// ignored.
void record_index_add_record(LoadContext *context, const ParsedRecord *record);
// Does nothing before the first record is added, so that a parent is not named by its children.
void record_index_mark_named(LoadContext *context, const ParsedRecord *record);
// Adds the parsed value at `address` to `record`, if it is a script or a reference.
void record_index_add_value(LoadContext *context, const ParsedRecord *record,
                            const RecordEntry *entry, const FieldSchema *field,
                            const void *address);

// `world` must be from world_loader.h, and owns the records. They are in the order of the files.
RecordIndex record_index_get_all(const World *world);
// Linear search. Returns null if no record has `definition`.
const IndexedRecord *record_index_find(const World *world, const void *definition);

static inline bool record_index_has_type(const IndexedRecord *record, const char *type_name) {
    return strcmp(record->type_name, type_name) == 0;
}
