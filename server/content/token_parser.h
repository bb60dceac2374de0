// Parses the tokens that record files and level files have in common.
#pragma once

#include "content/load_context.h"

// Removes the text up to the first of `separators` from `*rest`, in place, and returns it trimmed.
// Sets `*rest` to null at the last token, and returns null after it.
char *token_split(char **rest, const char *separators);

// As token_split() on commas, but skips empty elements, such as after a trailing comma.
char *token_split_list(char **rest);

// Each adds a fault at `location` and returns false if `text` is invalid. `value_name` names the
// value in that fault.
bool token_parse_integer(LoadContext *context, SourceFileLocation location, const char *value_name,
                         const char *text, IntRange range, int *number);
[[nodiscard]] bool token_validate_id(LoadContext *context, SourceFileLocation location,
                                     const char *text);
