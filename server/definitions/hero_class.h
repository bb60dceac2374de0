// Hero classes and their skills, from the [class.ID] and [skill.CLASS.ID] records.
#pragma once

#include "base/vec.h"
#include "definitions/item.h"

typedef struct Skill {
    const char *id;
    MessageId name, description, branch;
    const struct Skill *prerequisite; // must be learnt first; may be null
    int minimum_rank; // from which it can be learnt; new heroes know every skill of rank 1
    int mana_cost;
    Ability ability;
    int stat_bonuses[STAT_COUNT]; // apply once it is learnt
    ResistanceList resistances;   // likewise
} Skill;

static constexpr int CLASS_MAX_SKILLS = 16;

typedef struct HeroClass {
    const char *id;
    MessageId name, description;
    int base_stats[STAT_COUNT];
    int stat_growth_tenths[STAT_COUNT]; // per rank
    VEC(ItemStack) starting_items;      // each is equipped if its slot is free
    Skill skills[CLASS_MAX_SKILLS];
    int skill_count;
} HeroClass;
