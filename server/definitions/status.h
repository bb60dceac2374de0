// Timed statuses of heroes and monsters, from the [status.ID] records.
#pragma once

#include "base/vec.h"
#include "definitions/effect.h"
#include "definitions/resistance.h"
#include "definitions/stats.h"

// The bit order matches the words of the key `flags` in content/mechanic_records.c.
typedef enum {
    STATUS_STUNNED = 1 << 0,     // loses its turns
    STATUS_SLOWED = 1 << 1,      // acts half as often
    STATUS_ROOTED = 1 << 2,      // cannot walk
    STATUS_BLIND = 1 << 3,       // perceives only adjacent cells
    STATUS_INVISIBLE = 1 << 4,   // perceived only by heat, by companions and by adjacent monsters
    STATUS_CONFUSED = 1 << 5,    // half of its steps are in a random direction
    STATUS_SILENCED = 1 << 6,    // cannot use skills, or a monster's abilities other than melee
    STATUS_NO_RECOVERY = 1 << 7, // regenerates no health
    STATUS_BLEEDING = 1 << 8,    // leaves blood on the floor
} StatusFlag;
static constexpr int STATUS_FLAG_COUNT = 9;

typedef struct StatusDefinition {
    const char *id;
    MessageId name;
    MessageId start_message, end_message; // for an affected hero; may be MESSAGE_ID_NONE
    MessageId inflicted_message;          // for a hero that inflicts it on the monster {who}
    unsigned flags;                       // bit set of StatusFlag
    int stat_bonuses[STAT_COUNT];
    ResistanceList resistances;
    int melee_bonus_percent, damage_taken_percent;
    EffectList turn_effects, end_effects;
    unsigned immune_traits;                         // bit set of MonsterTrait
    const struct StatusDefinition *boss_substitute; // what a boss gets instead; may be null
    bool is_harmful;                                // healers remove it
} StatusDefinition;

typedef struct {
    const StatusDefinition *definition;
    int turns_left;
} ActiveStatus;

// In the order of the definitions.
typedef VEC(ActiveStatus) ActiveStatusList;
