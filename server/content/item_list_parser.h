// Parses the lists of items of shops, kits and drops.
#pragma once

#include "content/field_parser.h"

// `type` is FIELD_ITEMS, FIELD_STACKS or FIELD_DROPS, and selects the type of `list`.
void item_list_parser_parse_entry(LoadContext *context, const RecordEntry *entry, FieldType type,
                                  void *list);
