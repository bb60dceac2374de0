// Derives facts from tiles, items, creatures, triggers and quests.
#pragma once

#include "world_tools/progress_state.h"

void progress_evaluate_site(Progress *progress, Site *site);
// Whether `site` is a lock on a known cell, which a hero can touch but has not opened.
bool progress_is_closed_lock(const Site *site);
// The number of keys for `lock`, a SITE_TILE, that are obtainable with every seed and not consumed.
int progress_count_spare_keys(const Progress *progress, const Site *lock);
// Whether `site` is on the cell that `progress` holds closed.
bool progress_is_held(const Progress *progress, const Site *site);
