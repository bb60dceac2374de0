// Detects names that look alike, by their confusable skeletons (Unicode TS #39).
#pragma once

#include "db/database.h"

// Names are case-insensitive, so each has a skeleton as written, in lower case and in upper case.
// Two names are confusable if they have any skeleton in common.
static constexpr int SKELETON_COUNT = 3;
static constexpr int SKELETON_SIZE = 512;

typedef struct {
    char texts[SKELETON_COUNT][SKELETON_SIZE];
} Skeletons;

// Ignores accents and punctuation.
Skeletons confusables_compute_skeletons(const char *name);
bool confusables_overlap(const Skeletons *first, const Skeletons *second);
// Adds the statement that indexes the skeletons of the account with that folded name.
void confusables_queue_insert(Transaction *transaction, const char *folded_name,
                              const Skeletons *skeletons);
// Indexes every account, unless this ICU release has done so already. Blocks on the disk.
[[nodiscard]] bool confusables_rebuild_index(Database *db, Buffer *error);
