// The integer that identifies a level in memory and in the database. It encodes the level's branch
// and depth. On the main branch it equals the depth.
#pragma once

typedef int LevelKey;

static constexpr LevelKey LEVEL_KEY_NONE = -1;
static constexpr int LEVEL_MAX_DEPTH = 100'000;
// Stored keys depend on these two, so neither may change.
static constexpr int LEVEL_KEYS_PER_BRANCH = LEVEL_MAX_DEPTH + 1;
static constexpr int BRANCH_MAX_NUMBER = 9973;
static constexpr LevelKey LEVEL_MAX_KEY = (BRANCH_MAX_NUMBER + 1) * LEVEL_KEYS_PER_BRANCH - 1;

// The number of the main branch is 0.
static inline LevelKey level_key_make(int branch_number, int depth) {
    return branch_number * LEVEL_KEYS_PER_BRANCH + depth;
}

static inline int level_key_get_branch(LevelKey key) {
    return key / LEVEL_KEYS_PER_BRANCH;
}

static inline int level_key_get_depth(LevelKey key) {
    return key % LEVEL_KEYS_PER_BRANCH;
}
