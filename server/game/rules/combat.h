// Hit rolls, damage and healing, for heroes and monsters alike.
#pragma once

#include "game/state/effect_context.h"
#include "game/state/game_state.h"

// An ability, with the modifiers of its user.
typedef struct Attack {
    const Ability *ability;
    const Ability *weapon; // scaled by the ability's weapon_percent; may be null
    int damage_bonus;      // added to the weapon's damage, or without a weapon to the ability's
    bool always_hits;
} Attack;

// Rolls to hit the context's target with the source's RNG, and on a hit runs the ability's effects
// on it. The target may die, and may be the source.
void combat_resolve_attack(Game *game, EffectContext context);
// Deals the blow of the context's attack, with weapon, bonuses and armour.
void combat_strike(Game *game, const EffectContext *context, const Effect *damage_effect);
// Deals any other damage to the context's target. Only resistances reduce it.
void combat_inflict(Game *game, const EffectContext *context, int damage, const DamageType *type);
// Sends `message` with `victim` as {who}, unless `hero` neither perceives nor touches it.
void combat_notify_attacker(Game *game, Hero *hero, const Creature *victim, Message message);
// `attacker` may be null, or be `victim`, which may die.
void combat_apply_damage(Game *game, Creature *victim, int damage, Creature *attacker);
// Limited to the creature's maximum health.
void combat_heal_creature(Game *game, Creature *creature, int amount);
