// Parses .ini files into records of keys and values, each with its source location.
#pragma once

#include "content/load_context.h"
#include "text_file/syntax.h"

typedef ValueType ValueTypeLookup(const LoadContext *context, const char *heading, const char *key);

// Appends the records of `file` to `records`. Converts headings and keys to lower case, and gives
// keys their canonical spelling.
void record_parser_read_file(LoadContext *context, const TextFile *file, ValueTypeLookup *lookup,
                             ParsedRecordList *records);
void record_free_all(ParsedRecordList *records);

// Each returns null if there is none.
const RecordEntry *record_find_entry(const ParsedRecord *record, const char *key);
ParsedRecord *record_find_by_heading(const ParsedRecordList *records, const char *heading);
const ParsedRecord *record_find_by_definition(const ParsedRecordList *records,
                                              const void *definition);
// Whether the key `prefix` + `key` has a value that is not empty.
bool record_has_value(LoadContext *context, const ParsedRecord *record, const char *prefix,
                      const char *key);

// The location of `key`, or of the record's heading if `key` is absent.
SourceFileLocation record_get_location(const ParsedRecord *record, const char *key);
