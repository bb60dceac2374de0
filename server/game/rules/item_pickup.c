#include "game/rules/item_pickup.h"

#include "base/int_math.h"
#include "game/perception/notify.h"
#include "game/perception/perception_update.h"
#include "game/perception/unread_messages.h"
#include "game/rules/inventory_update.h"
#include "game/rules/quest_progression.h"
#include "game/rules/respawn.h"
#include "game/state/item_query.h"
#include "game/state/quest_query.h"

static void award_stack(Game *game, Hero *finder, Hero *recipient, ItemStack stack) {
    if (recipient == finder) {
        notify_hero(game, recipient,
                    inventory_make_stack_message(NOTE_PICK_UP, NOTE_PICK_UP_MANY, NOTE_PICK_UP_GOLD,
                                                 stack));
    } else {
        Message share =
            inventory_make_stack_message(NOTE_SHARE, NOTE_SHARE_MANY, NOTE_SHARE_GOLD, stack);
        share.who = make_hero_name(finder);
        notify_hero(game, recipient, share);
    }
    inventory_add_stack(game, recipient, stack);
}

// `finder` receives the remainder of the division.
static void split_gold(Game *game, Hero *finder, ItemStack gold) {
    HeroGroup group = party_get_reward_group(finder);
    ItemStack share = {gold.item, gold.count / group.count};
    for (int i = 1; i < group.count && share.count; i++) {
        if (item_fits_inventory(group.heroes[i], share)) {
            award_stack(game, finder, group.heroes[i], share);
            gold.count -= share.count;
        }
    }
    award_stack(game, finder, finder, gold);
}

// Returns the hero with the lowest loot_share among those with space for `stack`, or null.
static Hero *select_recipient(const Hero *finder, ItemStack stack) {
    HeroGroup group = party_get_reward_group(finder);
    Hero *selected = nullptr;
    for (int i = 0; i < group.count; i++) {
        Hero *member = group.heroes[i];
        if (item_fits_inventory(member, stack) &&
            (!selected || member->record.loot_share < selected->record.loot_share))
            selected = member;
    }
    return selected;
}

static bool take_quest_item(Game *game, Hero *hero, const ItemDefinition *item) {
    if (!quest_needs_more_of_item(game, hero, item))
        return notify_rejection(game, hero, make_item_message(NOTE_NO_USE_FOR, item, 0));
    bool is_taken = false;
    HeroGroup group = party_get_reward_group(hero);
    for (int i = 0; i < group.count; i++) {
        Hero *member = group.heroes[i];
        if (quest_needs_more_of_item(game, member, item) &&
            inventory_check_capacity(game, member, (ItemStack){item, 1})) {
            award_stack(game, hero, member, (ItemStack){item, 1});
            is_taken = true;
        }
    }
    return is_taken;
}

static bool is_owned_by_other(const Hero *hero, const GroundItem *ground_item) {
    return ground_item->owner_id && ground_item->owner_id != hero->id;
}

static bool take_ground_item(Game *game, Hero *hero, GroundItem ground_item) {
    ItemStack stack = ground_item.stack;
    bool is_found_item = !ground_item.is_hero_drop && !item_is_gold(stack.item);
    Hero *recipient = is_found_item ? select_recipient(hero, stack) : nullptr;
    if (!recipient && !inventory_check_capacity(game, hero, stack))
        return false;

    if (recipient && hero->social.party) {
        int64_t share =
            recipient->record.loot_share + (int64_t)max_int(stack.item->price, 1) * stack.count;
        recipient->record.loot_share = share < MAX_STACK_COUNT ? (int)share : MAX_STACK_COUNT;
    }
    if (recipient && recipient != hero)
        notify_hero(
            game, hero,
            (Message){NOTE_GOES_TO, make_hero_name(recipient), .what = item_make_name(stack.item)});
    if (ground_item.is_hero_drop || is_found_item)
        award_stack(game, hero, recipient ? recipient : hero, stack);
    else
        split_gold(game, hero, stack);
    if (is_owned_by_other(hero, &ground_item))
        unread_send_mail(game, hero, ground_item.owner_id, MAIL_GOLD_TAKEN, "", stack.count);
    if (!ground_item.is_hero_drop)
        respawn_schedule_item(game, hero->creature.level, ground_item.position, stack.item);
    return true;
}

bool item_pickup_collect(Game *game, Hero *hero, bool is_explicit) {
    Level *level = hero->creature.level;
    Point cell = hero->creature.position;
    if (!item_get_top_on_ground(level, cell))
        return false;

    Sector *sector = level_get_sector(level, cell);
    bool is_taken = false;

    for (int i = sector->ground_items.count - 1; i >= 0; i--) {
        GroundItem ground_item = sector->ground_items.items[i];
        if (!point_equal(ground_item.position, cell) ||
            !item_exists_for_hero(game, hero, &ground_item))
            continue;
        if (ground_item.stack.item->is_quest_item && !ground_item.is_hero_drop) {
            is_taken |= take_quest_item(game, hero, ground_item.stack.item);
        } else if (is_owned_by_other(hero, &ground_item) && !is_explicit) {
            notify_hero(game, hero,
                        (Message){NOTE_OWNED_GOLD,
                                  {.hero_name = ground_item.owner_name},
                                  .n = ground_item.stack.count});
        } else if (ground_item.is_hero_drop && !is_explicit &&
                   !item_is_gold(ground_item.stack.item)) {
            notify_hero(game, hero, make_item_message(NOTE_LIES_HERE, ground_item.stack.item, 0));
        } else if (take_ground_item(game, hero, ground_item)) {
            VEC_REMOVE(sector->ground_items, i);
            is_taken = true;
        }
    }
    if (is_taken) {
        bitgrid_set(&level->item_cells, cell, item_get_top_on_ground(level, cell));
        perception_on_cell_changed(game, level, cell);
        quest_update_group(game, hero);
    }
    return is_taken;
}
