// Parses the values of [region.ID] and [group.ID] records that are lists. An element of a list is
// "[NUMBER] ID [at DEPTHS]".
#pragma once

#include "content/field_parser.h"

// The `parse` functions of FIELD_CUSTOM rows, grouped by the type at `address`.
typedef void ListParser(LoadContext *context, const ParsedRecord *record, const RecordEntry *entry,
                        void *address);

// WeightedTable. region_lists_parse_vaults() requires that the level files have been read.
ListParser region_lists_parse_monsters, region_lists_parse_groups, region_lists_parse_items,
    region_lists_parse_scatter, region_lists_parse_vaults;
// Region. It requires the same, and the region's keys.
ListParser region_lists_parse_required_vaults;
// TileList
ListParser region_lists_parse_tiles;
// int[GENERATOR_COUNT]
ListParser region_lists_parse_generators;
// MonsterGroup
ListParser region_lists_parse_members;

// Indexed by GeneratorType, and null-terminated.
extern const char *const region_generator_words[];
