// Finds the placeholders, such as {who}, that a text uses. A set of them has one bit for each.
#pragma once

#include "base/buffer.h"

// In a set: the text has a { that starts no valid placeholder.
static constexpr unsigned PLACEHOLDER_MALFORMED = 1U << 5;

unsigned placeholders_scan_text(const char *text);
// Appends each placeholder in `set` after a space, or " none".
void placeholders_append_names(Buffer *list, unsigned set);
