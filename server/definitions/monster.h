// Monster types, from the [monster.ID] records.
#pragma once

#include "base/vec.h"
#include "definitions/item.h"
#include "definitions/resistance.h"

// The bit order matches the words of the key `traits` in content/schema.c.
typedef enum {
    TRAIT_SLEEPER = 1 << 0,    // starts asleep; a light or an adjacent hero may wake it
    TRAIT_PACK = 1 << 1,       // spawns in groups, and alerts monsters of its type to its target
    TRAIT_COWARD = 1 << 2,     // flees at low health
    TRAIT_OPENER = 1 << 3,     // opens doors
    TRAIT_DARKSIGHT = 1 << 4,  // sees heroes who carry no light
    TRAIT_COLD = 1 << 5,       // invisible to heat vision, and immune to poison and bleeding
    TRAIT_GUARD = 1 << 6,      // does not wander, and returns to its spawn position after a pursuit
    TRAIT_ROOTED = 1 << 7,     // never moves
    TRAIT_SKIRMISHER = 1 << 8, // retreats to use its ranged attack
    TRAIT_ERRATIC = 1 << 9,    // often steps in a random direction
    TRAIT_BOSS = 1 << 10,      // resists stuns; respawns at once for a hero whose quest needs it
    TRAIT_CLIMBER = 1 << 11,   // follows an adjacent target up and down stairs
    TRAIT_DEAF = 1 << 12,      // ignores noise
    TRAIT_LIGHT_SHY = 1 << 13, // keeps out of lit cells
    TRAIT_LIGHT_SEEKER = 1 << 14, // without a target, walks to the nearest hero's light
    TRAIT_LURKER = 1 << 15,       // moves only while no hero sees it
    TRAIT_SHADE = 1 << 16,        // visible only to a hero whose own light is out
} MonsterTrait;

typedef struct {
    const ItemDefinition *item;
    int chance_percent;
} MonsterDrop;

// From an [ability.MONSTER.ID] record, or from the keys melee.* and shot.*.
typedef struct MonsterAbility {
    const char *id;
    Ability ability;
    bool is_melee; // used only on an adjacent target
    ConditionList conditions;
    int use_percent;    // the chance of choosing it when it is usable; 0 for always
    int cooldown_turns; // between uses
    int windup_turns;   // for which the threatened cells are marked first
    MessageId warning,
        announcement; // for observers of the wind-up and of the use; {who} is the user
    const struct MonsterAbility *next; // tried if this one is not used
} MonsterAbility;

// From a [phase.MONSTER.ID] record. A monster passes through its phases in order.
typedef struct MonsterPhase {
    const char *id;
    ConditionList conditions; // for entering it
    EffectList effects;       // on entering it
    MessageId announcement;
    int speed;       // 0 to keep the monster's own
    unsigned traits; // added to the monster's own
    int stat_bonuses[STAT_COUNT];
    ResistanceList resistances;
    const struct MonsterPhase *next;
} MonsterPhase;

typedef struct MonsterDefinition {
    const char *id;
    Appearance appearance;
    bool has_proper_name; // takes no article
    MessageId description;
    int stats[STAT_COUNT]; // only health, accuracy, evasion, armour and health regeneration apply
    int speed;             // 100 is one action per round
    int sight_radius;
    int experience;
    unsigned traits; // bit set of MonsterTrait
    ResistanceList resistances;
    MonsterAbility melee, shot;
    const MonsterAbility
        *first_ability; // in order of preference; includes those two if it has them
    const MonsterPhase *first_phase;
    // The monster is the source of each. The target is the hero concerned, if there is one.
    EffectList turn_effects, alert_effects, hurt_effects, noise_effects, death_effects;
    IntRange gold;
    VEC(MonsterDrop) drops;
    IntRange depth_range; // at which generated levels contain it
    int spawn_weight;     // relative to other monsters; 0 for never
} MonsterDefinition;
