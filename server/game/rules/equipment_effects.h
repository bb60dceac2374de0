// Runs the effects of a hero's equipped items and their affixes. The hero is their source.
#pragma once

#include "game/state/effect_context.h"
#include "game/state/game_state.h"

// Call after a hero's attack has hit `hit->target`. Does nothing unless it is an unarmed attack or
// uses a weapon.
void equipment_on_hit(Game *game, const EffectContext *hit);
// Call after `hero` has taken damage and survived. `attacker` may be null, or be the hero.
void equipment_on_hurt(Game *game, Hero *hero, Creature *attacker);
// Also burns the light's fuel.
void equipment_run_turn(Game *game, Hero *hero);
