// The state of one monster. The level that it is on owns it.
#pragma once

#include "definitions/world.h"
#include "game/state/creature.h"
#include "game/state/effect_context.h"

// A monster's pursuit of one hero. These entries link heroes and monsters into encounters.
typedef struct {
    Hero *hero;
    Point last_seen_position;
    int pursuit_turns_left; // decreases while the hero is not visible
    bool is_visible;
} AggroEntry;

typedef struct {
    const MonsterAbility *ability;
    int turns_left;
} Cooldown;

// An ability that the monster has announced and not yet used.
typedef struct {
    const MonsterAbility *ability; // null if there is none
    int turns_left;
    AbilityArea area;
} WindUp;

struct Monster {
    Creature creature;

    // Stored.
    const MonsterDefinition *definition;
    Point home_position;   // the cell of its spawn
    Point search_position; // its destination while search_turns_left is nonzero
    int search_turns_left;
    int energy;
    VEC(Cooldown) cooldowns;
    const MonsterPhase *phase; // null before the first
    VEC(ItemStack) loot;       // what it has stolen
    bool is_stray;             // it has no spawn on this level, and vanishes when no hero is near
    bool is_summoned;          // a stray that gives no reward
    bool is_asleep;
    bool is_early_respawn; // a boss that respawned before its deadline because a quest needs it

    // Not stored.
    VEC(AggroEntry) targets;
    VEC(int64_t) attacker_ids; // of the heroes that have attacked it
    bool has_left_hazard;      // it has stepped out of a hazard since it last attacked
    int max_attacker_rank;
    unsigned traits; // of its definition and its phase
    WindUp wind_up;
    int64_t taunter_id; // the hero that it prefers while `taunt_turns_left` is nonzero
    int taunt_turns_left;
    bool is_newly_alert; // its alert effects are due
};

static inline bool creature_has_trait(const Creature *creature, MonsterTrait trait) {
    return creature->monster && (creature->monster->traits & trait);
}

// `monster` must no longer be in any sector or aggro list that outlives it.
void monster_free(Monster *monster);
bool monster_is_fleeing(const Monster *monster);
