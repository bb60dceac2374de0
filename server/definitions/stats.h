// The numeric attributes of heroes and monsters.
#pragma once

typedef enum {
    STAT_HEALTH,
    STAT_MANA,
    STAT_ACCURACY,      // percentage points
    STAT_EVASION,       // percentage points
    STAT_ARMOUR,        // subtracts between half and all of this value from each hit
    STAT_MELEE_DAMAGE,  // added to the melee weapon's damage
    STAT_RANGED_DAMAGE, // added to the ranged weapon's damage
    STAT_SPELL_DAMAGE,  // added to the damage of skills that use no weapon
    STAT_HEALTH_REGEN,  // hundredths of a health point per turn
    STAT_MANA_REGEN,    // hundredths of a mana point per turn
    STAT_STEALTH,       // cells subtracted from monsters' sight radius
    STAT_LIGHT,         // radius of the carried light
    STAT_NIGHT_VISION,  // radius visible without light, tinted green
    STAT_HEAT_VISION,   // radius in which living creatures are visible in the dark
    STAT_COUNT,
} Stat;
