// The names of what effects and conditions refer to.
#pragma once

#include "definitions/effect.h"
#include "definitions/message.h"

// Each returns a generic name if there is no operand, or if it has no name.
DisplayName operand_get_effect_name(const Effect *effect);
DisplayName operand_get_condition_name(const Condition *condition);
