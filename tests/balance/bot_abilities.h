// What the bot knows about abilities and statuses.
#pragma once

#include <string.h>

#include "view/view.h"

static constexpr int MIN_USEFUL_HEAL_AMOUNT = 10;

// Returns twice the mean damage, to keep the arithmetic in integers.
static inline int bot_get_double_damage(const Ability *ability) {
    const Effect *effect = effect_find(ability->effects, EFFECT_DAMAGE);
    return effect ? effect->amount.low + effect->amount.high : 0;
}

static inline bool bot_is_healing_ability(const Ability *ability) {
    return ability_get_amount(ability, EFFECT_HEAL) >= MIN_USEFUL_HEAL_AMOUNT;
}

static inline bool bot_applies_status(const Ability *ability, const char *status_id) {
    const Effect *effect = effect_find(ability->effects, EFFECT_APPLY);
    return effect && strcmp(effect->operand.status->id, status_id) == 0;
}

static inline bool bot_has_status(const View *view, const char *status_id) {
    VEC_EACH (active, view->statuses)
        if (strcmp(active->definition->id, status_id) == 0)
            return true;
    return false;
}
