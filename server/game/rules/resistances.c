#include "game/rules/resistances.h"

#include "base/int_math.h"
#include "game/rules/skill_learning.h"

// Keeps stacked weaknesses from overflowing.
static constexpr int MAX_AMOUNT = 100'000'000;

// With a `status`, the amount is its duration. Otherwise it is damage.
typedef struct {
    int amount;
    const DamageType *damage_type;
    const StatusDefinition *status;
} Harm;

static void apply_resistances(Harm *harm, ResistanceList resistances) {
    for (int i = 0; i < resistances.count; i++) {
        Resistance resistance = resistances.items[i];
        bool is_for_all = !resistance.damage_type && !resistance.status;
        bool applies = harm->status ? resistance.status == harm->status
                                    : is_for_all || (harm->damage_type &&
                                                     resistance.damage_type == harm->damage_type);
        if (applies)
            harm->amount = (int)min_int64(
                harm->amount - (int64_t)harm->amount * resistance.percent / 100, MAX_AMOUNT);
    }
}

static int reduce_harm(const Creature *creature, Harm harm) {
    const Hero *hero = creature->hero;
    if (hero) {
        for (int slot = 0; slot < SLOT_COUNT; slot++) {
            const ItemDefinition *item = hero->record.equipped[slot];
            if (item)
                apply_resistances(&harm, item->resistances);
            if (item && item->affix)
                apply_resistances(&harm, item->affix->resistances);
        }
        for (int i = 0; i < hero->record.class->skill_count; i++)
            if (skill_is_known(hero, i))
                apply_resistances(&harm, hero->record.class->skills[i].resistances);
    } else {
        apply_resistances(&harm, creature->monster->definition->resistances);
        if (creature->monster->phase)
            apply_resistances(&harm, creature->monster->phase->resistances);
    }
    VEC_EACH (active, creature->statuses)
        apply_resistances(&harm, active->definition->resistances);
    return harm.amount;
}

int resistance_reduce_damage(const Creature *creature, int damage, const DamageType *type) {
    damage = reduce_harm(creature, (Harm){damage, .damage_type = type});
    VEC_EACH (active, creature->statuses) {
        int percent = active->definition->damage_taken_percent;
        int scaled = (int)min_int64((int64_t)damage * percent / 100, MAX_AMOUNT);
        damage = damage && percent ? max_int(scaled, 1) : 0;
    }
    return damage;
}

int resistance_reduce_turns(const Creature *creature, int turns, const StatusDefinition *status) {
    return reduce_harm(creature, (Harm){turns, .status = status});
}
