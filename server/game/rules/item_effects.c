#include "game/rules/item_effects.h"

#include "game/perception/notify.h"
#include "game/rules/item_state.h"

static const struct {
    const ItemDefinition *(*find_item)(const Hero *, const ItemDefinition *pattern);
    const ItemDefinition *(*apply_amount)(Game *, Hero *, const ItemDefinition *, int amount);
} improvements[EFFECT_TYPE_COUNT] = {
    [EFFECT_RECHARGE] = {item_state_find_rechargeable, item_state_recharge},
    [EFFECT_REFUEL] = {item_state_find_refuelable, item_state_refuel},
    [EFFECT_ENCHANT] = {item_state_find_enchantable, item_state_enchant},
};

static void improve_item(Game *game, const EffectApplication *application, EffectType type) {
    Hero *hero = application->context.target->hero;
    const ItemDefinition *item =
        improvements[type].find_item(hero, application->effect->operand.item);
    if (!item)
        return;
    item = improvements[type].apply_amount(game, hero, item, effect_roll_amount(application));
    if (!application->context.is_status_tick)
        notify_hero(game, hero, make_item_message(NOTE_ITEM_IMPROVED, item, 0));
}

void effect_recharge(Game *game, const EffectApplication *application) {
    improve_item(game, application, EFFECT_RECHARGE);
}

void effect_refuel(Game *game, const EffectApplication *application) {
    improve_item(game, application, EFFECT_REFUEL);
}

void effect_enchant(Game *game, const EffectApplication *application) {
    improve_item(game, application, EFFECT_ENCHANT);
}

bool item_effects_are_wasted(const Hero *hero, EffectList effects) {
    for (int i = 0; i < effects.count; i++) {
        const Effect *effect = &effects.items[i];
        if (!improvements[effect->type].find_item || effect->subject >= EFFECT_ON_FOES ||
            improvements[effect->type].find_item(hero, effect->operand.item))
            return false;
    }
    return effects.count > 0;
}
