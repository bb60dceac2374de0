// Finds the effects and conditions that cannot apply to any creature that their key gives them.
#pragma once

#include "world_tools/problem_report.h"

void subject_check_world(const World *world, ProblemReport *report);
