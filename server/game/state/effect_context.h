// The circumstances in which effects run and conditions are tested.
#pragma once

#include "game/state/creature.h"
#include "grid/pathfinding.h"

// The cells that an ability reaches.
typedef struct {
    PointList cells;
    Point impact; // where a projectile ends, or the centre of an area
} AbilityArea;

// At least one of `source` and `target` is set. Either may be a monster that has died in this step.
typedef struct {
    Creature *source; // null for a tile or a trigger
    Creature *target;
    Level *level;
    Point cell;
    const PointList *area;       // of a beam or an area ability; otherwise null
    const struct Attack *attack; // null unless an ability has hit `target`
    bool is_surprise;            // `target` was unaware of the attacker
    bool has_hit;                // the ability reached a foe
    bool is_status_tick;         // damage to `source` itself is not reported
    bool denies_rewards;         // effects that give items or experience are skipped
    // Set if an enclosing list has defeated the creature. A hero has by then woken elsewhere.
    bool is_source_defeated, is_target_defeated;
} EffectContext;

// The context of something that happens to `target` where it stands.
static inline EffectContext effect_context_at(Creature *source, Creature *target) {
    return (EffectContext){source, target, target->level, .cell = target->position};
}
