// Fires the triggers of world files, and sets their flags.
#pragma once

#include "game/state/effect_context.h"
#include "game/state/game_state.h"

// Runs the trigger's effects if its conditions hold, and its else-effects if not. Returns false,
// and runs neither, if the trigger fires only once and already has.
bool trigger_fire(Game *game, EffectContext context, const Trigger *trigger);

// Fires the triggers of the marker at `cell` for `event`. Returns whether any ran.
bool trigger_on_marker(Game *game, Hero *hero, TriggerEvent event, Point cell);
// Call when `hero` comes to its level, but not when it logs in there.
void trigger_on_arrival(Game *game, Hero *hero);
void trigger_on_kill(Game *game, Hero *hero, const Monster *monster);

// Does nothing for a hero's flag unless the context's target is a hero.
void trigger_set_flag(Game *game, const EffectContext *context, const FlagDefinition *flag,
                      int value);
