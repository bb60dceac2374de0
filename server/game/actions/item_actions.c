#include "game/actions/item_actions.h"

#include "game/perception/notify.h"
#include "game/perception/perception_query.h"
#include "game/perception/vision.h"
#include "game/rules/ability_resolution.h"
#include "game/rules/ground_items.h"
#include "game/rules/hero_stats.h"
#include "game/rules/inventory_update.h"
#include "game/rules/item_effects.h"
#include "game/rules/item_pickup.h"
#include "game/rules/item_state.h"
#include "game/rules/quest_progression.h"
#include "game/state/hint_progress.h"
#include "game/state/item_query.h"

int item_action_pick_up(Game *game, Hero *hero, const Command *) {
    if (!item_get_top_for_hero(game, hero, hero->creature.position))
        return notify_rejection(game, hero, (Message){.id = NOTE_NOTHING_HERE});
    return item_pickup_collect(game, hero, true);
}

static int equip_item(Game *game, Hero *hero, const ItemDefinition *item) {
    const ItemDefinition *old_item = hero->record.equipped[item->slot];
    bool frees_inventory_slot = item_count_identical(hero, item) == 1;
    if (old_item && !frees_inventory_slot &&
        !inventory_check_capacity(game, hero, (ItemStack){old_item, 1}))
        return 0;
    Fov lit_cells = vision_get_lit_cells(game, hero);
    inventory_remove_stack(game, hero, (ItemStack){item, 1});
    if (old_item)
        inventory_add_stack(game, hero, (ItemStack){old_item, 1});
    hero->record.equipped[item->slot] = item;
    if (item->slot == SLOT_LIGHT) {
        hero->record.is_light_out = false;
        hero->record.surplus_fuel = 0;
    }
    notify_hero(game, hero, make_item_message(NOTE_WEAR, item, 0));
    hint_mark_completed(game, hero, HINT_EQUIP);
    hero_refresh_stats(game, hero, &lit_cells);
    return 1;
}

static void notify_use(Game *game, Hero *hero, const ItemDefinition *item) {
    if (!item->charges.high) {
        MessageId id = ability_is_aimed(&item->ability) ? NOTE_THROW : NOTE_USE;
        notify_hero(game, hero, make_item_message(id, item, 0));
        return;
    }
    int charges_left = item_get_remaining(item) - 1;
    MessageId id = charges_left || item->is_kept_empty ? NOTE_USE_CHARGE : NOTE_USE_LAST_CHARGE;
    Message message = make_item_message(id, item, charges_left);
    message.what.item = nullptr; // the state before the use would contradict {n}
    notify_hero(game, hero, message);
}

// The charges of `item` may have changed while the player was aiming it.
static const ItemDefinition *find_item_to_use(const Hero *hero, const ItemDefinition *item) {
    if (!item || !item->charges.high || item_count_identical(hero, item))
        return item;
    for (int i = 0; i < hero->record.inventory_count; i++)
        if (item_is_same_model(hero->record.inventory[i].item, item))
            return hero->record.inventory[i].item;
    return item;
}

int item_action_use(Game *game, Hero *hero, const Command *command) {
    const ItemDefinition *item = find_item_to_use(hero, command->item);
    if (inventory_is_equipped(hero, item))
        return notify_rejection(game, hero, make_item_message(NOTE_ALREADY_WORN, item, 0));
    if (!inventory_check_carried(game, hero, item))
        return 0;
    if (item->slot)
        return equip_item(game, hero, item);
    if (item->ability.targeting == TARGETING_NONE)
        return notify_rejection(game, hero, make_item_message(NOTE_CANNOT_USE, item, 0));
    if (item_effects_are_wasted(hero, item->ability.effects))
        return notify_rejection(game, hero, make_item_message(NOTE_NOTHING_TO_IMPROVE, item, 0));

    Attack attack = {.ability = &item->ability, .always_hits = true};
    LineOfFire line_of_fire;
    if (!ability_resolve_aim(game, hero, &item->ability, command, &line_of_fire) ||
        !item_state_consume_use(game, hero, item))
        return 0;
    notify_use(game, hero, item);
    if (ability_get_amount(&item->ability, EFFECT_HEAL))
        hint_mark_completed(game, hero, HINT_HEAL);
    ability_activate(game, &hero->creature, &attack, &line_of_fire);
    return 1;
}

int item_action_unequip(Game *game, Hero *hero, const Command *command) {
    const ItemDefinition *item = command->item;
    if (!inventory_is_equipped(hero, item))
        return notify_rejection(game, hero, (Message){.id = NOTE_NOT_WORN});
    if (!inventory_check_capacity(game, hero, (ItemStack){item, 1}))
        return 0;
    Fov lit_cells = vision_get_lit_cells(game, hero);
    hero->record.equipped[item->slot] = nullptr;
    inventory_add_stack(game, hero, (ItemStack){item, 1});
    notify_hero(game, hero, make_item_message(NOTE_TAKE_OFF, item, 0));
    hero_refresh_stats(game, hero, &lit_cells);
    return 1;
}

int item_action_drop(Game *game, Hero *hero, const Command *command) {
    ItemStack stack = inventory_resolve_transfer(game, hero, command);
    if (!stack.count)
        return 0;
    inventory_remove_stack(game, hero, stack);
    ground_item_drop(game, hero->creature.level,
                     (GroundItem){hero->creature.position, stack, .is_hero_drop = true});
    notify_hero(game, hero,
                inventory_make_stack_message(NOTE_DROP, NOTE_DROP_MANY, NOTE_DROP_GOLD, stack));
    return 1;
}

int item_action_give(Game *game, Hero *hero, const Command *command) {
    Hero *recipient = perception_find_clear_hero(hero, command->target);
    if (!recipient)
        return notify_rejection(game, hero, (Message){.id = NOTE_NOBODY_TO_GIVE});
    ItemStack stack = inventory_resolve_transfer(game, hero, command);
    if (!stack.count)
        return 0;
    // One message covers both cases, so that the giver cannot detect being ignored.
    if (!item_fits_inventory(recipient, stack) || hero_is_ignoring(recipient, hero->folded_name))
        return notify_rejection(game, hero,
                                (Message){NOTE_THEIR_PACK_FULL, .who = make_hero_name(recipient)});

    inventory_remove_stack(game, hero, stack);
    inventory_add_stack(game, recipient, stack);
    Message sender_message =
        inventory_make_stack_message(NOTE_GIVE, NOTE_GIVE_MANY, NOTE_GIVE_GOLD, stack);
    sender_message.who = make_hero_name(recipient);
    notify_hero(game, hero, sender_message);
    Message recipient_message =
        inventory_make_stack_message(NOTE_GIVEN, NOTE_GIVEN_MANY, NOTE_GIVEN_GOLD, stack);
    recipient_message.who = make_hero_name(hero);
    notify_hero(game, recipient, recipient_message);
    quest_update(game, recipient);
    return 1;
}

int item_action_fire(Game *game, Hero *hero, const Command *command) {
    const ItemDefinition *weapon = hero->record.equipped[SLOT_RANGED];
    if (!weapon || weapon->ability.targeting == TARGETING_NONE)
        return notify_rejection(game, hero, (Message){.id = NOTE_NO_RANGED_WEAPON});
    Attack attack = {.ability = &weapon->ability,
                     .damage_bonus = hero->creature.stats[STAT_RANGED_DAMAGE]};
    LineOfFire line_of_fire;
    if (!ability_resolve_aim(game, hero, attack.ability, command, &line_of_fire))
        return 0;
    hint_mark_completed(game, hero, HINT_SHOOT);
    ability_activate(game, &hero->creature, &attack, &line_of_fire);
    return 1;
}

int item_action_toggle_light(Game *game, Hero *hero, const Command *) {
    if (hero->creature.stats[STAT_LIGHT] <= 0)
        return notify_rejection(
            game, hero, (Message){.id = item_is_light_empty(hero) ? NOTE_NO_FUEL : NOTE_NO_LIGHT});
    Fov lit_cells = vision_get_lit_cells(game, hero);
    hero->record.is_light_out = !hero->record.is_light_out;
    notify_hero(game, hero,
                (Message){.id = hero->record.is_light_out ? NOTE_LIGHT_OUT : NOTE_LIGHT_ON});
    hint_mark_completed(game, hero, HINT_LIGHT);
    hero_refresh_stats(game, hero, &lit_cells);
    return 1;
}
