// The state that heroes and monsters have in common.
#pragma once

#include "definitions/status.h"
#include "game/types/handles.h"
#include "grid/rng.h"
#include "view/view.h"

typedef struct Level Level;
typedef struct Monster Monster;
typedef VEC(Hero *) HeroList;
typedef VEC(Monster *) MonsterList;
typedef VEC(CreatureId) CreatureIdList;

// A field of view that vision_get_fov() recomputes only when it is stale.
typedef struct {
    Fov *fov; // allocated on first use, unless it points into the hero
    bool is_valid;
} FovCache;

typedef struct {
    // Exactly one is set, to the struct that contains this one.
    Hero *hero;
    Monster *monster;
    Level *level; // null while the creature is not in play
    FovCache fov_cache;

    // Stored.
    Point position;
    int health;
    ActiveStatusList statuses;
    int health_hundredths; // regenerated health that is not yet a whole point
    Rng rng;               // per creature, so that rolls elsewhere do not affect it

    // Not stored.
    CreatureId id;
    int stats[STAT_COUNT];
    unsigned status_flags; // the union of its statuses' flags
    int defeat_count;      // how often it has reached 0 health; a hero's pointer outlives its death
} Creature;

// Returns 0 if `creature` does not have `status`.
int creature_get_status_turns(const Creature *creature, const StatusDefinition *status);
// Changes only the list of statuses. 0 turns removes `status`.
void creature_set_status_turns(Creature *creature, const StatusDefinition *status, int turns);
// Adds the statuses' bonuses to `stats`, and sets `status_flags`.
void creature_apply_status_bonuses(Creature *creature);
