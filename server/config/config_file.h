// The settings file: one "key = value" line per option, in the same syntax as world files.
#pragma once

#include "config/option_table.h"

// Fills in the options that the command line has not set. On failure, `error` has a
// "file:line: cause" line for each error. Warnings about ambiguous lines go to standard error.
[[nodiscard]] bool config_file_read(RawOption raw_options[OPT_COUNT], const char *path,
                                    Buffer *error);
// Prints a settings file in which every setting is documented and commented out.
void config_file_print_template(FILE *output);
