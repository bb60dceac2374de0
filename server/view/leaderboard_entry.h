// One row of the leaderboard, or of the list of online heroes.
#pragma once

#include "definitions/hero_class.h"
#include "text/account_name.h"

typedef struct {
    int64_t id;
    char name[ACCOUNT_NAME_SIZE];
    const HeroClass *class;
    int rank, experience, max_depth;
} LeaderboardEntry;
