#include "game/rules/item_state.h"

#include "base/int_math.h"
#include "game/perception/notify.h"
#include "game/perception/vision.h"
#include "game/rules/hero_stats.h"
#include "game/rules/inventory_update.h"
#include "game/state/dirty_tracking.h"
#include "game/state/item_query.h"
#include "game/state/item_registry.h"

// A light warns when its fuel falls to a tenth, and again at this many turns.
static constexpr int LOW_FUEL_DIVISOR = 10;
static constexpr int LAST_FUEL_WARNING_TURNS = 10;

// While the inventory still holds `old_item`, only commands of `own_type` mean the one that
// changed.
static void update_queued_commands(Hero *hero, CommandType own_type, const ItemDefinition *old_item,
                                   const ItemDefinition *new_item) {
    VEC_EACH (command, hero->turn.action_queue)
        if (command->item == old_item &&
            (command->type == own_type || !item_count_identical(hero, old_item)))
            command->item = new_item;
}

static const ItemDefinition *intern_with_remaining(Game *game, const ItemDefinition *item,
                                                   int remaining) {
    ItemState state = item->state;
    state.remaining = remaining;
    return item_registry_intern(game, item, state);
}

// Replaces one carried `old_item`. A single one keeps its row in the inventory.
static void replace_carried(Game *game, Hero *hero, const ItemDefinition *old_item,
                            const ItemDefinition *new_item) {
    if (item_count_identical(hero, old_item) == 1 && !item_count_identical(hero, new_item)) {
        hero->record.inventory[item_find_inventory_index(hero, old_item)].item = new_item;
        dirty_mark_hero(game, hero);
    } else {
        inventory_remove_stack(game, hero, (ItemStack){old_item, 1});
        inventory_add_stack(game, hero, (ItemStack){new_item, 1});
    }
    update_queued_commands(hero, COMMAND_USE_ITEM, old_item, new_item);
}

static void replace_equipped(Game *game, Hero *hero, const ItemDefinition *new_item) {
    update_queued_commands(hero, COMMAND_UNEQUIP, hero->record.equipped[new_item->slot], new_item);
    hero->record.equipped[new_item->slot] = new_item;
    dirty_mark_hero(game, hero);
}

// Rounds up, which never exceeds the turns that were rounded down to `percent`.
static int convert_percent_to_turns(const ItemDefinition *light, int percent) {
    return (light->max_fuel * percent + ITEM_FUEL_STEPS - 1) / ITEM_FUEL_STEPS;
}

int item_state_get_fuel(const Hero *hero) {
    const ItemDefinition *light = hero->record.equipped[SLOT_LIGHT];
    int turns = convert_percent_to_turns(light, item_get_remaining(light));
    return min_int(turns + hero->record.surplus_fuel, light->max_fuel);
}

static void set_fuel(Game *game, Hero *hero, int turns) {
    const ItemDefinition *light = hero->record.equipped[SLOT_LIGHT];
    int percent = turns * ITEM_FUEL_STEPS / light->max_fuel;
    hero->record.surplus_fuel = turns - convert_percent_to_turns(light, percent);
    if (percent != item_get_remaining(light))
        replace_equipped(game, hero, intern_with_remaining(game, light, percent));
    dirty_mark_hero(game, hero);
}

void item_state_burn_fuel(Game *game, Hero *hero) {
    const ItemDefinition *light = hero->record.equipped[SLOT_LIGHT];
    if (!light || !light->max_fuel || hero->record.is_light_out || item_is_light_empty(hero))
        return;
    int turns = item_state_get_fuel(hero) - 1;
    set_fuel(game, hero, turns);
    if (turns == 0) {
        // The stats are not yet refreshed, so these are still the cells that the light reached.
        Fov lit_cells = vision_get_lit_cells(game, hero);
        hero_refresh_stats(game, hero, &lit_cells);
    } else if (turns != light->max_fuel / LOW_FUEL_DIVISOR && turns != LAST_FUEL_WARNING_TURNS) {
        return;
    }
    notify_hero(game, hero, (Message){turns ? NOTE_FUEL_LOW : NOTE_FUEL_OUT, .n = turns});
    notify_stop_following(game, hero);
    notify_interrupt(game, hero);
}

bool item_state_consume_use(Game *game, Hero *hero, const ItemDefinition *item) {
    int charges = item->charges.high ? item_get_remaining(item) : 1;
    if (charges == 0)
        return notify_rejection(game, hero, (Message){.id = NOTE_NO_CHARGES});
    if (charges == 1 && !item->is_kept_empty) {
        inventory_remove_stack(game, hero, (ItemStack){item, 1});
        return true;
    }
    const ItemDefinition *used_item = intern_with_remaining(game, item, charges - 1);
    if (item_count_identical(hero, item) > 1 &&
        !inventory_check_capacity(game, hero, (ItemStack){used_item, 1}))
        return false;
    replace_carried(game, hero, item, used_item);
    return true;
}

const ItemDefinition *item_state_find_rechargeable(const Hero *hero,
                                                   const ItemDefinition *pattern) {
    const ItemDefinition *emptiest = nullptr;
    for (int i = 0; i < hero->record.inventory_count; i++) {
        const ItemDefinition *item = hero->record.inventory[i].item;
        if (item_get_remaining(item) < item->charges.high &&
            (!pattern || item_matches(item, pattern)) &&
            (!emptiest || item_get_remaining(item) < item_get_remaining(emptiest)))
            emptiest = item;
    }
    return emptiest;
}

const ItemDefinition *item_state_find_refuelable(const Hero *hero, const ItemDefinition *pattern) {
    const ItemDefinition *light = hero->record.equipped[SLOT_LIGHT];
    bool has_space = light && light->max_fuel && item_state_get_fuel(hero) < light->max_fuel;
    return has_space && (!pattern || item_matches(light, pattern)) ? light : nullptr;
}

const ItemDefinition *item_state_find_enchantable(const Hero *hero, const ItemDefinition *pattern) {
    const ItemDefinition *weakest = nullptr;
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        const ItemDefinition *item = hero->record.equipped[slot];
        if (item && (int)item->slot == slot && item->state.enchantment < item->max_enchantment &&
            (!pattern || item_matches(item, pattern)) &&
            (!weakest || item->state.enchantment < weakest->state.enchantment))
            weakest = item;
    }
    return weakest;
}

const ItemDefinition *item_state_recharge(Game *game, Hero *hero, const ItemDefinition *item,
                                          int amount) {
    const ItemDefinition *charged_item =
        intern_with_remaining(game, item, item_get_remaining(item) + amount);
    replace_carried(game, hero, item, charged_item);
    return charged_item;
}

const ItemDefinition *item_state_refuel(Game *game, Hero *hero, const ItemDefinition *item,
                                        int amount) {
    Fov lit_cells = vision_get_lit_cells(game, hero);
    set_fuel(game, hero, min_int(item_state_get_fuel(hero) + amount, item->max_fuel));
    hero_refresh_stats(game, hero, &lit_cells);
    return hero->record.equipped[SLOT_LIGHT];
}

const ItemDefinition *item_state_enchant(Game *game, Hero *hero, const ItemDefinition *item,
                                         int amount) {
    Fov lit_cells = vision_get_lit_cells(game, hero);
    ItemState state = item->state;
    state.enchantment = min_int(state.enchantment + amount, item->max_enchantment);
    replace_equipped(game, hero, item_registry_intern(game, item, state));
    hero_refresh_stats(game, hero, &lit_cells);
    return hero->record.equipped[item->slot];
}
