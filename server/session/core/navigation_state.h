// The part of a session that remembers positions for a player who has no map to look at.
#pragma once

#include "game/api/game.h"

// Where an NPC was last seen.
typedef struct {
    MessageId name;
    uint64_t layout_hash;
    Point position;
} KnownNpc;

typedef struct {
    VEC(KnownNpc) known_npcs; // least recently seen first

    bool is_following_companion;         // as of the last frame
    char last_leader[ACCOUNT_NAME_SIZE]; // the companion that the hero last followed, or empty

    // Following a blood trail.
    bool is_following_trail;
    uint64_t trail_layout_hash; // of the level that `visited_cells` belongs to
    VEC(Point) visited_cells;
    Point goal, start_position;
    Time start_deadline_ms; // the game may keep the travel command queued until then
} NavigationState;
