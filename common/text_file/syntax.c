#include "text_file/syntax.h"

#include <ctype.h>

static bool is_blank_or_end(char character) {
    return strchr(TEXT_FILE_BLANKS, character);
}

static bool is_comment_marker(char character) {
    return character == ';' || character == '#';
}

// Each byte of a non-ASCII character counts as a letter.
static bool is_letter(char byte) {
    return isalpha((unsigned char)byte) || (unsigned char)byte >= 0x80;
}

// Distinguishes "# the north wall" from rows such as "#   #", "#r..r#" and "#  rr  #". `text`
// starts at the #.
static bool is_grid_comment(const char *text) {
    if ((!is_blank_or_end(text[1]) && !is_letter(text[1])) || text[strlen(text) - 1] == '#')
        return false;
    for (const char *next = text + 1; *next && *next != '#'; next++) {
        if (is_blank_or_end(next[0]) && is_letter(next[1]) && is_letter(next[2]))
            return true;
    }
    return false;
}

bool syntax_is_blank_or_comment(const char *text, ValueType type) {
    text += strspn(text, TEXT_FILE_BLANKS);
    if (type == VALUE_GRID && *text == '#')
        return is_grid_comment(text);
    return !*text || is_comment_marker(*text);
}

bool syntax_is_number_sign(const char *text) {
    return text[0] == '#' && isdigit((unsigned char)text[1]);
}

static char *find_closing_quote(char *value) {
    return *value == '"' || *value == '\'' ? strchr(value + 1, *value) : nullptr;
}

char *syntax_unquote(char *value) {
    char *closing_quote = find_closing_quote(value);
    if (!closing_quote || closing_quote[1])
        return value;
    *closing_quote = '\0';
    return value + 1;
}

// `marker` is a ; or # that follows a blank, which is not the first character of its value.
static bool starts_comment_in_text(const TextFile *file, int line_number, const char *marker) {
    bool follows_wide_gap = marker[-1] == '\t' || is_blank_or_end(marker[-2]);
    if (follows_wide_gap && syntax_is_number_sign(marker))
        diagnostics_add(file->warnings, file->path, line_number,
                        "\"%s\" is read as a comment; as text it must follow a single space",
                        marker);
    if (!follows_wide_gap && is_blank_or_end(marker[1]))
        diagnostics_add(file->warnings, file->path, line_number,
                        "\"%s\" is read as text; as a comment it must follow two spaces or a tab",
                        marker);
    return follows_wide_gap;
}

void syntax_strip_comment(const TextFile *file, int line_number, char *value, ValueType type) {
    bool is_text = type == VALUE_TEXT || type == VALUE_UNKNOWN;
    if (is_text && is_comment_marker(value[0]) && value[1] && is_blank_or_end(value[1]))
        diagnostics_add(file->warnings, file->path, line_number,
                        "\"%s\" is read as text; a comment must follow a value", value);

    char *closing_quote = type == VALUE_GRID ? nullptr : find_closing_quote(value);
    bool is_quoted = closing_quote && syntax_is_blank_or_comment(closing_quote + 1, type);
    for (char *next = is_quoted ? closing_quote : value; *next; next++) {
        char *marker = next + 1;
        if (!is_blank_or_end(*next) || !is_comment_marker(*marker) ||
            !syntax_is_blank_or_comment(marker, type))
            continue;
        // Prose may continue after a quotation with " ; " or " #3", but not with " # ".
        bool is_unambiguous =
            is_quoted && next == closing_quote + 1 && *marker == '#' && is_blank_or_end(marker[1]);
        if (!is_text || is_unambiguous || starts_comment_in_text(file, line_number, marker)) {
            *next = '\0';
            text_file_trim(value);
            return;
        }
    }
}

void syntax_replace_tabs(char *text) {
    for (char *tab = strchr(text, '\t'); tab; tab = strchr(tab, '\t'))
        *tab = ' ';
}
