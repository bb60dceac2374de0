#include "game/state/item_query.h"

#include "base/int_math.h"
#include "game/state/quest_query.h"

int item_find_inventory_index(const Hero *hero, const ItemDefinition *item) {
    int index = 0;
    while (index < hero->record.inventory_count && hero->record.inventory[index].item != item)
        index++;
    return index;
}

int item_count_identical(const Hero *hero, const ItemDefinition *item) {
    if (item_is_gold(item))
        return hero->record.gold;
    int index = item_find_inventory_index(hero, item);
    return index < hero->record.inventory_count ? hero->record.inventory[index].count : 0;
}

int item_count_carried(const Hero *hero, const ItemDefinition *pattern) {
    int count = item_is_gold(pattern) ? hero->record.gold : 0;
    for (int i = 0; i < hero->record.inventory_count; i++)
        if (item_matches(hero->record.inventory[i].item, pattern))
            count = min_int(count + hero->record.inventory[i].count, MAX_STACK_COUNT);
    return count;
}

const ItemDefinition *item_find_carried(const Hero *hero, const ItemDefinition *pattern) {
    if (item_count_identical(hero, pattern))
        return pattern;
    for (int i = 0; i < hero->record.inventory_count; i++)
        if (item_matches(hero->record.inventory[i].item, pattern))
            return hero->record.inventory[i].item;
    return nullptr;
}

bool item_is_light_empty(const Hero *hero) {
    const ItemDefinition *light = hero->record.equipped[SLOT_LIGHT];
    return light && light->max_fuel && !item_get_remaining(light) && !hero->record.surplus_fuel;
}

bool item_fits_inventory(const Hero *hero, ItemStack stack) {
    return item_count_identical(hero, stack.item) <= MAX_STACK_COUNT - stack.count &&
           (item_is_gold(stack.item) ||
            item_find_inventory_index(hero, stack.item) < INVENTORY_MAX_STACKS);
}

const GroundItem *item_get_top_on_ground(const Level *level, Point cell) {
    if (!bitgrid_get(&level->item_cells, cell))
        return nullptr;
    const Sector *sector = level_get_sector(level, cell);
    for (int i = sector->ground_items.count - 1; i >= 0; i--)
        if (point_equal(sector->ground_items.items[i].position, cell))
            return &sector->ground_items.items[i];
    return nullptr;
}

bool item_exists_for_hero(const Game *game, const Hero *hero, const GroundItem *ground_item) {
    const ItemDefinition *item = ground_item->stack.item;
    return !item->is_quest_item || ground_item->is_hero_drop ||
           !quest_is_item_obsolete(game, hero, item);
}

const GroundItem *item_get_top_for_hero(const Game *game, const Hero *hero, Point cell) {
    const GroundItem *top = item_get_top_on_ground(hero->creature.level, cell);
    // A spawned item is at the bottom of its cell, so hiding it uncovers nothing.
    return top && item_exists_for_hero(game, hero, top) ? top : nullptr;
}
