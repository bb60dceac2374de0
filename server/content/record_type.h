// Describes one type of record: its heading, its fields, and where its definitions are stored.
#pragma once

#include "content/field_parser.h"

// A record whose definition is about to be allocated.
typedef struct {
    LoadContext *context;
    const ParsedRecord *record;
    void *parent; // the definition of its parent record
    int capacity; // at least the number of records of its type
} PendingDefinition;

typedef struct RecordType {
    const char *name;
    const char *heading_pattern;
    const char *parent_name; // the type of its parent record, or null
    const FieldSchema *fields;
    void *(*add_definition)(PendingDefinition); // returns null after a fault
    void (*validate_record)(LoadContext *, const ParsedRecord *);
    void (*report_unused_keys)(LoadContext *, const ParsedRecord *); // runs after all are validated
} RecordType;

// Definitions point to each other, so an array gets its full capacity at once and never moves.
#define ADD_DEFINITION(vec, pending, ...)                                                          \
    ((vec).items =                                                                                 \
         reserve_once((vec).items, &(vec).capacity, (pending).capacity, sizeof *(vec).items),      \
     VEC_PUSH(vec, __VA_ARGS__), &(vec).items[(vec).count - 1])

static inline void *reserve_once(void *items, int *capacity, int required_capacity,
                                 size_t element_size) {
    if (items)
        return items;
    *capacity = required_capacity;
    return alloc_zeroed((size_t)required_capacity, element_size);
}
