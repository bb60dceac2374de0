#include "game/social/trade.h"

#include "game/perception/notify.h"
#include "game/perception/perception_query.h"
#include "game/rules/inventory_update.h"
#include "game/rules/quest_progression.h"
#include "game/social/chat.h"
#include "game/social/offer_list.h"
#include "game/state/hero_registry.h"
#include "game/state/item_query.h"
#include "game/state/quest_query.h"

static void reset_side(Hero *hero, int64_t partner_id) {
    VEC_FREE(hero->social.trade.stacks);
    hero->social.trade = (TradeSide){.partner_id = partner_id};
}

static bool has_trade_offer(const Hero *recipient, const Hero *sender) {
    const Offer *offer = offer_list_find(recipient, sender->id);
    return offer && offer->type == OFFER_TRADE;
}

static void remove_trade_offer(Hero *recipient, const Hero *sender) {
    if (has_trade_offer(recipient, sender))
        offer_list_remove(recipient, sender->id);
}

// Returns whether `partner` had a side in the trade or had been shown it.
static bool close_trade(Hero *hero, Hero *partner) {
    bool was_involved = !hero_is_ignoring(partner, hero->folded_name);
    remove_trade_offer(hero, partner);
    remove_trade_offer(partner, hero);
    if (partner->social.trade.partner_id == hero->id)
        reset_side(partner, 0);
    reset_side(hero, 0);
    return was_involved;
}

void trade_cancel(Game *game, Hero *hero) {
    Hero *partner = hero_registry_find(game, hero->social.trade.partner_id);
    if (!partner) {
        reset_side(hero, 0);
        return;
    }
    notify_hero(game, hero,
                (Message){NOTE_TRADE_CANCELLED, make_hero_name(partner), .is_private = true});
    if (close_trade(hero, partner))
        notify_hero(game, partner,
                    (Message){NOTE_TRADE_CANCELLED, make_hero_name(hero), .is_private = true});
}

static void begin_trade(Game *game, Hero *hero, const Hero *partner) {
    if (hero->social.trade.partner_id == partner->id)
        return;
    trade_cancel(game, hero);
    reset_side(hero, partner->id);
}

// Lists what `giver` gives to `receiver`.
static void show_side(Game *game, Hero *viewer, const Hero *giver, const Hero *receiver) {
    bool is_own = viewer == giver;
    if (giver->social.trade.partner_id != receiver->id || !giver->social.trade.stacks.count) {
        notify_hero(game, viewer,
                    (Message){is_own ? NOTE_TRADE_OWN_NOTHING : NOTE_TRADE_NOTHING,
                              make_hero_name(giver), .is_private = true});
        return;
    }
    VEC_EACH (stack, giver->social.trade.stacks) {
        MessageId item_id = is_own ? NOTE_TRADE_OWN_ITEM : NOTE_TRADE_ITEM;
        Message line = inventory_make_stack_message(
            item_id, item_id, is_own ? NOTE_TRADE_OWN_GOLD : NOTE_TRADE_GOLD, *stack);
        line.who = make_hero_name(giver);
        line.is_private = true;
        notify_hero(game, viewer, line);
    }
}

static void show_terms(Game *game, Hero *viewer, const Hero *partner) {
    show_side(game, viewer, partner, viewer);
    show_side(game, viewer, viewer, partner);
    notify_hero(game, viewer,
                (Message){NOTE_TRADE_HELP, make_hero_name(partner), .is_private = true});
}

static ItemStack *find_offered_stack(const Hero *hero, const ItemDefinition *item) {
    VEC_EACH (stack, hero->social.trade.stacks)
        if (stack->item == item)
            return stack;
    return nullptr;
}

static bool add_to_side(Game *game, Hero *hero, ItemStack stack, bool is_count_explicit) {
    ItemStack *offered = find_offered_stack(hero, stack.item);
    int carried_count = item_count_identical(hero, stack.item);
    if (offered && is_count_explicit && stack.count > carried_count - offered->count)
        return notify_rejection(game, hero, (Message){NOTE_NOT_ENOUGH, .n = carried_count});
    if (!offered && hero->social.trade.stacks.count == TRADE_MAX_STACKS)
        return notify_rejection(game, hero, (Message){NOTE_TRADE_FULL, .n = TRADE_MAX_STACKS});
    if (offered)
        offered->count =
            max_int(offered->count, min_int(offered->count + stack.count, carried_count));
    else
        VEC_PUSH(hero->social.trade.stacks, stack);
    return true;
}

void trade_add_stack(Game *game, Hero *hero, const Command *command) {
    Hero *partner = perception_find_clear_hero(hero, command->target);
    if (!partner || !partner->listener) {
        notify_hero(game, hero, (Message){.id = NOTE_NOBODY_TO_GIVE});
        return;
    }
    if (!chat_consume_token(game, hero))
        return;
    ItemStack stack = inventory_resolve_transfer(game, hero, command);
    if (!stack.count)
        return;
    // The sides of an expired trade can no longer be declined, so they must not carry over.
    offer_list_prune(game, hero);
    if (hero->social.trade.partner_id == partner->id && !has_trade_offer(hero, partner))
        close_trade(hero, partner);
    begin_trade(game, hero, partner);
    if (!add_to_side(game, hero, stack, command->count > 0))
        return;
    hero->social.trade.is_confirmed = false;
    if (partner->social.trade.partner_id == hero->id)
        partner->social.trade.is_confirmed = false;
    offer_list_add(game, partner, hero, OFFER_TRADE);
    show_terms(game, hero, partner);
    if (offer_list_add(game, hero, partner, OFFER_TRADE))
        show_terms(game, partner, hero);
}

// Whether `hero` still has its side to give, and then has space for that of `partner`.
static bool can_complete(const Game *game, const Hero *hero, const Hero *partner) {
    int stack_count = hero->record.inventory_count;
    VEC_EACH (given, hero->social.trade.stacks) {
        int remaining_count = item_count_identical(hero, given->item) - given->count;
        if (remaining_count < 0 || (given->item->is_quest_item &&
                                    quest_requires_item(game, hero, item_get_base(given->item))))
            return false;
        stack_count -= remaining_count == 0 && !item_is_gold(given->item);
    }
    VEC_EACH (received, partner->social.trade.stacks) {
        const ItemStack *given = find_offered_stack(hero, received->item);
        int remaining_count =
            item_count_identical(hero, received->item) - (given ? given->count : 0);
        if (remaining_count > MAX_STACK_COUNT - received->count)
            return false;
        stack_count += remaining_count == 0 && !item_is_gold(received->item);
    }
    return stack_count <= INVENTORY_MAX_STACKS;
}

// Both heroes change in one step, and so are saved in one transaction.
static void exchange_stacks(Game *game, Hero *hero, Hero *partner) {
    Hero *sides[] = {hero, partner};
    for (int i = 0; i < 2; i++)
        VEC_EACH (stack, sides[i]->social.trade.stacks)
            inventory_remove_stack(game, sides[i], *stack);
    for (int i = 0; i < 2; i++) {
        VEC_EACH (stack, sides[1 - i]->social.trade.stacks)
            inventory_add_stack(game, sides[i], *stack);
        notify_hero(game, sides[i],
                    (Message){NOTE_TRADE_DONE, make_hero_name(sides[1 - i]), .is_private = true});
        quest_update(game, sides[i]);
    }
    close_trade(hero, partner);
}

void trade_confirm(Game *game, Hero *hero, Hero *partner) {
    // A trade costs no turn, so in a fight it would be a free gift.
    if (perception_find_clear_hero(hero, partner->creature.id) != partner ||
        hero->turn.pursuers.count || partner->turn.pursuers.count) {
        notify_hero(game, hero, (Message){.id = NOTE_TRADE_NOT_NOW});
        return;
    }
    begin_trade(game, hero, partner);
    bool was_confirmed = hero->social.trade.is_confirmed;
    hero->social.trade.is_confirmed = true;
    if (partner->social.trade.partner_id != hero->id || !partner->social.trade.is_confirmed) {
        notify_hero(game, hero, (Message){NOTE_TRADE_CONFIRMED, .who = make_hero_name(partner)});
        if (!was_confirmed && has_trade_offer(partner, hero))
            notify_hero(
                game, partner,
                (Message){NOTE_THEY_CONFIRM_TRADE, make_hero_name(hero), .is_private = true});
    } else if (can_complete(game, hero, partner) && can_complete(game, partner, hero)) {
        exchange_stacks(game, hero, partner);
    } else {
        notify_hero(game, hero, (Message){.id = NOTE_TRADE_FAILED});
        notify_hero(game, partner, (Message){NOTE_TRADE_FAILED, .is_private = true});
        close_trade(hero, partner);
    }
}
