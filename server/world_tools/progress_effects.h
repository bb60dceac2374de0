// Derives facts from effects and conditions.
#pragma once

#include "world_tools/progress_state.h"

// Whether the known facts allow `conditions` to hold. A negated condition is assumed to hold, and
// so is one about a creature's passing state.
bool progress_test_conditions(const Progress *progress, Origin origin, ConditionList conditions);
void progress_run_effects(Progress *progress, Origin origin, EffectList effects);
// Whether one of `conditions` is negated, which is how a world limits effects to one use.
bool progress_has_negation(ConditionList conditions);
