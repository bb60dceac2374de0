#include "world_tools/progress_state.h"

#include "base/int_math.h"

void progress_add_site(Progress *progress, SiteType type, const void *definition, Origin origin) {
    FactKey key = {FACT_SITE + (int)type, definition, origin.grid, origin.cell};
    if (!fact_table_raise(&progress->facts, key, 1))
        return;
    Site *site = NEW(Site);
    *site = (Site){type, definition, .origin = origin};
    VEC_PUSH(progress->sites, site);
}

int progress_get_item_fact(const Progress *progress, FactType type, const ItemDefinition *item) {
    return item ? progress_get_fact(progress, type, item_get_base(item)) : 0;
}

void progress_gain_items(Progress *progress, const void *source, Origin origin,
                         const ItemDefinition *item, int count) {
    FactKey key = {FACT_ITEM_SOURCE, source, origin.grid, origin.cell};
    if (!item || !fact_table_raise(&progress->facts, key, 1))
        return;
    item = item_get_base(item);
    progress_raise_fact(progress, FACT_ITEM_POSSIBLE, item, 1);
    progress_add_site(progress, SITE_SCRIPTS, item, (Origin){.cell = NO_CELL});
    if (origin.grid && !origin.grid->is_certain)
        return;
    int total = progress_get_fact(progress, FACT_ITEM_COUNT, item) + count;
    progress_raise_fact(progress, FACT_ITEM_COUNT, item,
                        origin.is_repeatable ? UNLIMITED_COUNT : min_int(total, UNLIMITED_COUNT));
}
