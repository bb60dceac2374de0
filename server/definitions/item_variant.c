#include "definitions/item_variant.h"

#include <ctype.h>

#include "base/int_math.h"

static constexpr int PRICE_PERCENT_PER_ENCHANTMENT = 25;

// Parses all of `text` as digits.
static bool parse_number(const char *text, int maximum, int *number) {
    char *end = nullptr;
    long value = isdigit((unsigned char)*text) ? strtol(text, &end, 10) : 0;
    if (!end || *end || value > maximum)
        return false;
    *number = (int)value;
    return true;
}

bool item_id_parse(char *id, ItemIdParts *parts) {
    char *rest = id;
    *parts = (ItemIdParts){strsep(&rest, ":"), ITEM_PLAIN_STATE};
    ItemState *state = &parts->state;
    char *sign = strpbrk(id, "+-");
    if (sign) {
        if (!parse_number(sign + 1, ITEM_MAX_ENCHANTMENT, &state->enchantment))
            return false;
        state->enchantment *= *sign == '-' ? -1 : 1;
        *sign = '\0';
    }
    if (rest && isalpha((unsigned char)*rest))
        state->affix_id = strsep(&rest, ":");
    return *id && (!rest || parse_number(rest, ITEM_FUEL_STEPS, &state->remaining));
}

void item_id_format(Buffer *out, const ItemDefinition *base, ItemState state) {
    buffer_append_text(out, base->id);
    if (state.enchantment)
        buffer_format(out, "%+d", state.enchantment);
    if (state.affix_id)
        buffer_format(out, ":%s", state.affix_id);
    if (state.remaining != ITEM_FULL && state.remaining < item_get_capacity(base))
        buffer_format(out, ":%d", state.remaining);
}

// An empty item is worth half as much as a full one.
static int compute_price(const ItemDefinition *variant) {
    if (!variant->base->price)
        return 0;
    int percent = 100 + PRICE_PERCENT_PER_ENCHANTMENT * variant->state.enchantment;
    int price = variant->base->price * percent / 100 + (variant->affix ? variant->affix->price : 0);
    int capacity = item_get_capacity(variant);
    if (capacity)
        price = price * (capacity + item_get_remaining(variant)) / (2 * capacity);
    return max_int(price, 1);
}

ItemDefinition item_derive_variant(const Definitions *definitions, const ItemDefinition *base,
                                   ItemState state, const char *id) {
    ItemDefinition variant = *base;
    variant.id = id;
    variant.base = base;
    variant.state = state;
    if (state.remaining >= item_get_capacity(base))
        variant.state.remaining = ITEM_FULL;
    variant.affix = state.affix_id ? catalog_find_affix(definitions, state.affix_id) : nullptr;
    for (int stat = 0; stat < STAT_COUNT; stat++)
        variant.stat_bonuses[stat] += state.enchantment * base->enchantment_bonuses[stat] +
                                      (variant.affix ? variant.affix->stat_bonuses[stat] : 0);
    variant.price = compute_price(&variant);
    return variant;
}

bool item_is_same_model(const ItemDefinition *item, const ItemDefinition *other) {
    const char *affix_id = item->state.affix_id, *other_affix_id = other->state.affix_id;
    return item_has_same_base(item, other) && item->state.enchantment == other->state.enchantment &&
           strcmp(affix_id ? affix_id : "", other_affix_id ? other_affix_id : "") == 0;
}

bool item_matches(const ItemDefinition *item, const ItemDefinition *pattern) {
    if (!item || !pattern->base)
        return item && item_get_base(item) == pattern;
    return item_is_same_model(item, pattern) && item->state.remaining == pattern->state.remaining;
}

bool affix_suits_item(const AffixDefinition *affix, const ItemDefinition *item) {
    bool is_suited = item->slot && (affix->slot_mask >> (item->slot - 1) & 1);
    VEC_EACH (listed, affix->items)
        is_suited |= *listed == item_get_base(item);
    return is_suited;
}
