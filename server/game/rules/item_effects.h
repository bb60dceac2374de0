// The effects that change the state of a hero's items.
#pragma once

#include "game/rules/effect_handlers.h"

EffectHandler effect_recharge, effect_refuel, effect_enchant;

// Whether `effects` do nothing but improve the items of `hero`, who has none that they apply to.
bool item_effects_are_wasted(const Hero *hero, EffectList effects);
