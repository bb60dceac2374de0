// Follows a hero from the start through locks, levers, triggers and stairs, and reports the levels,
// cells, locks, triggers and quests that it can never reach, open, fire or complete.
#pragma once

#include "world_tools/problem_report.h"

void progression_check_world(const World *world, ProblemReport *report);
