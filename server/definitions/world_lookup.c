#include "definitions/world.h"

// Linear search. The first member of every definition type is its id.
static const void *find_by_id(const void *definitions, int count, size_t element_size,
                              const char *id) {
    for (int i = 0; i < count; i++) {
        const void *definition = (const char *)definitions + (size_t)i * element_size;
        if (strcmp(*(const char *const *)definition, id) == 0)
            return definition;
    }
    return nullptr;
}

#define FIND_BY_ID(vec, id) find_by_id((vec).items, (vec).count, sizeof *(vec).items, id)

const ItemDefinition *world_find_item(const World *world, const char *id) {
    return FIND_BY_ID(world->definitions.items, id);
}

const MonsterDefinition *world_find_monster(const World *world, const char *id) {
    return FIND_BY_ID(world->monsters, id);
}

const Npc *world_find_npc(const World *world, const char *id) {
    return FIND_BY_ID(world->npcs, id);
}

const Quest *world_find_quest(const World *world, const char *id) {
    return FIND_BY_ID(world->quests, id);
}

const HeroClass *world_find_class(const World *world, const char *id) {
    return FIND_BY_ID(world->definitions.classes, id);
}

const Region *world_find_region(const World *world, const char *id) {
    return FIND_BY_ID(world->regions, id);
}

const Vault *world_find_vault(const World *world, const char *id) {
    return FIND_BY_ID(world->vaults, id);
}

bool world_is_used_by_region(const World *world, const void *definition) {
    VEC_EACH (region, world->regions)
        if (region_uses_definition(region, definition))
            return true;
    return false;
}
