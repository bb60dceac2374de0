#include "world_tools/problem_report.h"

#include "text_file/diagnostics.h"

void problem_report_add(ProblemReport *report, SourceFileLocation location, const char *format,
                        ...) {
    Diagnostics line = {};
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add_va(&line, location.file, location.line, format, arguments);
    va_end(arguments);
    buffer_append_text(report->text, buffer_get_text(&line.text));
    diagnostics_free(&line);
    report->count++;
}
