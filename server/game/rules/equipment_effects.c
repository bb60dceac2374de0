#include "game/rules/equipment_effects.h"

#include "base/count_of.h"
#include "game/rules/combat.h"
#include "game/rules/effect_executor.h"
#include "game/rules/hero_stats.h"
#include "game/rules/item_state.h"

// Skips the item in `idle_slot`, and stops if an effect defeats the hero or moves it off the level.
static void run_equipment_effects(Game *game, EffectContext context, EquipmentEvent event,
                                  int idle_slot) {
    const Hero *hero = context.source->hero;
    EffectRecipient wearer = effect_select_recipient(context.source);
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        const ItemDefinition *item = hero->record.equipped[slot];
        if (!item || slot == idle_slot)
            continue;
        EffectList lists[] = {item->equipment_effects[event],
                              item->affix ? item->affix->equipment_effects[event] : (EffectList){}};
        for (int i = 0; i < COUNT_OF(lists); i++)
            if (effect_is_recipient_alive(wearer) && hero->creature.level == context.level)
                effect_run_list(game, context, lists[i]);
    }
}

void equipment_on_hit(Game *game, const EffectContext *hit) {
    const Hero *hero = hit->source->hero;
    if (!hero || hit->target == hit->source)
        return;
    const Ability *weapon = hit->attack->weapon ? hit->attack->weapon : hit->attack->ability;
    const ItemDefinition *ranged = hero->record.equipped[SLOT_RANGED];
    bool is_ranged = ranged && weapon == &ranged->ability;
    if (!is_ranged && weapon != hero_get_melee_ability(hero))
        return;
    // Without the attack, their damage gets no weapon bonus and no armour.
    EffectContext context = {hit->source, hit->target, hit->level, .cell = hit->target->position,
                             .has_hit = true};
    run_equipment_effects(game, context, EQUIPMENT_ON_HIT, is_ranged ? SLOT_WEAPON : SLOT_RANGED);
}

void equipment_on_hurt(Game *game, Hero *hero, Creature *attacker) {
    EffectContext context = effect_context_at(&hero->creature, &hero->creature);
    bool is_monster = attacker && attacker->monster && attacker->level == hero->creature.level;
    context.target = is_monster ? attacker : nullptr;
    context.cell = is_monster ? attacker->position : context.cell;
    run_equipment_effects(game, context, EQUIPMENT_ON_HURT, SLOT_NONE);
}

void equipment_run_turn(Game *game, Hero *hero) {
    if (!hero_is_targetable(hero))
        return;
    item_state_burn_fuel(game, hero);
    EffectContext context = effect_context_at(&hero->creature, &hero->creature);
    context.is_status_tick = true; // a message on every turn would fill the log
    run_equipment_effects(game, context, EQUIPMENT_EACH_TURN, SLOT_NONE);
}
