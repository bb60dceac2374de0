// Applies the resistances of a creature's type, phase, equipment, skills and statuses, one after
// another.
#pragma once

#include "game/state/game_state.h"

// Each returns what is left of the amount. Only a resistance of 100% leaves none of it.
int resistance_reduce_damage(const Creature *creature, int damage, const DamageType *type);
int resistance_reduce_turns(const Creature *creature, int turns, const StatusDefinition *status);
