// Computes the fixpoint that progress_state.h describes.
#pragma once

#include "world_tools/progress_state.h"

// Starts a new hero of every class on the first level. Set `world`, optionally the held lock, and
// zero the rest.
void progress_start(Progress *progress);
// Evaluates every site until no fact changes. It may be called again after further facts are added.
void progress_solve(Progress *progress);
void progress_free(Progress *progress);
