#include "game/social/offer_commands.h"

#include "game/perception/notify.h"
#include "game/rules/level_instances.h"
#include "game/rules/level_transfer.h"
#include "game/social/chat.h"
#include "game/social/offer_list.h"
#include "game/social/party.h"
#include "game/social/trade.h"
#include "game/state/dirty_tracking.h"
#include "game/state/hero_registry.h"

static const struct {
    MessageId sent, received;
} offer_messages[] = {
    [OFFER_INVITATION] = {NOTE_INVITE, NOTE_INVITED},
    [OFFER_MAP] = {NOTE_OFFER_MAP, NOTE_OFFERED_MAP},
    [OFFER_ARRIVAL] = {NOTE_ASK_TO_JOIN, NOTE_ASKED_TO_JOIN},
    [OFFER_TRADE] = {.received = NOTE_TRADE_HELP},
};

static bool has_name(const Command *command) {
    return command->folded_name && *command->folded_name;
}

// The sender gets the same message whether or not the recipient ignores it.
static void send_offer(Game *game, Hero *sender, Hero *recipient, OfferType type) {
    if (sender->social.trade.partner_id == recipient->id)
        trade_cancel(game, sender);
    notify_hero(game, sender,
                (Message){offer_messages[type].sent, .who = make_hero_name(recipient)});
    if (offer_list_add(game, sender, recipient, type))
        notify_hero(
            game, recipient,
            (Message){offer_messages[type].received, make_hero_name(sender), .is_private = true});
}

static bool check_not_companions(Game *game, Hero *hero, const Hero *other) {
    return !party_are_companions(hero, other) ||
           notify_rejection(game, hero, (Message){.id = NOTE_ALREADY_TOGETHER});
}

void offer_commands_invite(Game *game, Hero *hero, const Command *command) {
    Hero *invitee = chat_resolve_recipient(game, hero, command);
    if (invitee && check_not_companions(game, hero, invitee) &&
        party_check_capacity(game, hero, hero) && chat_consume_token(game, hero))
        send_offer(game, hero, invitee, OFFER_INVITATION);
}

static bool can_copy_map(const Hero *sender, const Hero *recipient) {
    return sender != recipient && party_are_companions(sender, recipient) &&
           sender->creature.level == recipient->creature.level;
}

void offer_commands_offer_map(Game *game, Hero *hero, const Command *command) {
    if (!chat_consume_token(game, hero))
        return;
    bool has_offered = false;
    for (int i = 0; hero->social.party && i < hero->social.party->members.count; i++) {
        Hero *member = hero->social.party->members.items[i];
        if (can_copy_map(hero, member) &&
            (!has_name(command) || strcmp(member->folded_name, command->folded_name) == 0)) {
            send_offer(game, hero, member, OFFER_MAP);
            has_offered = true;
        }
    }
    if (!has_offered)
        notify_hero(game, hero, (Message){.id = NOTE_NO_COMPANION_HERE});
}

// Only a hero that is safe on the first level may skip the walk, so that joining is never an
// escape.
static bool can_arrive(const Game *game, const Hero *latecomer, const Hero *target) {
    const Level *first_level = game->level_cache.levels.items[0];
    return latecomer->creature.level->base_level == first_level &&
           target->creature.level->base_level != first_level && !latecomer->turn.pursuers.count &&
           !latecomer->turn.suspended_pursuer_ids.count && !hero_is_down(latecomer);
}

// Every rejection has the same message, so that the command does not reveal where a hero is.
void offer_commands_join(Game *game, Hero *hero, const Command *command) {
    Hero *target = chat_resolve_recipient(game, hero, command);
    if (!target || !chat_consume_token(game, hero))
        return;
    const Level *target_level = target->creature.level;
    if (can_arrive(game, hero, target))
        send_offer(game, hero, target, OFFER_ARRIVAL);
    else if (target_level != hero->creature.level && !hero_is_down(hero) &&
             target_level->base_level == hero->creature.level->base_level &&
             (party_are_companions(hero, target) || (instance_has_overflow_capacity(target_level) &&
                                                     !hero_is_ignoring(target, hero->folded_name))))
        instance_move_to_hero(game, hero, target);
    else
        notify_hero(game, hero, (Message){NOTE_NOBODY_TO_JOIN, .who = make_hero_name(target)});
}

static void accept_invitation(Game *game, Hero *inviter, Hero *invitee) {
    if (!check_not_companions(game, invitee, inviter) ||
        !party_admit_hero(game, invitee, inviter, invitee))
        return;
    if (can_arrive(game, invitee, inviter))
        notify_hero(game, invitee, (Message){NOTE_JOIN_HINT, .who = make_hero_name(inviter)});
    else if (inviter->creature.level != invitee->creature.level &&
             inviter->creature.level->base_level == invitee->creature.level->base_level &&
             !hero_is_down(invitee))
        instance_move_to_hero(game, invitee, inviter);
}

static void accept_arrival(Game *game, Hero *latecomer, Hero *member) {
    if (!can_arrive(game, latecomer, member)) {
        notify_hero(game, member, (Message){NOTE_CANNOT_ARRIVE, .who = make_hero_name(latecomer)});
    } else if (party_admit_hero(game, member, member, latecomer)) {
        notify_stop_following(game, latecomer);
        notify_interrupt(game, latecomer);
        level_transfer_visit(game, latecomer, member->creature.level, member->creature.position);
        dirty_mark_own_view(game, latecomer);
        notify_party(game, latecomer,
                     (Message){NOTE_THEY_ARRIVE, .who = make_hero_name(latecomer)});
    }
}

// Fills only unexplored cells, so that the recipient's own observations are kept.
static void copy_map(Game *game, Hero *sender, Hero *recipient) {
    const ExploredMap *source = sender->perception.explored_map;
    for (int sector_index = 0; sector_index < sender->creature.level->sector_count; sector_index++)
        if (source->sectors[sector_index])
            explored_map_merge_sector(recipient->perception.explored_map, sector_index,
                                      source->sectors[sector_index]);
    dirty_mark_hero(game, recipient);
    notify_hero(game, recipient, (Message){NOTE_COPY_MAP, .who = make_hero_name(sender)});
    notify_hero(game, sender, (Message){NOTE_THEY_COPY_MAP, .who = make_hero_name(recipient)});
}

static void accept_offer(Game *game, Hero *sender, Hero *hero, Offer offer) {
    if (offer.type == OFFER_INVITATION)
        accept_invitation(game, sender, hero);
    else if (offer.type == OFFER_ARRIVAL)
        accept_arrival(game, sender, hero);
    else if (offer.type == OFFER_TRADE)
        trade_confirm(game, hero, sender);
    else if (can_copy_map(sender, hero) && sender->record.layout_hash == offer.layout_hash)
        copy_map(game, sender, hero);
    else
        notify_hero(game, hero, (Message){.id = NOTE_NO_COMPANION_HERE});
}

static void decline_offer(Game *game, Hero *sender, Hero *hero) {
    notify_hero(game, hero, (Message){.id = NOTE_DECLINE});
    if (!hero_is_ignoring(sender, hero->folded_name))
        notify_hero(game, sender,
                    (Message){NOTE_THEY_DECLINE, make_hero_name(hero), .is_private = true});
    if (hero->social.trade.partner_id == sender->id)
        trade_cancel(game, hero);
    else if (sender->social.trade.partner_id == hero->id)
        trade_cancel(game, sender);
}

// Returns null, after saying why, unless `command` identifies exactly one offer.
static const Offer *select_offer(Game *game, Hero *hero, const Command *command) {
    offer_list_prune(game, hero);
    const Offer *offer = hero->social.offers.count ? hero->social.offers.items : nullptr;
    if (has_name(command)) {
        const Hero *sender = hero_registry_find_online(game, command->folded_name);
        offer = sender ? offer_list_find(hero, sender->id) : nullptr;
    }
    if (!offer) {
        notify_hero(game, hero,
                    (Message){has_name(command) ? NOTE_NO_OFFER_FROM : NOTE_NO_OFFER,
                              .text = command->folded_name});
        return nullptr;
    }
    bool leaves_party = command->type == COMMAND_ACCEPT && offer->type == OFFER_INVITATION &&
                        hero->social.party && hero->social.party->roster.count > 1;
    if (has_name(command) || (hero->social.offers.count == 1 && !leaves_party))
        return offer;
    VEC_EACH (pending, hero->social.offers)
        notify_hero(game, hero,
                    (Message){offer_messages[pending->type].received,
                              .who = make_hero_name(hero_registry_find(game, pending->sender_id))});
    notify_hero(
        game, hero,
        (Message){.id = hero->social.offers.count > 1 ? NOTE_WHICH_OFFER : NOTE_WOULD_LEAVE_PARTY});
    return nullptr;
}

void offer_commands_answer(Game *game, Hero *hero, const Command *command) {
    const Offer *selected = select_offer(game, hero, command);
    if (!selected)
        return;
    Offer offer = *selected;
    Hero *sender = hero_registry_find(game, offer.sender_id);
    // A trade stays open until both sides have confirmed it.
    if (offer.type != OFFER_TRADE || command->type == COMMAND_DECLINE)
        offer_list_remove(hero, sender->id);
    if (command->type == COMMAND_DECLINE)
        decline_offer(game, sender, hero);
    else
        accept_offer(game, sender, hero, offer);
}
