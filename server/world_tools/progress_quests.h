// Derives facts from a quest: its stages in order, their effects, and its items.
#pragma once

#include "world_tools/progress_state.h"

void progress_advance_quest(Progress *progress, const Quest *quest);
