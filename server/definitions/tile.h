// Terrain types, from the [tile.ID] records.
#pragma once

#include <stdint.h>

#include "definitions/appearance.h"
#include "definitions/effect.h"

// Indexes Definitions.tiles. It is the tile's punctuation mark in level files, if it has one. 0
// means no tile.
typedef uint8_t TileCode;
static constexpr int TILE_CODE_COUNT = 128;

typedef struct TileDefinition {
    TileCode code; // 0 if the world defines no tile with this code
    Appearance appearance;
    bool is_walkable, is_opaque;
    int move_cost;    // turns to enter the cell, 1 to 9
    int light_radius; // 0 if it emits no light
    int depth_delta;  // 1 for stairs down, -1 for stairs up, otherwise 0
    bool is_notable;  // listed in the status panel and in line mode, and interrupts travel
    bool is_blood;
    TileCode opened_code, closed_code, bloodied_code; // the tile that replaces this one, or 0
    TileCode disguise_code,
        revealed_code; // of a secret: the tile shown before, and after, it is found
    const char *id;
    MessageId description;

    const struct ItemDefinition *key_item; // needed to open it; may be null
    bool keeps_key;
    TileCode burnt_code;      // the tile that a burning field turns it into, or 0
    EffectList enter_effects; // on a creature that steps on it
    EffectList bump_effects;  // on a hero that walks into it, if it is not walkable
    bool is_hazard;           // automatic movement and monsters avoid it
    bool is_persistent;       // survives the level's reset
} TileDefinition;

// Whether `tile` is a door that needs no key.
static inline bool tile_opens_freely(const TileDefinition *tile) {
    return tile->opened_code && !tile->key_item;
}
