// Supplies the defaults of regions, and completes them once the level files have been read.
#pragma once

#include "content/load_context.h"

// Returns the values of the keys that a [region.ID] record omits.
[[nodiscard]] Region region_builder_make_default(const char *id);
// Sets each region's keys and vaults, and adds the endless region. The records and the level files
// must be free of faults.
void region_builder_complete_all(LoadContext *context);
// Frees every region, so that the world has only its authored levels.
void region_builder_discard_all(World *world);
