// Item types, from the [item.ID] and [affix.ID] records, and stacks of them.
#pragma once

#include <stdint.h>

#include "definitions/ability.h"
#include "definitions/appearance.h"
#include "definitions/message.h"
#include "definitions/resistance.h"

static constexpr int INVENTORY_MAX_STACKS = 24;
static constexpr int MAX_ITEM_TYPES = 5120; // more than a world has records
static constexpr int ITEM_MAX_ENCHANTMENT = 9;
static constexpr int ITEM_MAX_CHARGES = 99;
static constexpr int ITEM_FUEL_STEPS = 100; // ItemState.remaining of a light is a percentage

// The numeric values are stored in the database. Add new ones at the end.
typedef enum {
    SLOT_NONE,
    SLOT_WEAPON,
    SLOT_RANGED,
    SLOT_BODY,
    SLOT_HEAD,
    SLOT_RING,
    SLOT_LIGHT,
    SLOT_COUNT,
} EquipmentSlot;

// When the effects of an equipped item run.
typedef enum {
    EQUIPMENT_ON_HIT,
    EQUIPMENT_ON_HURT,
    EQUIPMENT_EACH_TURN,
    EQUIPMENT_EVENT_COUNT,
} EquipmentEvent;

// What an affix adds to the equipped item that has it.
typedef struct AffixDefinition {
    const char *id;
    MessageId name;
    unsigned slot_mask;                       // bit 0 is SLOT_WEAPON
    VEC(const struct ItemDefinition *) items; // it also suits these, whatever their slot
    IntRange depth_range;                     // at which it is rolled
    int spawn_weight;                         // relative to other affixes; 0 for never
    int price;
    int stat_bonuses[STAT_COUNT];
    ResistanceList resistances;
    EffectList equipment_effects[EQUIPMENT_EVENT_COUNT];
    struct AffixDefinition *next;
} AffixDefinition;

static constexpr int ITEM_FULL = -1;

// What tells the variants of one item apart.
typedef struct {
    int enchantment;
    const char *affix_id; // null for none; kept while the world lacks that affix
    int remaining;        // charges, or the percentage of fuel; ITEM_FULL if none is used up
} ItemState;

static constexpr ItemState ITEM_PLAIN_STATE = {.remaining = ITEM_FULL};

// Either a base, which a record defines, or one of its variants (see item_variant.h).
typedef struct ItemDefinition {
    const char *id;
    uint16_t index; // of the base in Definitions.items
    Appearance appearance;
    MessageId description;
    EquipmentSlot slot;           // with SLOT_NONE, using its ability consumes a charge or the item
    Ability ability;              // of a weapon: its attack
    int stat_bonuses[STAT_COUNT]; // apply while it is equipped
    ResistanceList resistances;   // likewise
    int price;                    // shops buy it for a third of this
    bool is_quest_item; // stays on the ground; a hero whose quest needs it takes a copy and cannot
                        // lose it
    IntRange depth_range; // at which generated levels contain it
    int spawn_weight;     // relative to other items; 0 for never
    bool has_proper_name; // takes no article
    EffectList equipment_effects[EQUIPMENT_EVENT_COUNT];

    IntRange charges;   // rolled when it is found; the upper bound is its capacity, or 0 for none
    bool is_kept_empty; // its last charge does not consume it
    int max_fuel;       // in turns; 0 if it needs none
    int max_enchantment;
    int enchantment_bonuses[STAT_COUNT]; // for each point
    int enchant_percent, affix_percent;  // the chance of rolling each further point, and an affix

    const struct ItemDefinition *base; // null for a base
    ItemState state;
    const AffixDefinition *affix; // null unless the world defines `state.affix_id`
} ItemDefinition;

static inline const ItemDefinition *item_get_base(const ItemDefinition *item) {
    return item->base ? item->base : item;
}

// Either may be null, and then the result is false.
static inline bool item_has_same_base(const ItemDefinition *item, const ItemDefinition *other) {
    return item && other && item_get_base(item) == item_get_base(other);
}

// Returns the number of charges or steps of fuel of a full `item`, or 0 if it has neither.
static inline int item_get_capacity(const ItemDefinition *item) {
    return item->max_fuel ? ITEM_FUEL_STEPS : item->charges.high;
}

static inline int item_get_remaining(const ItemDefinition *item) {
    return item->state.remaining == ITEM_FULL ? item_get_capacity(item) : item->state.remaining;
}

// Returns the name of `item` with its state.
static inline DisplayName item_make_name(const ItemDefinition *item) {
    return (DisplayName){
        .id = item->appearance.name, .is_proper = item->has_proper_name, .item = item};
}

// Reserved indexes in Definitions.items. ITEM_UNKNOWN replaces a stored item whose record has been
// removed from the world.
enum { ITEM_UNKNOWN, ITEM_GOLD };

typedef struct {
    const ItemDefinition *item;
    int count;
} ItemStack;
