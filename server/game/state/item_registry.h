// Interns the variants of items, so that identical items have the same pointer. A variant lives as
// long as the game. Its fuel is a percentage, so the world's data bounds their number.
#pragma once

#include "definitions/item_variant.h"
#include "game/state/game_state.h"

// Returns the base of `item` in `state`, which is the base itself for ITEM_PLAIN_STATE.
const ItemDefinition *item_registry_intern(Game *game, const ItemDefinition *item, ItemState state);
// Returns the item that a world file's reference names. Every item that enters play without a roll
// passes through this.
const ItemDefinition *item_registry_resolve(Game *game, const ItemDefinition *reference);
// Returns the item with a stored `id`. If the world lacks its base, that is a strange item which
// keeps the id, so that it works again if the record returns.
const ItemDefinition *item_registry_restore(Game *game, const char *id);
