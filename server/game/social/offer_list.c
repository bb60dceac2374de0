#include "game/social/offer_list.h"

#include "game/state/hero_registry.h"

static constexpr int MAX_PENDING_OFFERS = 16;
static constexpr Time OFFER_LIFETIME_MS = 5 * 60'000;

const Offer *offer_list_find(const Hero *recipient, int64_t sender_id) {
    VEC_EACH (offer, recipient->social.offers)
        if (offer->sender_id == sender_id)
            return offer;
    return nullptr;
}

void offer_list_remove(Hero *recipient, int64_t sender_id) {
    const Offer *offer = offer_list_find(recipient, sender_id);
    if (offer)
        VEC_REMOVE(recipient->social.offers, (int)(offer - recipient->social.offers.items));
}

void offer_list_prune(const Game *game, Hero *recipient) {
    for (int i = recipient->social.offers.count - 1; i >= 0; i--) {
        const Offer *offer = &recipient->social.offers.items[i];
        const Hero *sender = hero_registry_find(game, offer->sender_id);
        if (!sender || !sender->listener || game->now_ms >= offer->expiry_time_ms)
            VEC_REMOVE(recipient->social.offers, i);
    }
}

bool offer_list_add(Game *game, const Hero *sender, Hero *recipient, OfferType type) {
    offer_list_prune(game, recipient);
    offer_list_remove(recipient, sender->id);
    if (hero_is_ignoring(recipient, sender->folded_name) ||
        recipient->social.offers.count >= MAX_PENDING_OFFERS)
        return false;
    VEC_PUSH(recipient->social.offers, (Offer){type, sender->id, sender->record.layout_hash,
                                               game->now_ms + OFFER_LIFETIME_MS});
    return true;
}
