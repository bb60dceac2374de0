// The definitions that are no secret from players, so that a View may point to them: texts, tiles,
// items, affixes, classes, statuses and fields. The World owns them, and they are immutable once it
// has loaded.
#pragma once

#include "definitions/field.h"
#include "definitions/hero_class.h"
#include "definitions/item.h"
#include "definitions/message_catalog.h"
#include "definitions/status.h"
#include "definitions/tile.h"

typedef struct {
    MessageCatalog message_catalog;
    TileDefinition tiles[TILE_CODE_COUNT];
    // Each tile's screen cell, precomputed and contiguous because a frame draws hundreds of them.
    Cell visible_tile_cells[TILE_CODE_COUNT], explored_tile_cells[TILE_CODE_COUNT];
    VEC(ItemDefinition) items;
    AffixDefinition *first_affix;
    VEC(HeroClass) classes; // the first is the default
    VEC(StatusDefinition) statuses;
    VEC(FieldDefinition) fields;
    // While the world loads, the variants that its files name wait here for their bases.
    struct ItemReference *last_item_reference;
    bool are_items_validated;
} Definitions;

// Each returns null for an unknown `id`.
const AffixDefinition *catalog_find_affix(const Definitions *definitions, const char *id);
const StatusDefinition *catalog_find_status(const Definitions *definitions, const char *id);
const FieldDefinition *catalog_find_field(const Definitions *definitions, const char *id);
