// Reads the words of one effect, condition or resistance, and reports its faults.
#pragma once

#include "content/field_parser.h"
#include "content/script_syntax.h"

typedef struct {
    LoadContext *context;
    SourceFileLocation location;
    char *rest;       // lower case; null after the last word
    const char *text; // as written, for faults
    const ScriptSyntax *syntax;
    bool has_amount, has_operand, has_radius, has_fault;
} Statement;

Statement statement_begin(LoadContext *context, SourceFileLocation location, const char *text);
// Returns null after the last word.
char *statement_read_word(Statement *statement);
// Only the first fault of a statement is reported, since the others usually follow from it.
void statement_reject(Statement *statement, const char *reason);
// Returns the index of `word` in `table`, or -1 after a fault.
int statement_find_syntax(Statement *statement, const ScriptSyntax *table, int count,
                          const char *word);
bool statement_strip_percent_sign(char *word);
// Returns "" after a fault.
const char *statement_require_word(Statement *statement, const char *reason);
void statement_parse_integer(Statement *statement, const char *name, const char *word,
                             IntRange limits, int *number);
const void *statement_find_definition(Statement *statement, const char *type_name, const char *id);
const void *statement_find_optional_definition(LoadContext *context, const char *type_name,
                                               const char *id);
// The amount and the operand may come in either order.
void statement_parse_argument(Statement *statement, char *word, IntRange *amount, Operand *operand);
void statement_finish_arguments(Statement *statement, IntRange *amount);
