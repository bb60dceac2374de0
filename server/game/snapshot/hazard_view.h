// Adds the visible fields and wind-ups to a view.
#pragma once

#include "game/state/level.h"
#include "view/view.h"

// The view must already have its fields of view.
void hazard_view_fill(const Level *level, View *view);
