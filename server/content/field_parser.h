// Parses a record's values into a struct, as a table of FieldSchema rows describes it.
#pragma once

#include "content/load_context.h"
#include "text_file/syntax.h"

typedef enum {
    FIELD_INTEGER,   // int, within `range`
    FIELD_TENTHS,    // int, from "4" or "4.5"
    FIELD_RANGE,     // IntRange, from "3", "2-6" or "1d4+1"
    FIELD_BOOLEAN,   // bool, from yes or no
    FIELD_ENUM,      // int or enum: `range.low` plus the index in `value_words`
    FIELD_BIT_SET,   // unsigned: bit set of the values' indexes in `value_words`
    FIELD_GLYPH,     // char
    FIELD_TEXT,      // MessageId
    FIELD_ID,        // const char *
    FIELD_REFERENCE, // pointer to the definition of a record of type `referenced_type`
    FIELD_SIBLING,   // the same, for a record with this record's type and parent
    FIELD_TILE,      // TileCode, from a tile's id
    FIELD_ITEMS,     // VEC(const ItemDefinition *), from "torch, rope"
    FIELD_STACKS,    // VEC(ItemStack), from "torch, 2 rope"
    FIELD_DROPS,     // VEC(MonsterDrop), from "50% torch, 5% rope"
    FIELD_CUSTOM,    // whatever `parse` stores
    FIELD_GROUP,     // a nested struct of `fields`; `key` is the prefix of their keys
} FieldType;

// Stores the value of `entry`, which is not empty and may be modified, at `address`.
typedef void FieldParser(LoadContext *context, const ParsedRecord *record, const RecordEntry *entry,
                         void *address);

// A row with a null `key` ends a table.
typedef struct FieldSchema {
    const char *key;
    FieldType type;
    size_t offset;
    IntRange range;
    int default_value; // of a number whose key is absent
    bool is_required;
    bool is_percent;                // the number may be followed by %
    const char *const *value_words; // null-terminated
    const char *referenced_type;
    const struct FieldSchema *fields;
    FieldParser *parse;
} FieldSchema;

void field_parser_fill_definition(LoadContext *context, const ParsedRecord *record,
                                  const FieldSchema *fields);
ValueType field_parser_get_value_type(const FieldSchema *fields, const char *key);

// Returns the definition of the record [`type_name`.`id`], ignoring the case of `id`. Adds a fault
// and returns null if there is no such record.
void *field_parser_find_definition(LoadContext *context, SourceFileLocation location,
                                   const char *type_name, const char *id);
// Parses the value of `entry` as a FIELD_RANGE.
void field_parser_parse_range(LoadContext *context, const RecordEntry *entry, IntRange limits,
                              IntRange *result);
// Adds a fault and returns true if `entry`, whose key ends in "damage", has a word after its roll.
bool field_parser_reject_damage_type(LoadContext *context, const RecordEntry *entry);
