// Collects the problems that --check-world finds.
#pragma once

#include "content/source_location.h"

typedef struct {
    Buffer *text;
    int count;
} ProblemReport;

// Appends the line "file:line: message".
[[gnu::format(printf, 3, 4)]] void
problem_report_add(ProblemReport *report, SourceFileLocation location, const char *format, ...);
