// What each type of effect does. Only effect_executor.c calls these.
#pragma once

#include "definitions/random.h"
#include "game/rules/effect_executor.h"

// One application of an effect. For an effect on a creature, `context.target` is that creature and
// is alive. For an effect on cells, `context.cell` is their centre.
typedef struct {
    EffectContext context;
    const Effect *effect;
    Rng *rng;          // of the source, or else of the target
    bool is_on_victim; // the target is the one that `context.attack` hit
} EffectApplication;

typedef void EffectHandler(Game *game, const EffectApplication *application);

static inline int effect_roll_amount(const EffectApplication *application) {
    IntRange amount = application->effect->amount;
    return amount.low == amount.high ? amount.low : random_roll_range(application->rng, amount);
}

// creature_effects.c
EffectHandler effect_damage, effect_heal, effect_restore_mana, effect_apply_status, effect_cure,
    effect_taunt, effect_show_message, effect_change_flag, effect_run_trigger;
// hero_effects.c
EffectHandler effect_map_level, effect_steal, effect_give, effect_take, effect_give_experience,
    effect_start_quest;
// movement_effects.c
EffectHandler effect_push_or_pull, effect_blink, effect_teleport, effect_recall;
// cell_effects.c
EffectHandler effect_summon, effect_drop, effect_change_tiles, effect_create_field, effect_darken,
    effect_make_noise, effect_reveal;
