// An item with state is a variant: an immutable ItemDefinition that is derived from its base and an
// ItemState. Its id, such as "sword+2:flaming" or "wand:3", names both, in world files and in
// stored records alike.
#pragma once

#include "base/buffer.h"
#include "definitions/catalog.h"

// The parts of BASE[+N|-N][:AFFIX][:REMAINING]. `state.affix_id` points into the parsed text.
typedef struct {
    const char *base_id;
    ItemState state;
} ItemIdParts;

static inline bool item_id_has_state(const char *id) {
    return strpbrk(id, "+-:") != nullptr;
}

// Splits `id` in place. Returns false if it is malformed or a number is out of range.
[[nodiscard]] bool item_id_parse(char *id, ItemIdParts *parts);
// Appends the id of `base` in `state`, which is that of `base` alone for ITEM_PLAIN_STATE.
void item_id_format(Buffer *out, const ItemDefinition *base, ItemState state);

// Returns the variant's definition, which borrows `id` and `state.affix_id`.
ItemDefinition item_derive_variant(const Definitions *definitions, const ItemDefinition *base,
                                   ItemState state, const char *id);

// Whether two items differ in nothing but their charges or fuel.
bool item_is_same_model(const ItemDefinition *item, const ItemDefinition *other);
// A base `pattern` matches its variants too. A variant matches only an item in the same state.
bool item_matches(const ItemDefinition *item, const ItemDefinition *pattern);
bool affix_suits_item(const AffixDefinition *affix, const ItemDefinition *item);
