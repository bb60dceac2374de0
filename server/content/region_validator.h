// Checks that the levels of a [region.ID] record can be generated, and are connected.
#pragma once

#include "content/load_context.h"

// Whether every hero can open `tile`, so that a path between stairs may cross it.
bool region_validator_is_plain_door(const TileDefinition *tile);

// Checks the palette and the tables, and fills in the default stairs.
void region_validator_check_record(LoadContext *context, const ParsedRecord *record);
void region_validator_report_unused_keys(LoadContext *context, const ParsedRecord *record);
// Checks the region's keys against those of earlier regions, and that its vaults fit.
void region_validator_check_placement(LoadContext *context, const ParsedRecord *record);
// Adds a note for each vault that no region places.
void region_validator_report_unused_vaults(LoadContext *context);
