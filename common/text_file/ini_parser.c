#include "text_file/ini_parser.h"

#include <ctype.h>

typedef struct {
    const TextFile *file;
    const IniHandler *handler;
    // The entry that further lines may continue. `key` is null if there is none.
    const char *key;
    const TextLine *key_line;
    ValueType type;
    Buffer value;
} IniParser;

static void append_value(IniParser *parser, const TextLine *line, char *text) {
    syntax_strip_comment(parser->file, line->number, text, parser->type);
    syntax_replace_tabs(text);
    buffer_format(&parser->value, "%s%s", parser->value.length ? " " : "", text);
}

static void finish_entry(IniParser *parser) {
    if (!parser->key)
        return;
    buffer_append_byte(&parser->value, '\0');
    parser->handler->add_entry(parser->handler->context, parser->key,
                               syntax_unquote(parser->value.bytes), parser->key_line->number);
    parser->key = nullptr;
    parser->value.length = 0;
}

static void parse_entry(IniParser *parser, const TextLine *line) {
    char *value = line->text;
    char *key = strsep(&value, "=:");
    if (!value) {
        diagnostics_add(parser->file->errors, parser->file->path, line->number,
                        "expected key = value; indent the line if it continues the one above");
        return;
    }
    syntax_replace_tabs(key);
    parser->key = text_file_trim(key);
    parser->key_line = line;
    parser->type = parser->handler->get_value_type(parser->handler->context, parser->key);
    append_value(parser, line, text_file_trim(value));
}

static void parse_heading(const IniParser *parser, const TextLine *line) {
    syntax_replace_tabs(line->text);
    char *rest = line->text + 1;
    char *heading = text_file_trim(strsep(&rest, "]"));
    if (!rest || !syntax_is_blank_or_comment(rest, VALUE_TOKENS)) {
        diagnostics_add(parser->file->errors, parser->file->path, line->number,
                        "a heading is [kind.id] alone on its line");
        heading = nullptr;
    }
    if (parser->handler->add_heading)
        parser->handler->add_heading(parser->handler->context, heading, line->number);
}

static void warn_of_ambiguity(const IniParser *parser, const TextLine *line,
                              const char *interpretation, const char *suggestion) {
    diagnostics_add(parser->file->warnings, parser->file->path, line->number,
                    "this indented line is read as %s; %s", interpretation, suggestion);
}

// Whether `text` is a single word, followed by blanks and then `terminator`.
static bool is_word_before(const char *text, char terminator) {
    text += strspn(text, TEXT_FILE_BLANKS);
    while (isalnum((unsigned char)*text) || (*text && strchr("_.-", *text)))
        text++;
    return text[strspn(text, TEXT_FILE_BLANKS)] == terminator;
}

// Whether `text` is one word that does not end a sentence, as "12" and "red  ; comment" are.
static bool is_single_token(const char *text) {
    text += strspn(text, TEXT_FILE_BLANKS);
    size_t length = strcspn(text, TEXT_FILE_BLANKS);
    return length > 0 && (length == 1 || !strchr(".,;!?\"'", text[length - 1])) &&
           syntax_is_blank_or_comment(text + length, VALUE_TOKENS);
}

// Whether `line`, which is indented below an entry, is an entry too.
static bool is_indented_entry(const IniParser *parser, const TextLine *line) {
    const char *separator = strpbrk(line->text, "=:");
    if (!separator)
        return false;
    char *key = alloc_string(line->text);
    key[separator - line->text] = '\0';
    ValueType type = parser->handler->get_value_type(parser->handler->context, text_file_trim(key));
    free(key);
    if (type == VALUE_UNKNOWN)
        return is_word_before(line->text, '=');
    if (*separator == '=' || parser->type == VALUE_TOKENS)
        return true;

    // Wrapped prose can also start with the name of a key and a colon.
    bool is_entry = type == VALUE_TOKENS && is_single_token(separator + 1);
    if (is_entry)
        warn_of_ambiguity(parser, line, "a key", "if it is text, break the line elsewhere");
    else
        warn_of_ambiguity(parser, line, "text", "if it is a key, write key = value");
    return is_entry;
}

// Whether `line`, which is indented below an entry and starts like a comment, is text instead.
static bool is_indented_text(const IniParser *parser, const TextLine *line) {
    const char *text = line->text;
    if (parser->type == VALUE_TOKENS || text[0] != '#' || is_word_before(text + 1, '='))
        return false;
    if (syntax_is_number_sign(text))
        warn_of_ambiguity(parser, line, "text", "if it is a comment, put a space after the #");
    else if (isalpha((unsigned char)text[1]))
        warn_of_ambiguity(parser, line, "a comment", "if it is text, break the line elsewhere");
    return syntax_is_number_sign(text);
}

static bool is_continuation(const IniParser *parser, const TextLine *line) {
    if (!parser->key || line->indent <= parser->key_line->indent)
        return false;
    if (syntax_is_blank_or_comment(line->text, VALUE_TOKENS))
        return is_indented_text(parser, line);
    if (line->text[0] == '[')
        return !is_word_before(line->text + 1, ']');
    return !is_indented_entry(parser, line);
}

void ini_parse(const TextFile *file, const IniHandler *handler) {
    IniParser parser = {.file = file, .handler = handler};
    VEC_EACH (line, file->lines) {
        if (is_continuation(&parser, line)) {
            append_value(&parser, line, line->text);
        } else if (!syntax_is_blank_or_comment(line->text, VALUE_TOKENS)) {
            finish_entry(&parser);
            if (line->text[0] == '[')
                parse_heading(&parser, line);
            else
                parse_entry(&parser, line);
        }
    }
    finish_entry(&parser);
    buffer_free(&parser.value);
}
