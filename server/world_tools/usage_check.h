// Finds the records that nothing uses.
#pragma once

#include "world_tools/problem_report.h"

// Reports flags that are never set or never tested, and messages, statuses, fields and damage types
// that no effect uses.
void usage_check_world(const World *world, ProblemReport *report);
// Appends a note for each tile, item, monster and person that nothing places or names, except those
// that the built-in world has too, since most worlds start as a copy of it.
void usage_list_unplaced(const World *world, Buffer *notes);

// Whether a level, a vault in use, a region or an effect creates or starts `definition`, which
// points to an Npc, MonsterDefinition, ItemDefinition or Quest.
bool usage_is_placed(const World *world, const void *definition);
// Whether `marker` only says where effects act or which level a trigger is on, so that no hero need
// reach it.
bool usage_is_marker_remote(const World *world, const char *marker);
