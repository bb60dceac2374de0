// Finds the way out of harmful fields and wind-ups, from what the hero sees.
#pragma once

#include "view/view.h"

static constexpr int ESCAPE_MAX_STEPS = 8;

typedef struct {
    int step_count;           // to the nearest safe cell; 0 if none is within ESCAPE_MAX_STEPS
    unsigned first_step_mask; // bit set of each Direction that starts such a route
} EscapeRoute;

// A route ends on a visible cell, and crosses no creature, closed door or hazard tile.
EscapeRoute escape_route_find(const View *view);
