// One hero's progress through one quest.
#pragma once

#include "definitions/world.h"

typedef struct {
    int stage_number;   // 0 if not started; otherwise 1-based, and past the last stage if complete
    int event_count;    // events counted towards the current stage
    bool is_reward_due; // a world edit removed the remaining stages
} QuestProgress;

// A completed stage of a quest that is in progress. A world edit may have removed the stage.
typedef struct {
    const Quest *quest;
    char *id; // owned
} CompletedStage;
