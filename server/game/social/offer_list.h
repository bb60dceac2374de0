// The offers that a hero has not answered. One sender's offer never displaces another's.
#pragma once

#include "game/state/game_state.h"

// Replaces the sender's earlier offer. Returns false, and adds nothing, if `recipient` ignores
// `sender` or has too many offers.
bool offer_list_add(Game *game, const Hero *sender, Hero *recipient, OfferType type);
// Returns null if there is none. The pointer is valid until the list changes.
const Offer *offer_list_find(const Hero *recipient, int64_t sender_id);
void offer_list_remove(Hero *recipient, int64_t sender_id);
// Removes the offers that have expired or whose senders are offline.
void offer_list_prune(const Game *game, Hero *recipient);
