#include "content/item_records.h"

#include <ctype.h>

#include "base/count_of.h"
#include "content/definition_validator.h"
#include "content/record_parser.h"
#include "content/schema.h"
#include "definitions/item_variant.h"

static constexpr int DEFAULT_MAX_ENCHANTMENT = 5;

// A variant that a world file names.
typedef struct ItemReference {
    ItemDefinition variant;
    SourceFileLocation location;
    struct ItemReference *previous;
} ItemReference;

// The keys in this file are the world file format, and must not change.
// clang-format off
#define TARGET_TYPE AffixDefinition
static const FieldSchema affix_fields[] = {
    {"name",      FIELD_TEXT, MEMBER(name), .is_required = true},
    {"slots",     FIELD_BIT_SET, MEMBER(slot_mask), .value_words = schema_slot_words + 1},
    {"items",     FIELD_ITEMS, MEMBER(items)},
    {"depths",    FIELD_RANGE, MEMBER(depth_range), DEPTH_RANGE},
    {"frequency", FIELD_INTEGER, MEMBER(spawn_weight), POINTS_RANGE},
    {"price",     FIELD_INTEGER, MEMBER(price), AMOUNT_RANGE},
    {"resists",   RESISTANCES(resistances)},
    {"",          FIELD_GROUP, MEMBER(equipment_effects), .fields = schema_equipment_effects},
    {"bonus.",    FIELD_GROUP, MEMBER(stat_bonuses), .fields = schema_stats},
    {},
};
#undef TARGET_TYPE
// clang-format on

static bool has_key(LoadContext *context, const ParsedRecord *record, const char *key) {
    return record_has_value(context, record, "", key);
}

static void *add_affix(PendingDefinition pending) {
    AffixDefinition *affix = load_context_retain_block(pending.context, NEW(AffixDefinition));
    *affix = (AffixDefinition){.id = pending.record->id, .depth_range = {0, LEVEL_MAX_DEPTH}};
    AffixDefinition **link = &pending.context->world->definitions.first_affix;
    while (*link)
        link = &(*link)->next;
    return *link = affix;
}

static void check_affix(LoadContext *context, const ParsedRecord *record) {
    const AffixDefinition *affix = record->definition;
    validator_require_condition(context, record, isalpha((unsigned char)*affix->id), "name",
                                "the id of an affix must start with a letter");
    if (!affix->items.count)
        validator_require_key(context, record, "", "slots", "or items, to say what it suits");
    VEC_EACH (item, affix->items)
        validator_require_condition(context, record, !(*item)->base && (*item)->slot, "items",
                                    "items must name items that have a slot, without a state");
}

const RecordType item_record_types[] = {
    {"affix", "[affix.ID]", nullptr, affix_fields, add_affix, check_affix, nullptr},
    {},
};

static bool has_enchantment_bonus(const ItemDefinition *item) {
    for (int stat = 0; stat < STAT_COUNT; stat++)
        if (item->enchantment_bonuses[stat])
            return true;
    return false;
}

static void set_enchantment_defaults(LoadContext *context, const ParsedRecord *record) {
    ItemDefinition *item = record->definition;
    int *bonuses = item->enchantment_bonuses;
    if (!has_enchantment_bonus(item)) {
        bonuses[STAT_MELEE_DAMAGE] = item->slot == SLOT_WEAPON;
        bonuses[STAT_RANGED_DAMAGE] = item->slot == SLOT_RANGED;
        bonuses[STAT_ARMOUR] = item->slot == SLOT_BODY || item->slot == SLOT_HEAD;
    }
    if (!has_key(context, record, "max_enchantment") && has_enchantment_bonus(item))
        item->max_enchantment = DEFAULT_MAX_ENCHANTMENT;
}

void item_records_check_state(LoadContext *context, const ParsedRecord *record) {
    set_enchantment_defaults(context, record);
    const ItemDefinition *item = record->definition;
    bool is_enchantable = item->slot && has_enchantment_bonus(item);
    const struct {
        const char *key;
        bool is_allowed;
        const char *requirement;
    } rules[] = {
        {"charges", !item->slot && item->ability.targeting && item->index != ITEM_GOLD,
         "a power and no slot"},
        {"keeps_empty", item->charges.high, "charges"},
        {"fuel", item->slot == SLOT_LIGHT, "slot = light"},
        {"max_enchantment", is_enchantable, "a slot, and for a ring or a light enchant.STAT"},
        {"enchant_chance", is_enchantable && item->max_enchantment,
         "a max_enchantment above 0, and for a ring or a light enchant.STAT"},
        {"affix_chance", item->slot, "a slot"},
        {"on_hit", item->slot, "a slot"},
        {"on_hurt", item->slot, "a slot"},
        {"each_turn", item->slot, "a slot"},
    };
    for (int i = 0; i < COUNT_OF(rules); i++)
        if (!rules[i].is_allowed && has_key(context, record, rules[i].key))
            load_context_add_fault(context, record_get_location(record, rules[i].key),
                                   "[%s]: an item with %s needs %s", record->heading, rules[i].key,
                                   rules[i].requirement);
    validator_require_condition(context, record, item->slot || !has_enchantment_bonus(item), "slot",
                                "an item with enchant.STAT needs a slot");
}

// Returns why `base` cannot have `state`, or null if it can.
static const char *find_state_error(LoadContext *context, const ItemDefinition *base,
                                    ItemState state) {
    int capacity = item_get_capacity(base), minimum = base->charges.high && !base->is_kept_empty;
    if (abs(state.enchantment) > base->max_enchantment)
        return load_context_format_text(context, "its max_enchantment is %d",
                                        base->max_enchantment);
    if (state.affix_id &&
        !affix_suits_item(catalog_find_affix(&context->world->definitions, state.affix_id), base))
        return "the slots and items of that affix do not include it";
    if (state.remaining != ITEM_FULL && !capacity)
        return "it has neither charges nor fuel";
    if (state.remaining != ITEM_FULL && (state.remaining < minimum || state.remaining > capacity))
        return load_context_format_text(context, "its charges must be from %d to %d", minimum,
                                        capacity);
    return nullptr;
}

static void finish_reference(LoadContext *context, ItemReference *reference) {
    const ItemDefinition *base = reference->variant.base;
    ItemState state = reference->variant.state;
    const char *error = find_state_error(context, base, state);
    if (error)
        load_context_add_fault(context, reference->location, "[item.%s] cannot be \"%s\": %s",
                               base->id, reference->variant.id, error);

    // A stored level keeps only the id, and that of the base alone would be rolled.
    Buffer id = {};
    item_id_format(&id, base, state);
    buffer_append_text(&id, item_id_has_state(buffer_get_text(&id)) ? "" : "+0");
    reference->variant =
        item_derive_variant(&context->world->definitions, base, state,
                            load_context_retain_block(context, alloc_string(buffer_get_text(&id))));
    buffer_free(&id);
}

ItemDefinition *item_records_parse_reference(LoadContext *context, SourceFileLocation location,
                                             const char *id) {
    ItemIdParts parts;
    char *tokens =
        load_context_retain_block(context, alloc_string(load_context_copy_lowercase(context, id)));
    if (!item_id_parse(tokens, &parts)) {
        load_context_add_fault(context, location,
                               "\"%s\" is not ITEM[+N][:AFFIX][:LEFT], as in sword+2:flaming or "
                               "wand:3; N is at most %d, and LEFT at most %d",
                               id, ITEM_MAX_ENCHANTMENT, ITEM_FUEL_STEPS);
        return nullptr;
    }
    const ItemDefinition *base =
        field_parser_find_definition(context, location, "item", parts.base_id);
    if (!base || (parts.state.affix_id &&
                  !field_parser_find_definition(context, location, "affix", parts.state.affix_id)))
        return nullptr;

    Definitions *definitions = &context->world->definitions;
    ItemReference *reference = load_context_retain_block(context, NEW(ItemReference));
    *reference = (ItemReference){
        {.id = load_context_format_text(context, "%s", id), .base = base, .state = parts.state},
        location,
        definitions->last_item_reference};
    definitions->last_item_reference = reference;
    if (definitions->are_items_validated)
        finish_reference(context, reference);
    return &reference->variant;
}

void item_records_finish(LoadContext *context) {
    Definitions *definitions = &context->world->definitions;
    for (ItemReference *reference = definitions->last_item_reference; reference;
         reference = reference->previous)
        finish_reference(context, reference);
    definitions->are_items_validated = true;

    // The world frees its retained blocks, but knows no list that an affix owns.
    for (AffixDefinition *affix = definitions->first_affix; affix; affix = affix->next)
        load_context_retain_block(context, affix->items.items);
}
