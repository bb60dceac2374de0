// What one hero has proposed to another, and awaits an answer to.
#pragma once

#include "game/state/creature.h"

static constexpr int TRADE_MAX_STACKS = 8;

typedef enum {
    OFFER_INVITATION, // into the sender's party
    OFFER_MAP,
    OFFER_ARRIVAL, // the sender asks to be moved to the recipient, and into its party
    OFFER_TRADE,
} OfferType;

typedef struct {
    OfferType type;
    int64_t sender_id;
    uint64_t layout_hash; // of the offered map
    Time expiry_time_ms;
} Offer;

// One hero's side of a trade. The stacks stay in the inventory until both sides confirm.
typedef struct {
    int64_t partner_id; // 0 if there is no trade
    VEC(ItemStack) stacks;
    bool is_confirmed;
} TradeSide;
