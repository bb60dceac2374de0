// Tests the conditions of world files. It writes nothing and makes no rolls, so views may use it.
#pragma once

#include "game/state/effect_context.h"
#include "game/state/game_state.h"

// A condition about a creature is about the target, unless it says `self` or there is no target.
bool condition_test_all(const Game *game, const EffectContext *context, ConditionList conditions);
// For the conditions of quests and dialogue.
bool condition_test_hero(const Game *game, const Hero *hero, ConditionList conditions);
// Returns null for a hero's flag if `creature` is not a hero.
FlagSet *condition_find_flags(Level *level, const Creature *creature, const FlagDefinition *flag);
// Returns 0 for a hero's flag unless `creature` is a hero.
int condition_get_flag(const Game *game, Level *level, const Creature *creature,
                       const FlagDefinition *flag);
