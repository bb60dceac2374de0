// All definitions of one world. The `content` module builds and frees a World. It is immutable in
// between, so any thread may read it.
#pragma once

#include "definitions/catalog.h"
#include "definitions/level_template.h"
#include "definitions/monster.h"
#include "definitions/npc.h"
#include "definitions/quest.h"
#include "definitions/region.h"
#include "definitions/trigger.h"

// A sequence of levels that plain stairs connect in order of depth.
typedef struct {
    const char *id;
    int number; // derived from `id`; see level_key.h
} Branch;

typedef enum {
    LINK_DRAWN,     // linked stairs in an authored level or a required vault
    LINK_PLAIN,     // the plain stairs at an end of a branch
    LINK_GENERATED, // linked stairs that the generator adds
} LinkType;

// One half of a pair of stairs that does not follow a branch.
typedef struct {
    LinkType type;
    LevelKey origin, destination;
    const char *pair_name;
    int depth_delta;
} StairsLink;

typedef struct {
    Definitions definitions;
    VEC(MonsterDefinition) monsters;
    VEC(Npc) npcs;
    VEC(Quest) quests;
    VEC(Trigger) triggers;
    VEC(LevelTemplate) levels; // authored, in order of key; new heroes start on the first
    VEC(Branch) branches;      // the first is the main branch
    VEC(StairsLink) links;
    VEC(Region) regions; // their keys do not overlap
    VEC(MonsterGroup) groups;
    VEC(Vault) vaults;
    bool is_endless;                  // a default region extends the main branch
    MessageId rooms_name, caves_name; // of that region's levels
} World;

// Each returns null for an unknown `id`.
const ItemDefinition *world_find_item(const World *world, const char *id);
const MonsterDefinition *world_find_monster(const World *world, const char *id);
const Npc *world_find_npc(const World *world, const char *id);
const Quest *world_find_quest(const World *world, const char *id);
const HeroClass *world_find_class(const World *world, const char *id);
const Region *world_find_region(const World *world, const char *id);
const Vault *world_find_vault(const World *world, const char *id);

// Whether any region uses `definition`; see region_uses_definition().
bool world_is_used_by_region(const World *world, const void *definition);
