#include "game/rules/inventory_update.h"

#include <assert.h>

#include "base/int_math.h"
#include "game/perception/notify.h"
#include "game/perception/perception_update.h"
#include "game/rules/ground_items.h"
#include "game/state/dirty_tracking.h"
#include "game/state/item_query.h"
#include "game/state/item_registry.h"
#include "game/state/quest_query.h"

bool inventory_check_capacity(Game *game, Hero *hero, ItemStack stack) {
    return item_fits_inventory(hero, stack) ||
           notify_rejection(game, hero, make_item_message(NOTE_PACK_FULL, stack.item, 0));
}

void inventory_add_stack(Game *game, Hero *hero, ItemStack stack) {
    stack.item = item_registry_resolve(game, stack.item);
    if (!inventory_check_capacity(game, hero, stack)) {
        ground_item_drop(game, hero->creature.level,
                         (GroundItem){hero->creature.position, stack, .is_hero_drop = true});
        return;
    }
    dirty_mark_hero(game, hero);
    if (item_is_gold(stack.item)) {
        hero->record.gold += stack.count;
        return;
    }
    int index = item_find_inventory_index(hero, stack.item);
    if (index == hero->record.inventory_count)
        hero->record.inventory[hero->record.inventory_count++] = (ItemStack){stack.item, 0};
    hero->record.inventory[index].count += stack.count;
    if (stack.item->is_quest_item)
        perception_on_quests_changed(game, hero);
}

void inventory_remove_stack(Game *game, Hero *hero, ItemStack stack) {
    assert(item_count_carried(hero, stack.item) >= stack.count);
    dirty_mark_hero(game, hero);
    if (item_is_gold(stack.item)) {
        hero->record.gold -= stack.count;
        return;
    }
    while (stack.count > 0) {
        int index = item_find_inventory_index(hero, item_find_carried(hero, stack.item));
        int removed_count = min_int(stack.count, hero->record.inventory[index].count);
        stack.count -= removed_count;
        hero->record.inventory[index].count -= removed_count;
        if (hero->record.inventory[index].count == 0)
            vec_remove_at(hero->record.inventory, &hero->record.inventory_count, index,
                          sizeof(ItemStack));
    }
    if (stack.item->is_quest_item)
        perception_on_quests_changed(game, hero);
}

Message inventory_make_stack_message(MessageId singular_id, MessageId plural_id, MessageId gold_id,
                                     ItemStack stack) {
    MessageId item_id = stack.count == 1 ? singular_id : plural_id;
    return make_item_message(item_is_gold(stack.item) ? gold_id : item_id, stack.item, stack.count);
}

bool inventory_is_equipped(const Hero *hero, const ItemDefinition *item) {
    return item && hero->record.equipped[item->slot] == item;
}

bool inventory_check_carried(Game *game, Hero *hero, const ItemDefinition *item) {
    if (item && item_count_identical(hero, item))
        return true;
    return notify_rejection(game, hero,
                            inventory_is_equipped(hero, item)
                                ? make_item_message(NOTE_STILL_WORN, item, 0)
                                : (Message){.id = NOTE_NOT_CARRIED});
}

ItemStack inventory_resolve_transfer(Game *game, Hero *hero, const Command *command) {
    const ItemDefinition *item = command->item;
    if (!inventory_check_carried(game, hero, item))
        return (ItemStack){};
    if (item->is_quest_item && quest_requires_item(game, hero, item_get_base(item))) {
        notify_hero(game, hero, make_item_message(NOTE_STILL_NEEDED, item, 0));
        return (ItemStack){};
    }
    int carried_count = item_count_identical(hero, item);
    if (command->count > carried_count) {
        notify_hero(game, hero, (Message){NOTE_NOT_ENOUGH, .n = carried_count});
        return (ItemStack){};
    }
    return (ItemStack){item, command->count < 1 ? carried_count : command->count};
}

void inventory_grant_stack(Game *game, Hero *hero, ItemStack stack) {
    if (!stack.item || !stack.count)
        return;
    notify_hero(game, hero,
                inventory_make_stack_message(NOTE_RECEIVE, NOTE_RECEIVE, NOTE_RECEIVE_GOLD, stack));
    inventory_add_stack(game, hero, stack);
}
