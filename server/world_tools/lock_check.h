// Proves that a hero can obtain each key before its lock.
#pragma once

#include "world_tools/problem_report.h"
#include "world_tools/progress_state.h"

// Reports the first lock that a hero touches without a key, and opens it, so that what lies behind
// it is not reported too. Returns false if the solved `progress` has no such lock.
bool lock_check_open_keyless(Progress *progress, ProblemReport *report);
// Reports each door for which no key remains once a hero has opened every other lock that it can.
// `progress` is solved.
void lock_check_key_counts(const Progress *progress, ProblemReport *report);
