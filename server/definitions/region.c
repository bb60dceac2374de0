#include "definitions/region.h"

#include "base/count_of.h"

void region_free(Region *region) {
    RegionPalette *palette = &region->palette;
    TileList *lists[] = {&palette->doors,       &palette->secrets, &palette->stairs_up,
                         &palette->stairs_down, &palette->water,   &palette->shallows,
                         &palette->swamps,      &palette->lights};
    for (int i = 0; i < COUNT_OF(lists); i++)
        VEC_FREE(*lists[i]);
    WeightedTable *tables[] = {&region->monsters, &region->groups, &region->items, &region->scatter,
                               &region->vaults};
    for (int i = 0; i < COUNT_OF(tables); i++)
        VEC_FREE(tables[i]->entries);
    VEC_FREE(region->required_vaults);
}

MessageId region_get_level_name(const Region *region, GeneratorType generator) {
    return region->generator_names[generator] ? region->generator_names[generator] : region->name;
}

int region_get_vault_column_width(const Region *region, int depth) {
    int vault_count = 0;
    VEC_EACH (required, region->required_vaults)
        vault_count += required->depth == depth;
    return region->width / max_int(vault_count, 1);
}

static bool has_entry(const WeightedTable *table, const void *definition) {
    VEC_EACH (entry, table->entries)
        if (entry->definition == definition && table->count.high > 0)
            return true;
    return false;
}

bool region_uses_definition(const Region *region, const void *definition) {
    VEC_EACH (required, region->required_vaults)
        if (required->vault == definition)
            return true;
    VEC_EACH (entry, region->groups.entries)
        VEC_EACH (member, ((const MonsterGroup *)entry->definition)->members)
            if (member->monster == definition)
                return true;
    return has_entry(&region->monsters, definition) || has_entry(&region->groups, definition) ||
           has_entry(&region->items, definition) || has_entry(&region->scatter, definition) ||
           has_entry(&region->vaults, definition);
}
