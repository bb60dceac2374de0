#include "game/rules/item_generation.h"

#include "definitions/random.h"
#include "game/state/item_registry.h"

// Weighted reservoir sampling. Returns null if no affix suits both `item` and `depth`.
static const char *choose_affix_id(const Game *game, const ItemDefinition *item, int depth,
                                   Rng *rng) {
    const char *chosen_id = nullptr;
    int total_weight = 0;
    for (const AffixDefinition *affix = game->world->definitions.first_affix; affix;
         affix = affix->next) {
        if (!affix->spawn_weight || !affix_suits_item(affix, item) ||
            depth < affix->depth_range.low || depth > affix->depth_range.high)
            continue;
        total_weight += affix->spawn_weight;
        if (rng_roll_below(rng, total_weight) < affix->spawn_weight)
            chosen_id = affix->id;
    }
    return chosen_id;
}

const ItemDefinition *item_roll_variant(Game *game, const ItemDefinition *item, int depth,
                                        Rng *rng) {
    bool has_charge_range = item->charges.low < item->charges.high;
    if (item->base || !(has_charge_range || item->enchant_percent || item->affix_percent))
        return item_registry_resolve(game, item);
    ItemState state = ITEM_PLAIN_STATE;
    if (has_charge_range)
        state.remaining = random_roll_range(rng, item->charges);
    while (state.enchantment < item->max_enchantment &&
           rng_roll_percent(rng, item->enchant_percent))
        state.enchantment++;
    if (rng_roll_percent(rng, item->affix_percent))
        state.affix_id = choose_affix_id(game, item, depth, rng);
    return item_registry_intern(game, item, state);
}
