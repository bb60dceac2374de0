// A line of a level file that is not a row: a keyword and its arguments, separated by |.
#pragma once

#include "content/load_context.h"

static constexpr int DIRECTIVE_MAX_PARTS = 6;

// The parts from index `count` on are empty strings.
typedef struct {
    const char *parts[DIRECTIVE_MAX_PARTS];
    int count;
    SourceFileLocation location;
} Directive;

// Splits `text` in place.
[[nodiscard]] Directive directive_split(char *text, SourceFileLocation location);
// Ignores case.
bool directive_has_word(const Directive *directive, int index, const char *word);
