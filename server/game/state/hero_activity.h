// The activities of a hero that last longer than one command: an auto-action and a dialogue.
#pragma once

#include "definitions/message.h"
#include "definitions/world.h"
#include "grid/pathfinding.h"

typedef enum {
    AUTO_ACTION_NONE,
    AUTO_ACTION_EXPLORE,
    AUTO_ACTION_TRAVEL,
    AUTO_ACTION_STAIRS,
    AUTO_ACTION_RUN,
    AUTO_ACTION_REST,
    AUTO_ACTION_FOLLOW, // until the hero has caught up with its leader
} AutoActionType;

typedef struct {
    AutoActionType type;
    Point destination;       // for AUTO_ACTION_TRAVEL and AUTO_ACTION_FOLLOW
    bool crosses_unexplored; // the path may assume that unexplored cells are open
    int depth_delta;         // for AUTO_ACTION_STAIRS: 1 is down, -1 is up
    PointList path;          // in reverse order: the next cell is last
    Direction direction;     // for AUTO_ACTION_RUN
    int step_count;
    int max_steps; // for AUTO_ACTION_RUN; 0 for no limit
} AutoAction;

// Outlasts each AUTO_ACTION_FOLLOW, which starts again whenever a party member acts.
typedef struct {
    int64_t leader_id;    // 0 for none
    bool ends_on_arrival; // the hero only travels to the leader
    bool has_stairs;      // the leader left this level by `stairs_position`
    Point stairs_position;
} FollowState;

typedef enum {
    DIALOGUE_PAGE_GREETING,
    DIALOGUE_PAGE_QUEST_OFFER,
    DIALOGUE_PAGE_BUY,
    DIALOGUE_PAGE_SELL
} DialoguePage;

typedef struct {
    const Npc *npc; // null if there is no dialogue
    DialoguePage page;
    Message speech;
    const Quest *quest; // for DIALOGUE_PAGE_QUEST_OFFER
} DialogueState;
