// The comment and quote rules of settings, record and level files.
//
// A comment starts at a ; or # that begins a line or follows a blank. Two value types may contain
// those characters, and narrow the rule as described below. Quotes around a whole value protect it.
#pragma once

#include "text_file/line_reader.h"

typedef enum {
    VALUE_UNKNOWN, // of an unrecognised key; parsed as VALUE_TEXT
    VALUE_TOKENS,  // numbers, ids, paths, addresses, and lists of them
    VALUE_TEXT,    // prose: the blank before a comment must be a tab or two spaces
    VALUE_GRID,    // a level's row, where # is a wall: words must follow the # of a comment
} ValueType;

// Whether `text`, after any blanks, is empty or a comment.
bool syntax_is_blank_or_comment(const char *text, ValueType type);
// Removes the comment after the trimmed `value` in place, and adds a warning to `file` if the line
// is ambiguous. The first character of `value` never starts a comment, as in "glyph = #".
void syntax_strip_comment(const TextFile *file, int line_number, char *value, ValueType type);
// Removes the quotes around the whole of `value` in place, if it has any, and returns its start.
char *syntax_unquote(char *value);
// Whether `text` starts as "#3" does, which is more often prose than a comment.
bool syntax_is_number_sign(const char *text);
// Replaces each tab with a space. Tabs matter only until comments have been removed.
void syntax_replace_tabs(char *text);
