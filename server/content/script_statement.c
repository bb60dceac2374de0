#include "content/script_statement.h"

#include <ctype.h>
#include <string.h>

#include "base/count_of.h"
#include "content/record_parser.h"
#include "content/token_parser.h"

// Removes the blanks inside "2 - 4", "1d4 + 1" and "50 %", so that each is one word.
static char *join_number_parts(char *text) {
    char *end = text;
    for (const char *next = text; *next;) {
        size_t blank_count = strspn(next, " \t");
        bool follows_digit = end > text && isdigit((unsigned char)end[-1]);
        const char *word = next + blank_count;
        bool is_operator = (*word == '-' || *word == '+') && isblank((unsigned char)word[1]);
        if (follows_digit && blank_count && (*word == '%' || is_operator)) {
            *end++ = *word;
            next = word + 1 + (is_operator ? strspn(word + 1, " \t") : 0);
        } else {
            *end++ = *next++;
        }
    }
    *end = '\0';
    return text;
}

Statement statement_begin(LoadContext *context, SourceFileLocation location, const char *text) {
    return (Statement){context, location,
                       join_number_parts(load_context_copy_lowercase(context, text)), .text = text};
}

char *statement_read_word(Statement *statement) {
    char *word = token_split(&statement->rest, " \t");
    while (word && !*word)
        word = token_split(&statement->rest, " \t");
    return word;
}

void statement_reject(Statement *statement, const char *reason) {
    if (!statement->has_fault)
        load_context_add_fault(statement->context, statement->location, "\"%s\": %s%s%s",
                               statement->text, reason, statement->syntax ? "; the form is " : "",
                               statement->syntax ? statement->syntax->usage : "");
    statement->has_fault = true;
}

int statement_find_syntax(Statement *statement, const ScriptSyntax *table, int count,
                          const char *word) {
    Buffer reason = {};
    buffer_format(&reason, "unknown %s; known:", table == effect_syntax ? "effect" : "condition");
    int index = 0;
    for (; index < count && !(word && strcmp(table[index].word, word) == 0); index++)
        buffer_format(&reason, "%s %s", index ? "," : "", table[index].word);
    statement->syntax = index < count ? &table[index] : nullptr;
    if (!statement->syntax)
        statement_reject(statement, buffer_get_text(&reason));
    buffer_free(&reason);
    return statement->syntax ? index : -1;
}

bool statement_strip_percent_sign(char *word) {
    char *last = word + strlen(word) - 1;
    if (*last != '%')
        return false;
    *last = '\0';
    return true;
}

const char *statement_require_word(Statement *statement, const char *reason) {
    const char *word = statement_read_word(statement);
    if (!word)
        statement_reject(statement, reason);
    return word ? word : "";
}

void statement_parse_integer(Statement *statement, const char *name, const char *word,
                             IntRange limits, int *number) {
    statement->has_fault =
        statement->has_fault ||
        !token_parse_integer(statement->context, statement->location, name, word, limits, number);
}

const void *statement_find_definition(Statement *statement, const char *type_name, const char *id) {
    const void *definition =
        statement->has_fault
            ? nullptr
            : field_parser_find_definition(statement->context, statement->location, type_name, id);
    statement->has_fault |= !definition;
    return definition;
}

const void *statement_find_optional_definition(LoadContext *context, const char *type_name,
                                               const char *id) {
    const ParsedRecord *record = record_find_by_heading(
        &context->records, load_context_format_text(context, "%s.%s", type_name, id));
    return record ? record->definition : nullptr;
}

// Whether `word` begins a sentence instead of an id: it has punctuation, or the next word cannot
// begin a clause.
static bool is_literal_text(const Statement *statement, const char *word) {
    if (word[strspn(word, "abcdefghijklmnopqrstuvwxyz0123456789_-")])
        return true;
    const char *rest = statement->rest ? statement->rest + strspn(statement->rest, " \t") : "";
    static const char *const clause_prefixes[] = {"on ", "at ", "within ", "if "};
    for (int i = 0; i < COUNT_OF(clause_prefixes); i++)
        if (strncmp(rest, clause_prefixes[i], strlen(clause_prefixes[i])) == 0)
            return false;
    return isalpha((unsigned char)*rest);
}

// Returns whether `word`, which names no record, is a common mistake. If so, adds its fault.
static bool reject_common_mistake(Statement *statement, const char *word) {
    if (statement->syntax == &effect_syntax[EFFECT_MESSAGE] && !statement->has_operand &&
        is_literal_text(statement, word))
        statement_reject(statement, "the text belongs in a [message.ID] record, as text = ...");
    if (strcmp(word, "or") == 0)
        statement_reject(statement, "conditions have no \"or\": write the effect or trigger twice");
    if (strcmp(word, "and") == 0 || strcmp(word, "then") == 0)
        statement_reject(statement, "effects are separated by commas");
    for (int i = 0; i < EFFECT_TYPE_COUNT; i++)
        if (strcmp(word, effect_syntax[i].word) == 0)
            statement_reject(statement,
                             load_context_format_text(statement->context,
                                                      "a comma is missing before \"%s\"", word));
    return statement->has_fault;
}

void statement_parse_argument(Statement *statement, char *word, IntRange *amount,
                              Operand *operand) {
    const ScriptSyntax *syntax = statement->syntax;
    bool is_amount = isdigit((unsigned char)*word) || *word == '-';
    bool is_operand =
        syntax->operand_type && !statement->has_operand &&
        statement_find_optional_definition(statement->context, syntax->operand_type, word);
    // These words may surround a duration, as in "for 5 turns".
    bool is_filler =
        strstr(syntax->usage, "TURNS") &&
        (strcmp(word, "for") == 0 || strcmp(word, "turns") == 0 || strcmp(word, "turn") == 0);
    if (!is_operand && (is_filler || reject_common_mistake(statement, word)))
        return;
    if (is_amount && syntax->amount_usage && !statement->has_amount) {
        statement->has_amount = true;
        RecordEntry entry = {
            load_context_format_text(statement->context, "the number after %s", syntax->word), word,
            statement->location};
        field_parser_parse_range(statement->context, &entry, syntax->amount_limits, amount);
    } else if (!is_amount && syntax->operand_type && !statement->has_operand) {
        statement->has_operand = true;
        operand->definition = statement_find_definition(statement, syntax->operand_type, word);
    } else {
        statement_reject(statement,
                         load_context_format_text(statement->context, "unexpected \"%s\"", word));
    }
}

void statement_finish_arguments(Statement *statement, IntRange *amount) {
    const ScriptSyntax *syntax = statement->syntax;
    if (syntax->operand_type && !syntax->is_operand_optional && !statement->has_operand)
        statement_reject(statement,
                         load_context_format_text(statement->context, "the %s is missing",
                                                  syntax->operand_type));
    if (syntax->amount_usage == AMOUNT_REQUIRED && !statement->has_amount)
        statement_reject(statement, "the number is missing");
    if (!statement->has_amount)
        *amount = (IntRange){syntax->default_amount, syntax->default_amount};
}
