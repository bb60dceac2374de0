#include "game/rules/ground_items.h"

#include "game/perception/perception_update.h"
#include "game/state/dirty_tracking.h"
#include "game/state/item_query.h"
#include "game/state/item_registry.h"

void ground_item_insert(Level *level, GroundItem ground_item) {
    Sector *sector = level_get_sector(level, ground_item.position);
    for (int i = 0; i < sector->ground_items.count; i++) {
        const GroundItem *existing = &sector->ground_items.items[i];
        if (point_equal(existing->position, ground_item.position) &&
            existing->stack.item == ground_item.stack.item &&
            existing->is_hero_drop == ground_item.is_hero_drop &&
            existing->owner_id == ground_item.owner_id &&
            existing->stack.count <= MAX_STACK_COUNT - ground_item.stack.count) {
            ground_item.stack.count += existing->stack.count;
            VEC_REMOVE(sector->ground_items, i);
            break;
        }
    }
    VEC_PUSH(sector->ground_items, ground_item);
    bitgrid_set(&level->item_cells, ground_item.position, true);
    level->may_have_owned_gold |= ground_item.owner_id != 0;
}

void ground_item_drop(Game *game, Level *level, GroundItem ground_item) {
    if (ground_item.stack.count <= 0)
        return;
    ground_item.stack.item = item_registry_resolve(game, ground_item.stack.item);
    ground_item_insert(level, ground_item);
    perception_on_cell_changed(game, level, ground_item.position);
}

GroundItem ground_item_remove(Game *game, Sector *sector, int index) {
    GroundItem ground_item = sector->ground_items.items[index];
    VEC_REMOVE(sector->ground_items, index);
    bitgrid_set(&sector->level->item_cells, ground_item.position,
                item_get_top_on_ground(sector->level, ground_item.position));
    dirty_mark_sector(game, sector);
    return ground_item;
}
