// Finds the cells of one level or vault that no hero can walk to.
#pragma once

#include "grid/bitgrid.h"
#include "world_tools/problem_report.h"

// Each reports the objects of `grid` that are not within reach of the cells in `reached`.
void grid_check_stairs(const World *world, const LevelTemplate *grid, const BitGrid *reached,
                       ProblemReport *report);
void grid_check_spawns(const World *world, const LevelTemplate *grid, const BitGrid *reached,
                       ProblemReport *report);
